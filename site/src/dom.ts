// Finding and making elements. Strings always go in as text.
import { make as makeAny } from "../../src/board/web/page.js";

export type Content = Node | string;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element as T;
}

/** The board's own, with the types of each tag. */
export const make: <K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: Content[]
) => HTMLElementTagNameMap[K] = makeAny;

export const button = (label: string, onclick: () => unknown) =>
  make("button", { type: "button", onclick }, label);

/** The library's messages are clauses, with names between backticks. */
export function sentence(clause: string): DocumentFragment {
  const whole = clause.replace(/^[a-z]/, (c) => c.toUpperCase()).replace(/[^.:?!]$/, "$&.");
  const fragment = new DocumentFragment();
  fragment.append(...whole.split(/`([^`]*)`/).map((s, i) => (i % 2 ? make("code", {}, s) : s)));
  return fragment;
}

/** A report of the library: paragraphs, of which the indented ones are rules or plays. */
export function report(text: string): HTMLElement[] {
  const runs = text.trimEnd().match(/(^ .*\n*)+|^\S.*/gm) ?? [];
  return runs.map((run) => {
    const indent = /^ */.exec(run)![0];
    if (!indent) return make("p", {}, sentence(run));
    const code = run.trimEnd().replaceAll(new RegExp(`^${indent}`, "gm"), "");
    return make("pre", {}, make("code", {}, code.replaceAll(/plays `(.*?)`/g, "plays “$1”")));
  });
}

export function onSubmit(form: HTMLFormElement, action: () => unknown) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Links within the page only scroll, since the address's fragment is for shared rules. */
export function followLinksInPlace() {
  document.addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a[href^='#']");
    if (!link || event.defaultPrevented) return;
    event.preventDefault();
    const target = document.getElementById(link.getAttribute("href")!.slice(1));
    if (!target) return;
    target.closest(".board-only")?.classList.toggle("board-only", !!target.closest("#board"));
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  });
}

/** Opens whatever hides an element, and puts the focus there. */
export function reveal(element: HTMLElement) {
  for (let above = element.parentElement; above; above = above.parentElement) {
    if (above instanceof HTMLDetailsElement) above.open = true;
  }
  element.focus();
}

export const field = <T = HTMLInputElement>(form: HTMLFormElement, name: string) =>
  form.elements.namedItem(name) as T;

export function undoNotice(notice: HTMLElement, words: string, undo: () => void) {
  notice.replaceChildren(make("p", {}, `${words} `, button("Undo", undo)));
}
