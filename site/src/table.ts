// The tab with tables and searches over starts.
import { grid, list } from "./csv.ts";
import { button, byId, field, make, onSubmit } from "./dom.ts";
import { saveFile, stem } from "./files.ts";
import { search } from "./options.ts";
import { Panel } from "./panel.ts";
import { Failure } from "./problems.ts";
import type { Request } from "./protocol.ts";
import type { Reading, Rules } from "./rules.ts";

const form = byId<HTMLFormElement>("table-form");
const ranges = () => [...byId("ranges").querySelectorAll("input")];
const shape = () => field(form, "show").value;
const isTotal = () => ["sum", "min", "max"].includes(shape());

function question(rules: Rules): Request<"table"> {
  const over = ranges().map((input) => ({ name: input.dataset.name!, value: input.value.trim() }));
  return {
    kind: "table",
    rules: rules.game.rules,
    ...search(),
    style: "csv",
    over: over.filter(({ value }) => value),
    where: field(form, "where").value.trim() || undefined,
    count: shape() === "count",
    ...(isTotal() && { [shape()]: field(form, "quantity").value }),
    length: field(form, "withLength").checked,
    worstOpening: field(form, "worstOpening").checked,
  };
}

export function tablePanel(rules: Rules): Panel {
  const panel = new Panel("table-panel", {
    inputs: () => [question(rules), shape()],
    fields: { rules: rules.field },
    again: () => void tabulate(),
  });

  const tabulate = () =>
    panel.show("Making the table", async (ask) => {
      const request = question(rules);
      const [ranged, wantsGrid] = [
        request.count || isTotal() ? 0 : request.over.length,
        shape() === "grid",
      ];
      const { text, notes, problem } = await ask(request);
      const asGrid = wantsGrid && ranged === 2 ? grid(text) : undefined;
      if (wantsGrid && !asGrid) {
        notes.push({ text: "a grid needs two short ranges, so this is a list", remedy: null });
      }
      const shown = asGrid ?? list(text, ranged, !!request.worstOpening);
      if (problem && shown.length === 0) throw new Failure(problem);
      const save = button("Download as CSV", () => saveFile(`${stem(request.rules)}.csv`, text));
      const content = make(
        "div",
        { className: "band answer" },
        problem ? make("div", { className: "trouble" }, panel.describe(problem)) : "",
        ...panel.notes(notes),
        ...(shown.length > 0 ? shown : [make("p", {}, "There is no such start in these ranges.")]),
        make("div", { className: "downloads" }, save),
      );
      return { summary: "The table is ready.", content: [content] };
    });

  onSubmit(form, () => panel.submit());
  form.oninput = () => {
    byId("quantity").hidden = !isTotal();
    field(form, "quantity").required = isTotal();
    panel.refresh();
  };
  return panel;
}

/** Offers a range for each pile and param. What was typed stays, as long as the names do. */
export function offerRanges({ piles, params }: Reading) {
  const numbers = params.filter(({ value }) => /^(-?\d+)?$/.test(value ?? ""));
  const isSeveral = piles.some(({ start }) => start?.includes(","));
  const usual = isSeveral || piles.length > 2 ? "1..4" : piles.length === 2 ? "1..12" : "1..20";
  const all = [
    ...piles.map(({ name, start }) => ({ name, fixed: start, range: usual })),
    ...numbers.map(({ name, value }) => ({ name, fixed: value, range: value ? "" : "1..5" })),
  ];
  const names = JSON.stringify(all.map(({ name, range }) => [name, range]));
  if (byId("ranges").dataset.names !== names) {
    byId("ranges").dataset.names = names;
    field(form, "quantity").value = piles[0]?.name ?? "";
    byId("ranges").replaceChildren(
      ...all.map(({ name, range }) => {
        const input = make("input", { value: range });
        input.dataset.name = name;
        return make("label", {}, make("span", {}, "Range of ", make("var", {}, name)), input);
      }),
    );
  }
  ranges().forEach((input, i) => (input.placeholder = all[i].fixed ? `stays ${all[i].fixed}` : ""));
}
