// The menu of games: the visitor's drafts, and the gallery.
import { byId, make } from "./dom.ts";
import { drafts } from "./drafts.ts";
import { titleOf } from "./files.ts";

/** Filled in by tools/build.ts. */
declare const GALLERY: { name: string; rules: string }[];

const examples = GALLERY.map(({ name, rules }) => ({ name, rules, label: titleOf(rules) ?? name }));
examples.sort((a, b) => a.label.localeCompare(b.label, "en"));

export const firstExample = examples.find(({ name }) => name === "no-repeats")!.rules;

export const isExample = (text: string) => examples.some(({ rules }) => rules === text);

function ownRules() {
  const date = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });
  return drafts()
    .filter(({ text }, index, all) => all.findIndex((other) => other.text === text) === index)
    .filter(({ text }) => text.trim() && !isExample(text))
    .map(({ id, text }) => ({
      name: `draft-${id}`,
      rules: text,
      label: `${titleOf(text)?.slice(0, 40) ?? "Untitled"} (${date.format(id)})`,
    }));
}

/** Lists the games, with that of the `current` rules selected. */
export function showMenu(current: string, open: (rules: string) => void) {
  const select = byId<HTMLSelectElement>("games");
  const groups = { "Your rules": ownRules(), Examples: examples };
  const games = Object.values(groups).flat();
  const chosen = games.find(({ rules }) => rules === current);
  select.replaceChildren(
    ...(chosen ? [] : [new Option(titleOf(current) ?? "Untitled", "")]),
    ...Object.entries(groups)
      .filter(([, list]) => list.length > 0)
      .map(([label, list]) =>
        make("optgroup", { label }, ...list.map(({ label, name }) => new Option(label, name))),
      ),
  );
  select.value = chosen?.name ?? "";
  select.onchange = () => open(games.find(({ name }) => name === select.value)?.rules ?? current);
}
