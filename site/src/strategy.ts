// The tab that checks the visitor's own strategy.
import { byId, make, report, sentence, undoNotice } from "./dom.ts";
import { downloads, type Write } from "./downloads.ts";
import { Field } from "./field.ts";
import { pickFile, readFile, stem } from "./files.ts";
import { handout } from "./handout.ts";
import { detail, search } from "./options.ts";
import { Panel, verdict, type Ask, type Result } from "./panel.ts";
import { Failure } from "./problems.ts";
import type { Results } from "./protocol.ts";
import type { Rules } from "./rules.ts";
import { load, save } from "./storage.ts";
import { mountBoard } from "../../src/board/web/panel.js";

type Judged<V> = Extract<Results["judge"], { verdict: V }>;

const OUTLINE = `claim first wins
# Add lines such as: safe if n % 4 == 0
# On heaps, give the nim value instead: value n % 4
`;

export function strategyPanel(rules: Rules) {
  const notice = byId("strategy-notice");
  const field = new Field(byId("strategy"), "Your strategy", {
    onType: () => changed(true),
    onSubmit: () => panel.submit(),
  });
  const panel = new Panel("strategy-panel", {
    inputs: () => [rules.game.rules, field.text, search()],
    fields: { rules: rules.field, strategy: field },
    again: () => void judge(),
  });
  const saved = load("strategy");
  /** Whether the text is the visitor's. If not, it is an example that follows the game. */
  let isOwn = typeof saved === "string";
  let exampleFor: string | undefined;
  field.text = typeof saved === "string" ? saved : OUTLINE;

  function changed(own: boolean) {
    isOwn = own;
    if (own) save("strategy", field.text);
    field.mark();
    panel.refresh();
  }

  function replace(text: string, own: boolean) {
    const before = field.text;
    notice.replaceChildren();
    if (isOwn && before !== text) {
      undoNotice(notice, "Your strategy was replaced.", () => replace(before, true));
    }
    field.text = text;
    changed(own);
  }

  const suggest = (isAsked: boolean) =>
    panel.run("Finding a strategy to start from", async (ask) => {
      exampleFor = rules.game.rules;
      if (!isOwn) replace(OUTLINE, false);
      const before = field.text;
      const request = { kind: "write", rules: exampleFor, format: "strategy" } as const;
      const written = await ask({ ...request, ...search(), options: detail() }).catch((thrown) => {
        // Not every game has a short strategy, and the outline will do.
        if (isAsked || !(thrown instanceof Failure) || thrown.problem.kind !== "noAnswer")
          throw thrown;
      });
      if (!written || field.text !== before) return { summary: "" };
      replace(`# This one works. Change it, or write your own.\n${written.text}`, false);
      return { summary: "A strategy that works is filled in." };
    });

  const judge = () =>
    panel.show("Trying every play", async (ask) => {
      const request = { kind: "judge", rules: rules.game.rules, strategy: field.text } as const;
      const judged = await ask({ ...request, ...search(), format: "html", options: detail() });
      if (judged.verdict === "fails") return refutation(judged, request.rules, ask);
      if (judged.verdict === "undecided") {
        const trouble = make("div", { className: "trouble" }, panel.describe(judged.problem));
        return verdict(
          "The strategy is neither proved nor refuted.",
          trouble,
          ...report(judged.report),
        );
      }
      return proof(judged, request.rules, async (ask, format, options) => {
        const again = await ask({ ...request, ...search(), format, options });
        if (again.verdict === "holds") return again;
        throw again.verdict === "undecided" ? new Failure(again.problem) : new Error(again.reason);
      });
    });

  function proof({ scope, remarks, text, notes }: Judged<"holds">, game: string, write: Write) {
    const page = handout(text);
    const { summary, content } = verdict(
      "The strategy holds.",
      ...[scope.replace(/^The strategy holds\.\s*/, ""), ...remarks].map((remark) =>
        make("p", {}, sentence(remark)),
      ),
      ...panel.notes(notes),
      downloads(panel, stem(game), write),
    );
    return { summary, content: [...content, page], mount: () => mountBoard(page) };
  }

  async function refutation(judged: Judged<"fails">, game: string, ask: Ask): Promise<Result> {
    const words = report(judged.report.replace(/^The strategy fails\.\s*/, ""));
    const { start, play } = judged;
    // A wrong nim value is refuted without a play.
    if (start.length + play.length === 0) return verdict("The strategy fails.", ...words);
    // The report stands even if the game is too hard to solve, and so has no board.
    const solved = await ask({ kind: "write", rules: game, ...search(), format: "html" }).catch(
      () => null,
    );
    const page = solved && handout(solved.text);
    if (!page?.querySelector("#board")) return verdict("The strategy fails.", ...words);
    const which = `The board shows the play from ${start.join(", ") || "the start"}.`;
    const result = verdict("The strategy fails.", ...words, make("p", {}, which));
    page.classList.add("board-only");
    return {
      summary: `${result.summary} ${which}`,
      content: [make("div", { className: "refutation" }, ...result.content, page)],
      mount: () => mountBoard(page)?.replay(start, play),
    };
  }

  byId("judge").onclick = () => panel.submit();
  byId("suggest").onclick = () => suggest(true);
  pickFile(byId("open-strategy"), ".strategy,.txt", (file) =>
    panel.run(`Reading ${file.name}`, async () => {
      replace(await readFile(file), true);
      return { summary: `Opened ${file.name}.` };
    }),
  );

  /** To be called when the tab is in view with a game that may be new to it. */
  function visit() {
    void field.loadEditor();
    if (!isOwn && exampleFor !== rules.game.rules) void suggest(false);
  }
  return { panel, visit };
}
