// CodeMirror, set up for rules and strategies. Tab is left to the browser, so it traps nobody.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { highlighting } from "./highlight.ts";

export interface Mark {
  from: number;
  to: number;
  message: string;
}

export interface Options {
  text: string;
  attributes: Record<string, string>;
  onType(text: string): void;
  onSubmit(): void;
}

export class Editor {
  readonly #view: EditorView;
  #replacing = false;

  constructor(parent: HTMLElement, options: Options) {
    const submit = () => (options.onSubmit(), true);
    this.#view = new EditorView({
      parent,
      doc: options.text,
      extensions: [
        history(),
        lineNumbers(),
        bracketMatching(),
        highlighting,
        keymap.of([{ key: "Mod-Enter", run: submit }, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ ...options.attributes, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged && !this.#replacing) options.onType(state.doc.toString());
        }),
      ],
    });
  }

  /** As one step that can be undone. */
  replace(text: string) {
    this.#replacing = true;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      annotations: isolateHistory.of("full"),
    });
    this.#replacing = false;
  }

  mark(mark?: Mark) {
    const marks = mark ? [{ ...mark, severity: "error" as const }] : [];
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  goTo(offset: number) {
    this.#view.dispatch({ selection: { anchor: offset }, scrollIntoView: true });
    this.#view.focus();
  }
}
