// What the board does to the rest of the page: it lights and quotes parts of the proof.

/** @type {(tag: string, properties: Record<string, unknown>, ...children: (Node | string)[]) => any} */
export const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

/**
 * A copy of a part of the proof: a row under its header, or a passage.
 * @type {(part: Element) => HTMLElement}
 */
const quote = (part) => {
  const copy = [...part.childNodes].map((node) => node.cloneNode(true));
  const header = part.closest("table")?.tHead;
  if (!header) return make("blockquote", {}, ...copy);
  return make(
    "div",
    { className: "table", tabIndex: 0 },
    make("table", {}, header.cloneNode(true), make("tbody", {}, make("tr", {}, ...copy))),
  );
};

/**
 * Lights the parts of the proof that deal with these topics, and returns a quotation of the first.
 * @type {(root: Element, places: Record<string, number>, topics: string[][]) => Node[]}
 */
export const cite = (root, places, topics) => {
  for (const part of root.querySelectorAll(".lit")) part.classList.remove("lit");
  const found = topics.map((choices) => choices.find((topic) => Object.hasOwn(places, topic)));
  const parts = found.flatMap(
    (topic) => (topic && root.querySelector(`#case-${places[topic]}`)) || [],
  );
  for (const part of parts) part.classList.add("lit");
  if (parts.length === 0) return [];
  const link = make("a", { href: `#${parts[0].id}` }, "the proof");
  if (parts[0].tagName === "TD") return [make("p", {}, "The values are lit in ", link, ".")];
  const isMirrored = found.find(Boolean)?.startsWith("mirrored ");
  return [
    make("p", {}, "From ", link, isMirrored ? ", which has the piles in another order:" : ":"),
    quote(parts[0]),
  ];
};

/**
 * Says so under each table that is wider than the screen.
 * @type {(root: Element) => void}
 */
export const markWideTables = (root) => {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries)
      target.classList.toggle("wide", target.scrollWidth > target.clientWidth + 1);
  });
  for (const table of root.querySelectorAll(".table")) observer.observe(table);
};
