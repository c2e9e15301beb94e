// Walks through the plays that were written out from the checked certificate. It knows no rules.
"use strict";
{
  /**
   * Texts are indices into `words`, and a case is the number in the id of a part of the proof.
   * @typedef {number[]} Move Its name, how many stops on it leads, and the cases that give the reply.
   * @typedef {"lost" | "draw" | "won"} Result For the reader.
   * @typedef {Result | Move | Move[]} Turn The result, the strategy's move, or the reader's moves.
   * @typedef {[number[], number, number[]?]} Stop The position in words, its turn, and piles to draw.
   * @typedef {{stop: number, sides: string, cases: number[]}} Start
   * @typedef {{stop: number, story: string, cases: number[]}} Round What a move and its reply leave.
   */

  /** @type {(id: string) => HTMLElement} */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {{words: string[], turns: Turn[], stops: Stop[], starts: Start[]}} */
  const { words, turns, stops, starts } = JSON.parse(byId("plays").textContent ?? "");
  const chooser = /** @type {HTMLSelectElement} */ (byId("start"));
  const undo = /** @type {HTMLButtonElement} */ (byId("undo"));
  const results = {
    lost: "The game is over: the strategy has won.",
    draw: "The game is over: it is a draw.",
    won: "The game is over: you have won.",
  };
  /** @type {Round[]} */
  let rounds = [];

  /** @type {(stop: number) => string} */
  const describe = (stop) => stops[stop][0].map((word) => words[word]).join("; ");

  /** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
  const make = (tag, ...children) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };

  /**
   * Lets the strategy move, if it is its turn.
   * @type {(stop: number, story: string, cases: number[]) => Round}
   */
  const answer = (stop, story, cases) => {
    const [name, ahead] = turns[stops[stop][1]];
    if (typeof name !== "number" || typeof ahead !== "number") return { stop, story, cases };
    const verb = story ? "answers" : "opens with";
    return { stop: stop + ahead, story: `${story} The strategy ${verb} “${words[name]}”.`, cases };
  };

  /** @type {(move: Move) => void} */
  const play = ([name, ahead, ...cases]) => {
    const stop = rounds[rounds.length - 1].stop + ahead;
    rounds.push(answer(stop, `You play “${words[name]}”, leaving ${describe(stop)}.`, cases));
    show();
    (byId("moves").querySelector("button") ?? byId("restart")).focus({ preventScroll: true });
    // Only a board that stays in view beside the proof may move the page.
    if (getComputedStyle(byId("board")).position === "sticky") {
      document.querySelector("article .lit")?.scrollIntoView({ block: "nearest" });
    }
  };

  /**
   * A part of the proof, to show on the board: a row under its header, or a passage.
   * @type {(part: HTMLElement) => HTMLElement}
   */
  const quote = (part) => {
    const copy = [...part.childNodes].map((node) => node.cloneNode(true));
    const header = part.closest("table")?.tHead;
    if (!header) return make("blockquote", ...copy);
    const table = make("div", make("table", header.cloneNode(true), make("tbody", make("tr", ...copy))));
    table.className = "table";
    return table;
  };

  /** @type {(cases: number[]) => void} */
  const light = (cases) => {
    for (const part of document.querySelectorAll(".lit")) part.classList.remove("lit");
    const parts = cases.map((number) => byId(`case-${number}`));
    for (const part of parts) part.classList.add("lit");
    byId("why").replaceChildren();
    if (parts.length === 0) return;
    const link = make("a", "the proof");
    link.setAttribute("href", `#${parts[0].id}`);
    if (parts[0].tagName === "TD") {
      const values = parts.map((part) => part.textContent).join(", ");
      const said = parts.length === 1 ? "This heap’s nim value is" : "These heaps’ nim values are";
      byId("why").append(make("p", `${said} ${values}, as lit in `, link, "."));
    } else {
      byId("why").append(make("p", "This follows ", link, ":"), quote(parts[0]));
    }
  };

  /**
   * Stones in groups of five.
   * @type {(size: number) => HTMLElement}
   */
  const pile = (size) => {
    const stones = Array.from({ length: size }, () => make("i"));
    const element = make("div");
    while (stones.length > 0) element.append(make("span", ...stones.splice(0, 5)));
    return element;
  };

  const show = () => {
    const { stop, story, cases } = rounds[rounds.length - 1];
    const [, index, piles = []] = stops[stop];
    const turn = turns[index];
    const moves = typeof turn === "string" ? [] : /** @type {Move[]} */ (turn);
    byId("last").textContent = story.trim();
    byId("position").replaceChildren("Now: ", make("strong", describe(stop)));
    byId("prompt").textContent = typeof turn === "string" ? results[turn] : "Your move:";
    byId("stones").replaceChildren(...piles.map(pile));
    const button = (/** @type {Move} */ move) => {
      const element = make("button", words[move[0]]);
      // A move with several numbers is easier to know by what it leaves.
      if (words[move[0]].split(" ").length > 2) element.append(make("small", ` → ${describe(stop + move[1])}`));
      element.addEventListener("click", () => play(move));
      return element;
    };
    byId("moves").replaceChildren(...moves.map(button));
    undo.disabled = rounds.length === 1;
    light(cases);
  };

  const restart = () => {
    const { stop, sides, cases } = starts[chooser.selectedIndex];
    byId("sides").textContent = sides;
    rounds = [answer(stop, "", cases)];
    show();
  };

  // The proof comes after the board, and must be there before a part of it is lit.
  document.addEventListener("DOMContentLoaded", () => {
    chooser.addEventListener("change", restart);
    byId("restart").addEventListener("click", () => {
      restart();
      byId("moves").querySelector("button")?.focus();
    });
    undo.addEventListener("click", () => {
      rounds.pop();
      show();
      if (undo.disabled) byId("moves").querySelector("button")?.focus();
    });
    byId("game").hidden = false;
    restart();
  });
}
