// Positions, moves and true conditions, in the words of the proof.
import { evaluate } from "./terms.js";

/**
 * @typedef {import("./terms.js").Term} Term
 * @typedef {import("./terms.js").Scope} Scope
 * @typedef {import("./referee.js").Referee} Referee
 * @typedef {import("./referee.js").Position} Position
 * @typedef {import("./referee.js").Move} Move
 */

/** @type {(items: unknown[]) => string} */
export const series = (items) =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join();

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(length: number) => string} */
export const losesWithin = (length) =>
  `the player who is now to move loses within ${length} ${length === 1 ? "move" : "moves"}`;

/** @type {(referee: Referee, position: Position, variable: number) => string} */
export const variableInWords = (referee, { values }, variable) => {
  const { slot, width } = referee.constants.extents[variable];
  const { special, template } = referee.rules.variables[variable].words;
  const value = values.slice(slot, slot + width).join(", ");
  return special[value] ?? template.replace("#", value);
};

/** @type {(referee: Referee, position: Position) => string} */
export const positionInWords = (referee, position) => {
  const { values } = position;
  if (referee.hasHeaps)
    return ["no heaps", `a heap of ${values}`][values.length] ?? `heaps of ${series(values)}`;
  return referee.rules.variables
    .map((_, variable) => variableInWords(referee, position, variable))
    .join("; ");
};

/** @type {(heap: bigint, parts: bigint[]) => string} */
const heapDeed = (heap, parts) => {
  const taken = parts.reduce((rest, part) => rest - part, heap);
  if (parts.length === 0) return `take the whole heap of ${heap}`;
  if (taken > 0n)
    return `take ${taken} from the heap of ${heap}${parts.length > 1 ? `, leaving ${series(parts)}` : ""}`;
  if (taken === 0n && parts.length > 1) return `split the heap of ${heap} into ${series(parts)}`;
  return taken === 0n ? "" : `replace the heap of ${heap} by ${series(parts)}`;
};

/** @type {(referee: Referee, position: Position, move: Move) => string} */
export const moveInWords = (referee, position, move) => {
  const points = referee.rules.hasScores
    ? `, for ${move.gain} ${move.gain === 1n ? "point" : "points"}`
    : "";
  return deedInWords(referee, position, move) + points;
};

/** @type {(referee: Referee, position: Position, move: Move) => string} */
const deedInWords = (referee, position, move) => {
  const [label, { naming }] = [referee.labelText(move), referee.rules];
  if (move.heap !== undefined) return heapDeed(move.heap, move.parts) || label;
  const piles = referee.slots.slice(0, referee.pileSlots);
  const changes = piles
    .map(({ name }, slot) => ({ name, taken: position.values[slot] - move.next.values[slot] }))
    .filter((it) => it.taken);
  if (naming === "amount") return `take ${move.values[0]}`;
  const takes = changes
    .filter((it) => it.taken > 0n)
    .map(({ name, taken }) => `${taken} from ${name}`);
  const adds = changes
    .filter((it) => it.taken < 0n)
    .map(({ name, taken }) => `${-taken} to ${name}`);
  const deed = [
    takes.length > 0 && `take ${series(takes)}`,
    adds.length > 0 && `add ${series(adds)}`,
  ]
    .filter(Boolean)
    .join(", and ");
  // A name that holds just the amount, such as `add 3`, says it all.
  const { choices, assigns } = referee.rules.moves[move.rule];
  const byChoice = (/** @type {Term[]} */ [target, [sort, sign, old, amount]]) =>
    sort === "call" && "+-".includes(sign) && `${old}` === `${target}` && `${amount}` === "local,0";
  const moving = piles.filter(({ variable }) => variable.sort === "pile");
  const isPlain =
    moving.length === 1 &&
    choices.length === 1 &&
    assigns.some((it) => referee.rules.variables[it[0][1]].sort === "pile" && byChoice(it));
  if (!deed || isPlain) return label;
  return naming === "deed" ? deed : `${deed} (${label})`;
};

/**
 * What each function is called, given the values of its arguments. Any other is shown by its value.
 * @type {Record<string, (values: bigint[]) => string>}
 */
const PHRASES = {
  golden: ([n]) => `⌊φ·${n}⌋`,
  isqrt: ([n]) => `⌊√${n}⌋`,
  gcd: (values) => `gcd(${values.join(", ")})`,
  xor: (values) => `the nim-sum of ${values.join(", ") || "no numbers"}`,
  power_part: ([n, base]) => `the greatest power of ${base} that divides ${n}`,
  floor_power: ([n, base]) => `the greatest power of ${base} up to ${n}`,
  odd_part: ([n]) => `the odd part of ${n}`,
  fibonacci_part: ([n]) =>
    `the least part of ${n} as a sum of Fibonacci numbers that are not neighbours`,
  prime_factor_count: ([n]) => `the number of prime factors of ${n}`,
  is_prime: () => "prime",
  is_square: () => "a square",
  is_fibonacci: () => "a Fibonacci number",
  is_power: ([, base]) => `a power of ${base}`,
  is_prime_power: () => "a power of a prime",
};

