// A game with scores: the lead of each position, worked out from the recurrence that the proof states.
import { order } from "./numbers.js";
import { keyOf } from "./referee.js";

/** @typedef {import("./referee.js").Position} Position */

/** @type {(referee: import("./referee.js").Referee) => import("./proofs.js").Proof} */
export const byLeads = (referee) => {
  /**
   * What the player to move earns from a position on, less what the other does.
   * @type {Map<string, {lead: bigint, label?: import("./referee.js").Label}>}
   */
  const known = new Map();
  const solve = (/** @type {Position} */ root) => {
    const waiting = [root];
    for (let position; (position = waiting.at(-1));) {
      const moves = known.has(keyOf(position))
        ? undefined
        : referee.survey(position, Infinity).moves;
      const open = moves?.filter(({ next }) => !known.has(keyOf(next))) ?? [];
      for (const { next } of open) waiting.push(next);
      if (open.length > 0) continue;
      const choices = moves?.map((label) => ({
        lead: label.gain - (known.get(keyOf(label.next))?.lead ?? 0n),
        label,
      }));
      if (choices)
        known.set(
          keyOf(position),
          choices.sort((a, b) => order(b.lead, a.lead))[0] ?? { lead: 0n },
        );
      waiting.pop();
    }
    return known.get(keyOf(root)) ?? { lead: 0n };
  };
  const finalLead = (/** @type {Position} */ position) => {
    const [mine, theirs] = position.earned ?? [0n, 0n];
    return mine - theirs + solve(position).lead;
  };
  return {
    value: (position) => order(finalLead(position), 0n),
    advice: (position) => [{ label: solve(position).label, topics: [] }],
    reason: (position) =>
      `with best play the player who is now to move ends ${-finalLead(position)} behind`,
  };
};
