// The form "Options and limits", and the remedies that lead to it.
import { button, byId, field, reveal } from "./dom.ts";
import type { Limit, Options, Remedy, Search } from "./protocol.ts";

export const optionsForm = byId<HTMLFormElement>("options");

const input = (name: string) => field(optionsForm, name);

const LIMITS: Limit[] = ["positions", "moves", "choices", "digits", "megabytes", "effort"];

export function search(): Search {
  const limits: Search["limits"] = {};
  for (const limit of LIMITS) {
    const value = Math.min(Math.floor(input(limit).valueAsNumber), Number.MAX_SAFE_INTEGER);
    if (value >= 1) limits[limit] = value;
  }
  return {
    method: (input("method").value || undefined) as Search["method"],
    thorough: input("searchLonger").checked || "effort" in limits,
    limits,
  };
}

export const detail = (): Options => ({
  allCases: input("allCases").checked,
  anySize: input("anySize").checked,
});

const SWITCHES: Partial<Record<Remedy, string>> = {
  searchLonger: "Search longer",
  allCases: "Spell out every case",
  anySize: "Write it anyway",
};

/** A button or a sentence that says what to do next. */
export function offer(remedy: Remedy | null | undefined, retry: () => void): Node | string {
  if (!remedy) return "";
  const label = SWITCHES[remedy];
  if (label) {
    return button(label, () => {
      input(remedy).checked = true;
      retry();
    });
  }
  if (remedy === "giveStart") return "Give each pile a start in the rules, as in “pile n = 20”.";
  if (remedy === "tabulate") return "A table can still answer for each value.";
  return input(remedy) ? button("Change this limit", () => reveal(input(remedy))) : "";
}
