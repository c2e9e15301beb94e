// Solves a small graph backwards from its ends, for positions of which the proof says nothing.
import { TooLarge, spend, within } from "./numbers.js";
import { DRAW, LOSS, WIN, keyOf } from "./referee.js";

/**
 * @typedef {import("./referee.js").Position} Position
 * @typedef {{value: number, length: number}} Score The length is that of best play.
 */

/** About a second. */
const SEARCH_STEPS = 6_000_000;

/**
 * Gives the score of a position, or undefined if too many others can be reached from it.
 * @type {(referee: import("./referee.js").Referee) => (position: Position) => Score | undefined}
 */
export const searcher = (referee) => {
  /** @type {Map<string, Score | undefined>} */
  const known = new Map();
  const solve = (/** @type {Position} */ root) => {
    /** @type {Map<string, {position: Position, parents: any[], open: number, score?: Score}>} */
    const nodes = new Map([[keyOf(root), { position: root, parents: [], open: 0 }]]);
    for (const node of nodes.values()) {
      const { moves, result } = referee.survey(node.position, Infinity);
      if (result !== undefined) node.score = { value: result, length: 0 };
      node.open = moves.length;
      for (const { next } of moves) {
        spend(10);
        const key = keyOf(next);
        if (!nodes.has(key)) nodes.set(key, { position: next, parents: [], open: 0 });
        nodes.get(key)?.parents.push(node);
      }
    }
    const settled = [...nodes.values()].filter(({ score }) => score && score.value !== DRAW);
    for (const { parents, score } of settled) {
      const { value, length } = /** @type {Score} */ (score);
      for (const parent of parents) {
        if (parent.score || (value === WIN && --parent.open > 0)) continue;
        parent.score = { value: value === WIN ? LOSS : WIN, length: length + 1 };
        settled.push(parent);
      }
    }
    nodes.forEach(({ score }, key) => known.set(key, score ?? { value: DRAW, length: 0 }));
  };
  return (position) => {
    try {
      if (!known.has(keyOf(position))) within(SEARCH_STEPS, () => solve(position));
    } catch (error) {
      if (!(error instanceof TooLarge)) throw error;
      known.set(keyOf(position), undefined);
    }
    return known.get(keyOf(position));
  };
};