/** @type {Record<string, string>} */
const OPPOSITES = { "=": "≠", "≠": "=", "<": "≥", "≥": "<", ">": "≤", "≤": ">" };

/**
 * A number with its last step left open, such as `3 + 4` or `⌊φ·3⌋`.
 * @type {(term: Term, scope: Scope, isInner?: boolean) => string}
 */
const numberInWords = (term, scope, isInner = false) => {
  const [sort, name, a, b] = term;
  const inner = (/** @type {Term} */ part) => numberInWords(part, scope, true);
  if (sort === "call" && b && !isInner) {
    if (name === "+") return `${a[1] === "+" ? numberInWords(a, scope) : inner(a)} + ${inner(b)}`;
    if (name === "-" || name === "*") return `${inner(a)} ${name === "-" ? "−" : "·"} ${inner(b)}`;
    if (name === "%") return `${inner(a)} mod ${inner(b)}`;
    if (name === "/") return `⌊${inner(a)}/${inner(b)}⌋`;
  }
  if ((sort === "call" || sort === "fold") && Object.hasOwn(PHRASES, name)) {
    const phrase = PHRASES[name](
      sort === "fold" ? evaluate(a, scope) : term.slice(2).map((part) => evaluate(part, scope)),
    );
    if (!isInner || !phrase.startsWith("the ")) return phrase;
  }
  const value = evaluate(term, scope);
  return isInner && value < 0n ? `(${value})` : `${value}`;
};

/**
 * Why a condition has the value that it has, with the numbers of the position put in.
 * @type {(term: Term, scope: Scope) => string[]}
 */
export const grounds = (term, scope) => {
  const [sort, a, b, c] = term;
  const holds = evaluate(term, scope);
  const number = (/** @type {Term} */ part) => numberInWords(part, scope);
  if (sort === "not") return grounds(a, scope);
  if (sort === "if") return [a, evaluate(a, scope) ? b : c].flatMap((part) => grounds(part, scope));
  if (sort === "and" || sort === "or") {
    const parts = term.slice(1);
    return (
      holds === (sort === "and") ? parts : [parts.find((part) => evaluate(part, scope) === holds)]
    ).flatMap((part) => grounds(part, scope));
  }
  if (sort === "call")
    return [
      `${number(b)} is ${holds ? "" : "not "}${PHRASES[a](term.slice(2).map((part) => evaluate(part, scope)))}`,
    ];
  if (sort === "in") return [`${number(a)} is ${holds ? "" : "not "}in ${c}`];
  if (sort !== "compare") return sort === "turn" ? [] : [`${term[4]} ${holds ? "holds" : "fails"}`];
  const [sign, left, right] = [holds ? a : OPPOSITES[a], number(b), number(c)];
  if (b[0] === "call" && b[1] === "%") {
    const [dividend, modulus, shown] = [evaluate(b[2], scope), evaluate(b[3], scope), number(b[2])];
    const isOnlyPile = b[2][0] === "variable" && scope.values.length === 1;
    const origin = shown.startsWith("the ")
      ? `${shown} is ${dividend}, and `
      : isOnlyPile
        ? ""
        : `${term[4]} = ${dividend}, and `;
    if (sign === "=") return [`${origin}${dividend} ≡ ${evaluate(c, scope)} (mod ${modulus})`];
    return [`${origin}${dividend} mod ${modulus} = ${evaluate(b, scope)} ${sign} ${right}`];
  }
  if (sign === "=" && left.startsWith("the ")) return [`${left} is ${right}`];
  // Two bare numbers would not say what they stand for.
  const isBare = ![left, right].some((side) => /[^-\d]/.test(side));
  const said = (
    /** @type {Term} */ part,
    /** @type {string} */ shown,
    /** @type {string} */ text,
  ) => {
    if (shown.startsWith("the ")) return `${evaluate(part, scope)} (${shown})`;
    return isBare && part[0] !== "number" ? `${text} = ${shown}` : shown;
  };
  const sides = [said(b, left, term[4]), said(c, right, term[5])];
  if (isBare && sign === "=") return [`${term[4]} = ${c[0] === "number" ? right : sides[1]}`];
  if (isBare && b[0] !== "number" && c[0] !== "number")
    return [`${term[4]} ${sign} ${term[5]} (${left} ${sign} ${right})`];
  return [`${sides[0]} ${sign} ${sides[1]}`];
};
