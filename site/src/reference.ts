// The language's reference, fetched when it is first unfolded.
import { byId } from "./dom.ts";

/** With `heading`, only that section is shown. */
export function reference(details: string, into: string, heading?: string) {
  const target = byId(into);
  let isLoaded = false;
  const load = async () => {
    const response = await fetch("language.html");
    if (!response.ok) throw new Error(response.statusText);
    const { body } = new DOMParser().parseFromString(await response.text(), "text/html");
    const all = [...body.children];
    const from = all.findIndex(({ id }) => id === heading) + 1;
    const to = all.findIndex(({ tagName }, index) => index >= from && tagName === "H3");
    target.replaceChildren(...(heading ? all.slice(from, to) : all));
    isLoaded = true;
  };
  byId(details).ontoggle = () => {
    if (isLoaded) return;
    load().catch(() => (target.textContent = "This did not load. Check the connection."));
  };
}
