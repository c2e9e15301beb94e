// A row of tabs, with the keys that ARIA's pattern gives it.
import { byId } from "./dom.ts";

/** Returns a function that selects the tab of a panel. */
export function tabs(list: HTMLElement, onSelect: () => void) {
  const all = [...list.querySelectorAll("button")];
  const panelOf = (tab: HTMLElement) => tab.getAttribute("aria-controls")!;
  const select = (panel: string) => {
    for (const tab of all) {
      const selected = panelOf(tab) === panel;
      tab.setAttribute("aria-selected", String(selected));
      tab.tabIndex = selected ? 0 : -1;
      byId(panelOf(tab)).hidden = !selected;
    }
    onSelect();
  };
  all.forEach((tab, index) => {
    tab.onclick = () => select(panelOf(tab));
    tab.onkeydown = (event) => {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      const next = all.at(to % all.length)!;
      next.focus();
      next.click();
    };
  });
  return select;
}
