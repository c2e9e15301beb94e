// The library's own web page, shown inside this one. The library has escaped all its text.
import { make } from "./dom.ts";

/** A proof may point to the command line's flags. These are their names here. */
const FLAGS: Record<string, string> = {
  "--all-cases": "the option “Spell out every case”",
  "--emit certificate": "downloading the certificate",
};

export function handout(html: string): HTMLElement {
  const main = new DOMParser().parseFromString(html, "text/html").querySelector("main")!;
  for (const script of main.querySelectorAll("script:not([type='application/json'])")) {
    script.remove();
  }
  for (const code of main.querySelectorAll("code")) {
    const words = FLAGS[code.textContent];
    if (!code.textContent.startsWith("--") || !words) continue;
    const opensSentence = /(^|\.\s+)$/.test(code.previousSibling?.textContent ?? "");
    code.replaceWith(opensSentence ? words[0].toUpperCase() + words.slice(1) : words);
  }
  return make("div", { className: "handout" }, ...main.childNodes);
}
