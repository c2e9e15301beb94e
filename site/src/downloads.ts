// The row that saves a proof in any format.
import { button, make } from "./dom.ts";
import { saveFile } from "./files.ts";
import { detail } from "./options.ts";
import type { Ask, Panel } from "./panel.ts";
import { EXTENSIONS, type Format, type Options, type Written } from "./protocol.ts";

const CHOICES: [label: string, Format, Options?][] = [
  ["Web page", "html"],
  ["LaTeX handout", "latex"],
  ["LaTeX, the body only", "latex", { bodyOnly: true }],
  ["Markdown", "markdown"],
  ["The answer, as text", "text"],
  ["The answer, as JSON", "json"],
  ["Picture (SVG)", "svg"],
  ["Graph of the strategy", "dot"],
  ["Graph of every position", "dot", { fullGraph: true }],
  ["Certificate", "certificate"],
  ["Lean script", "lean"],
  ["Coq script", "coq"],
  ["Strategy file", "strategy"],
  ["Rules file", "rules"],
];

export type Write = (ask: Ask, format: Format, options: Options) => Promise<Written>;

export function downloads(panel: Panel, stem: string, write: Write): HTMLElement {
  const options = CHOICES.map(([label]) => new Option(label));
  const select = make("select", { ariaLabel: "Format to download" }, ...options);
  const notes = make("div", { role: "status" });
  const download = button("Download", () => {
    const [, format, more] = CHOICES[select.selectedIndex];
    const name = `${stem}${format === "json" ? "-answer" : ""}.${EXTENSIONS[format]}`;
    notes.replaceChildren();
    return panel.run(`Writing ${name}`, async (ask) => {
      const written = await write(ask, format, { ...detail(), ...more });
      saveFile(name, written.text);
      // A script may prove less than the page does, and its notes say so.
      if (format === "lean" || format === "coq") notes.append(...panel.notes(written.notes));
      return { summary: `Saved ${name}.` };
    });
  });
  const row = make(
    "div",
    { className: "row" },
    select,
    download,
    button("Print", () => print()),
  );
  return make("div", { className: "downloads" }, row, notes);
}
