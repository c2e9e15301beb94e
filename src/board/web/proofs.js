// What each kind of certificate says of a position. The kind's `board.rs` writes its data.
import { digits, nimSum, zeckendorf } from "./numbers.js";
import { DRAW, LOSS, WIN, keyOf } from "./referee.js";
import { byLeads } from "./scores.js";
import { binding, evaluate, unlessFault } from "./terms.js";
import { grounds, losesWithin, series, variableInWords } from "./words.js";

/**
 * @typedef {import("./terms.js").Term} Term
 * @typedef {import("./terms.js").Scope} Scope
 * @typedef {import("./referee.js").Referee} Referee
 * @typedef {import("./referee.js").Position} Position
 * @typedef {import("./referee.js").Label} Label
 * @typedef {{from: Position, move: Label}} Before The move that led to a position.
 * @typedef {{label?: Label, topics: string[]}} Advice A move, and where the proof may give it, the best place first.
 * @typedef {{rule: number, values: Term[], condition: Term | null}} Reply
 * @typedef {object} Proof Each answer is undefined, or empty, where the certificate says nothing.
 * @property {(position: Position) => number | undefined} [value]
 * @property {(position: Position, before?: Before) => Advice[]} [advice]
 * @property {(position: Position) => bigint[] | undefined} [distance] Some winning move lowers it.
 * @property {(position: Position) => string | undefined} [reason] Why it is safe to leave it.
 * @property {(position: Position) => string[][]} [cells] The topics of the numbers that the reason quotes.
 */

/** @type {(size: bigint, threshold: number, period: number) => number} */
const fold = (size, threshold, period) =>
  Number(
    size < threshold ? size : BigInt(threshold) + ((size - BigInt(threshold)) % BigInt(period)),
  );

/** @type {(condition: Term | null, scope: Scope) => boolean} */
const applies = (condition, scope) =>
  !condition || unlessFault(() => evaluate(condition, scope)) === true;

/** @type {(replies: Reply[], scope: Scope, heap?: bigint) => Advice[]} */
const byReplies = (replies, scope, heap) =>
  replies.flatMap(({ rule, values, condition }, line) => {
    const chosen =
      applies(condition, scope) && unlessFault(() => values.map((value) => evaluate(value, scope)));
    return chosen
      ? [
          {
            label: { rule, values: chosen, heap },
            topics: [`line ${line}`, `mirrored ${line}`, "replies"],
          },
        ]
      : [];
  });

/**
 * The index of the first pile that shows a total not to be 0.
 * @type {(total: {term: Term, isNimSum: boolean}, scope: Scope) => bigint}
 */
const witness = ({ term, isNimSum }, scope) => {
  const [whole, [, name, set], { low }] = [evaluate(term, scope), term, scope.extents[0]];
  const offset = scope.values.findIndex((size, offset) => {
    let share = size;
    if (set[0] === "comprehension") {
      const inner = binding(scope, set[1], set[2][0] === "array" ? size : low + BigInt(offset));
      if (!applies(set[4], inner)) return false;
      share = evaluate(set[3], inner);
    }
    return isNimSum ? (share ^ whole) < share : name === "size" || share > 0n;
  });
  return low + BigInt(offset < 0 ? -2 : offset);
};

/**
 * Safe positions and replies, as formulas.
 * @type {(referee: Referee, data: any) => Proof}
 */
const byFormulas = (referee, { invariant, safe, answered, replies, totals }) => {
  const classOf = (/** @type {Position} */ position) =>
    safe.find((/** @type {Term} */ it) => evaluate(it, referee.scope(position)));
  return {
    value: (position) =>
      unlessFault(() => {
        if (!applies(invariant, referee.scope(position))) return undefined;
        if (classOf(position)) return LOSS;
        return applies(answered, referee.scope(position)) ? WIN : undefined;
      }),
    advice: (position) => {
      const scope = referee.scope(position);
      return byReplies(replies, {
        ...scope,
        locals: totals.map((/** @type {any} */ total) => witness(total, scope)),
      });
    },
    reason: (position) =>
      unlessFault(
        () => classOf(position) && series(grounds(classOf(position), referee.scope(position))),
      ),
  };
};

/**
 * Nim values, by a formula or from a list.
 * @type {(referee: Referee, data: any) => Proof}
 */
