// The tab with the proof and the board.
import { make } from "./dom.ts";
import { downloads, type Write } from "./downloads.ts";
import { stem } from "./files.ts";
import { handout } from "./handout.ts";
import { detail, search } from "./options.ts";
import { Panel } from "./panel.ts";
import type { Rules } from "./rules.ts";
import { mountBoard } from "../../src/board/web/panel.js";

export function proofPanel(rules: Rules): Panel {
  const panel = new Panel("proof-panel", {
    inputs: () => [rules.game, search(), detail().allCases],
    fields: { rules: rules.field },
    again: () => void prove(),
  });

  const prove = () =>
    panel.show("Looking for a proof", async (ask) => {
      const game = rules.game;
      const write: Write = (ask, format, options) =>
        ask({ kind: "write", ...game, ...search(), format, options });
      const { text, notes } = await write(ask, "html", detail());
      const page = handout(text);
      const tools = [downloads(panel, stem(game.rules), write), ...panel.notes(notes)];
      return {
        summary: `The proof is ready. ${page.querySelector(".theorem")?.textContent ?? ""}`,
        content: [make("div", { className: "band tools" }, ...tools), page],
        mount: () => mountBoard(page),
      };
    });

  return panel;
}
