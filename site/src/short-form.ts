// The form that writes the rules of a simple game.
import type { Solver } from "./client.ts";
import { byId, field, make, onSubmit } from "./dom.ts";
import { explain } from "./problems.ts";

export function shortForm(solver: Solver, open: (rules: string) => void) {
  const form = byId<HTMLFormElement>("short-form");
  const trouble = byId("form-problem");
  onSubmit(form, async () => {
    const start = field(form, "start").value.trim();
    const heaps = start.includes(",");
    const noRepeat = field(form, "noRepeat").checked;
    const complain = (name: string | null | undefined, ...words: (Node | string)[]) => {
      trouble.replaceChildren(make("p", {}, ...words));
      if (name) field<HTMLElement | null>(form, name)?.focus();
    };
    // Such a start would silently be read as two heaps.
    if (/^\d{1,3}(,\d{3})+$/.test(start)) {
      return complain("start", "Write one number without commas, or put a space after each heap.");
    }
    if (heaps && noRepeat) return complain("start", "Without repeats, there can be only one pile.");
    const answer = await solver.ask({
      kind: "shorthand",
      take: field(form, "take").value,
      misere: field(form, "misere").checked,
      start: start || undefined,
      noRepeat,
      heaps,
    });
    if ("error" in answer) return complain(answer.error.origin, ...explain(answer.error));
    trouble.replaceChildren();
    open(answer.rules);
  });
}
