// What the site takes from the rest of the repository: the gallery and the language's reference.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";

export const repository = join(import.meta.dirname, "../..");

const read = (...path: string[]) => readFileSync(join(repository, ...path), "utf8");

export function gallery() {
  return readdirSync(join(repository, "proofs"))
    .filter((name) => existsSync(join(repository, "proofs", name, "rules.game")))
    .map((name) => ({ name, rules: read("proofs", name, "rules.game") }));
}

/** docs/language.md as HTML. The other pages are not on the site, so links to them become text. */
export function reference(): string {
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const id = `language-${text.toLowerCase().replaceAll(/[^a-z]+/g, "-")}`;
        return depth === 1 ? "" : `<h3 id="${id}">${this.parser.parseInline(tokens)}</h3>`;
      },
      link({ tokens, href }) {
        const text = this.parser.parseInline(tokens);
        return href.startsWith("#") ? `<a href="#language-${href.slice(1)}">${text}</a>` : text;
      },
    },
  });
  return marked.parse(read("docs/language.md"), { async: false });
}