const byNimValues = (referee, { formula, replies, list, preperiod, period, isMisere = false }) => {
  /** @type {(position: Position) => bigint[] | undefined} */
  const nimValues = (position) => {
    if (formula)
      return position.values.map((heap) => evaluate(formula, referee.scope(position, heap)));
    const values = position.values.map(
      (heap) => list[period ? fold(heap, preperiod, period) : Number(heap)],
    );
    return values.includes(undefined) ? undefined : values.map(BigInt);
  };
  const isTurned = (/** @type {bigint[]} */ values) =>
    isMisere && values.every((value) => value <= 1n);
  return {
    value: (position) => {
      const values = nimValues(position);
      return values && ((nimSum(values) === 0n) !== isTurned(values) ? LOSS : WIN);
    },
    advice: (position) =>
      (formula ? (nimValues(position) ?? []) : []).flatMap((own, at, values) => {
        const [heap, others] = [position.values[at], values.filter((_, other) => other !== at)];
        const wanted = nimSum(others) ^ BigInt(isTurned(others));
        return wanted < own
          ? byReplies(replies, referee.scope(position, heap, [wanted]), heap)
          : [];
      }),
    reason: (position) => {
      const values = nimValues(position);
      if (!values) return undefined;
      if (values.length === 1 && !isTurned(values)) return `its nim value is ${values}`;
      const given =
        `${values}` === `${position.values}`
          ? ""
          : `the nim ${values.length > 1 ? "values are" : "value is"} ${series(values)}, and `;
      return (
        given +
        (isTurned(values)
          ? "as the last move loses, what counts is that no value is over 1 and the number of 1s is odd"
          : `the nim-sum of ${values.join(", ")} is 0`)
      );
    },
    cells: (position) =>
      position.values.map((heap) => [
        `heap ${heap}`,
        `heap ${period ? fold(heap, preperiod, period) : heap}`,
      ]),
  };
};

/**
 * The classes of a periodic strategy. In a race they are of the distance to the goal.
 * @type {(referee: Referee, data: any) => Proof}
 */
const byClasses = (referee, { period, classes, openings, race }) => {
  /** @type {(position: Position) => bigint[]} */
  const view = ({ values }) => {
    if (!race) return values;
    const zero = BigInt(race.zero);
    return values.map((value, slot) =>
      slot === 0 ? value - values[race.total] + zero : slot === race.total ? zero : value,
    );
  };
  /** @type {(sizes: {size?: number, residue: number, from?: number}, pile: bigint) => boolean} */
  const has = ({ size, residue, from = residue }, pile) =>
    size === undefined
      ? pile >= from && Number(pile % BigInt(period)) === residue
      : pile === BigInt(size);
  const classOf = (/** @type {Position} */ position) => {
    const values = view(position);
    const allows = (/** @type {[number, string[]]} */ [slot, allowed]) =>
      allowed.includes(`${values[slot]}`);
    return classes.find(
      (/** @type {any} */ it) =>
        has(it.sizes, values[0]) &&
        (it.turn ?? position.turn) === position.turn &&
        it.memory.every(allows),
    );
  };
  return {
    value: (position) => (classOf(position)?.wins ? LOSS : undefined),
    advice: (position, before) => {
      const size = view(before?.from ?? position)[0];
      if (!before) {
        const topics = [`size ${size}`, `residue ${size % BigInt(period)}`, "openings"];
        return openings
          .filter((/** @type {any} */ it) => has(it.sizes, size))
          .map((/** @type {any} */ it) => ({ label: referee.readLabel(it.opening), topics }));
      }
      const [from, played] = [classOf(before.from), referee.labelText(before.move)];
      const reply = from?.cases.find((/** @type {string[]} */ it) => it[0] === played)?.[1];
      if (!reply) return [];
      return [
        {
          label: referee.readLabel(reply),
          topics: [
            ...[size, ""].map((at) => `case ${from.kind}|${at}|${played}|${reply}`),
            "replies",
          ],
        },
      ];
    },
    reason: (position) => {
      const found = classOf(position);
      if (!found) return undefined;
      const size = view(position)[0] - BigInt(race?.zero ?? 0);
      const measured = race ? `the distance to the goal is ${size}, and ` : "";
      const sizes =
        found.sizes.size === undefined
          ? `${size} ≡ ${found.sizes.residue} (mod ${period})`
          : `${size} is one of the small sizes that the proof lists`;
      const read = new Set(
        found.memory.map((/** @type {number[]} */ [slot]) =>
          referee.rules.variables.indexOf(referee.slots[slot].variable),
        ),
      );
      return series([
        ...(period > 1 ? [measured + sizes] : []),
        ...[...read].map((variable) => variableInWords(referee, position, variable)),
      ]);
    },
  };
};

/**
 * The value of every position of one pile: a string for each state, with a letter for each size.
 * @type {(referee: Referee, data: any) => Proof}
 */
const byPeriod = (_, { threshold, period, columns }) => {
  const column = (/** @type {Position} */ { values, turn }) =>
    columns[keyOf({ values: values.slice(1), turn })];
  const row = (/** @type {Position} */ { values }) => fold(values[0], threshold, period);
  return {
    value: (position) =>
      /** @type {Record<string, number>} */ ({ L: LOSS, D: DRAW, W: WIN })[
        column(position)?.values[row(position)]
      ],
    distance: (position) =>
      column(position) && [position.values[0], BigInt(column(position).ranks[row(position)] ?? 0)],
    reason: (position) => {
      const [size, like] = [position.values[0], row(position)];
      return size > like && period > 1
        ? `the results repeat with period ${period}, so ${size} is like ${like}`
        : undefined;
    },
  };
};

