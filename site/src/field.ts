// A text that the visitor edits. It is a plain box until the editor has loaded, which may be never.
import { make } from "./dom.ts";
import type { Editor } from "./editor.ts";
import type { Problem } from "./protocol.ts";

export class Field {
  #text = "";
  #problem?: Problem;
  #editor?: Editor;
  readonly #box: HTMLTextAreaElement;

  constructor(
    readonly parent: HTMLElement,
    readonly label: string,
    readonly events: { onType(): void; onSubmit(): void },
  ) {
    this.#box = make("textarea", { rows: 8, spellcheck: false, ariaLabel: label });
    this.#box.oninput = () => this.#typed(this.#box.value);
    parent.append(this.#box);
  }

  get text() {
    return this.#text;
  }

  set text(text: string) {
    // The editor has one kind of line ending, and the engine's offsets must count as it does.
    this.#text = this.#box.value = text.replaceAll(/\r\n?/g, "\n");
    this.#editor?.replace(this.#text);
    this.mark();
  }

  async loadEditor() {
    const module = await import("./editor.ts").catch(() => undefined);
    if (!module || this.#editor) return;
    this.#editor = new module.Editor(this.parent, {
      text: this.#text,
      attributes: { "aria-label": this.label },
      onType: (text) => this.#typed(text),
      onSubmit: () => this.events.onSubmit(),
    });
    if (document.activeElement === this.#box) this.goTo(this.#box.selectionEnd);
    this.#box.remove();
    this.mark(this.#problem);
  }

  /** Underlines the place of a problem in the present text; without one, clears the mark. */
  mark(problem?: Problem) {
    this.#problem = problem;
    this.#editor?.mark(problem?.span ? { ...problem.span, message: problem.message } : undefined);
  }

  goTo(offset: number) {
    this.#editor?.goTo(Math.min(offset, this.#text.length));
  }

  #typed(text: string) {
    this.#text = text;
    this.#problem = undefined;
    this.events.onType();
  }
}