/**
 * Automata that read the digits of a position.
 * @type {(referee: Referee, data: any) => Proof}
 */
const byAutomata = (referee, { base, tracks, fixed, modes, losing, replies }) => {
  const pick = (/** @type {Position} */ { values }, /** @type {number[]} */ slots) =>
    slots.map((slot) => values[slot]);
  const modeOf = (/** @type {Position} */ position) =>
    modes[keyOf({ values: pick(position, fixed), turn: position.turn })];
  /** @type {(position: Position) => number[][]} */
  const spelled = (position) =>
    pick(position, tracks).map((n) =>
      base ? digits(n, BigInt(base)).map(Number) : zeckendorf(n).map((part) => Number(part > 0n)),
    );
  /** @type {(automaton: {letters: number, next: number[], accepting: boolean[]}, position: Position) => boolean} */
  const accepts = ({ letters, next, accepting }, position) => {
    const words = spelled(position);
    let state = 0;
    for (let place = Math.max(0, ...words.map((word) => word.length)); place > 0; place--) {
      state =
        next[
          state * letters +
            words.reduce((letter, word) => letter * (base ?? 2) + (word.at(-place) ?? 0), 0)
        ];
    }
    return accepting[state];
  };
  return {
    value: (position) => {
      const mode = modeOf(position);
      if (!mode || (mode.invariant && !accepts(mode.invariant, position))) return undefined;
      return accepts(mode.losing, position) ? LOSS : WIN;
    },
    advice: (position) => byReplies(replies, referee.scope(position)),
    distance: (position) =>
      modeOf(position)?.rank.map((/** @type {string[]} */ factors) =>
        [...pick(position, tracks), 1n].reduce((sum, n, at) => sum + n * BigInt(factors[at]), 0n),
      ),
    reason: (position) => {
      if (losing && applies(losing, referee.scope(position)))
        return series(grounds(losing, referee.scope(position)));
      if (tracks.length === 0) return undefined;
      const words = spelled(position).map((word) => word.join("") || "0");
      return `in ${base ? `base ${base}` : "Fibonacci digits"} it reads ${series(words)}, which the automaton for safe positions accepts`;
    },
  };
};

/**
 * The rows of a finite certificate: a value if it is exact, a rank, and a move.
 * @type {(referee: Referee, data: any) => Proof}
 */
const byRows = (referee, { rows, start }) => ({
  value: (position) => rows[keyOf(position)]?.[0] ?? undefined,
  advice: (position, before) => {
    const label = rows[keyOf(position)]?.[2];
    const topics = [`facing ${keyOf(position)}`];
    if (keyOf(position) === start) topics.push("openings");
    if (before && rows[keyOf(before.from)])
      topics.push(`move ${keyOf(before.from)}|${referee.labelText(before.move)}`, "replies");
    return label ? [{ label: referee.readLabel(label), topics }] : [];
  },
  reason: (position) => {
    const [value, rank] = rows[keyOf(position)] ?? [];
    return value === LOSS
      ? `it is in the list that was checked, and ${losesWithin(rank)}`
      : undefined;
  },
});

/**
 * A bit for each position of a box, as hexadecimal digits. Every move goes back, so no distance is needed.
 * @type {(referee: Referee, data: any) => Proof}
 */
const byBox = (_, { axes, lost, outside }) => ({
  value: ({ values, turn }) => {
    let place = 0;
    for (const [slot, { from, sign, len, stride }] of axes.entries()) {
      const steps = (Number(values[slot] ?? turn) - from) * sign;
      if (steps < 0 || steps >= len) return undefined;
      place += steps * stride;
    }
    const has = (/** @type {string} */ bits) =>
      (parseInt(bits[place >> 2] ?? "0", 16) >> (place % 4)) % 2 === 1;
    return has(outside) ? undefined : has(lost) ? LOSS : WIN;
  },
  distance: () => [],
  reason: () => "the table that was checked marks it as lost for the player to move",
});

/** @type {Record<string, (referee: Referee, data: any) => Proof>} */
const READERS = {
  formulas: byFormulas,
  "nim-values": byNimValues,
  classes: byClasses,
  period: byPeriod,
  automata: byAutomata,
  rows: byRows,
  box: byBox,
  leads: byLeads,
};

/**
 * The parts of a certificate that hold for the referee's params.
 * @type {(referee: Referee, parts: any[]) => Proof[]}
 */
export const readProofs = (referee, parts) => {
  const proofs = parts
    .filter((part) => applies(part.when ?? null, referee.constants))
    .map((part) => READERS[part.form](referee, part));
  if (parts.filter((part) => part.when).length < 2) return proofs;
  // Each range of the params numbers its lines afresh, so a number names no one place.
  return proofs.map((proof) => ({
    ...proof,
    advice: (position) =>
      proof.advice?.(position).map(({ label }) => ({ label, topics: [] })) ?? [],
  }));
};
