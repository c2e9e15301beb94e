// Evaluates the core language, in the form that terms.rs writes: a sort, and then its parts.
import { FUNCTIONS, Fault, order, spend } from "./numbers.js";

/**
 * @typedef {any[]} Term
 * @typedef {{slot: number, low: bigint, width: number}} Extent Where a pile or memory lies in a position.
 * @typedef {object} Scope
 * @property {Term[]} params Their definitions.
 * @property {Extent[]} extents
 * @property {bigint[]} values A position's slots, or the chosen heap.
 * @property {number} turn 0 for the first player.
 * @property {bigint[]} locals
 */

/** @type {Record<string, (sign: number) => boolean>} */
const COMPARISONS = {
  "=": (sign) => sign === 0,
  "≠": (sign) => sign !== 0,
  "<": (sign) => sign < 0,
  "≤": (sign) => sign <= 0,
  ">": (sign) => sign > 0,
  "≥": (sign) => sign >= 0,
};

/** @type {(scope: Scope, index: number, value: bigint) => Scope} */
export const binding = (scope, index, value) => {
  const locals = scope.locals.slice(0, index);
  locals[index] = value;
  return { ...scope, locals };
};

/** @type {(offset: bigint, width: number) => number} */
const inside = (offset, width) => {
  if (offset < 0n || offset >= width) throw new Fault("an index is outside its array");
  return Number(offset);
};

/**
 * The slot of a variable, or of an element.
 * @type {(term: Term, scope: Scope) => number}
 */
export const slotOf = ([, variable, index], scope) => {
  const { slot, low, width } = scope.extents[variable];
  return index ? slot + inside(evaluate(index, scope) - low, width) : slot;
};

/**
 * A range is run through only as far as it is needed, so it may be huge.
 * @param {Term} set
 * @param {Scope} scope
 * @returns {Generator<bigint>}
 */
export function* members(set, scope) {
  if (set[0] !== "range") return yield* evaluate(set, scope);
  for (
    let [value, last] = [evaluate(set[1], scope), evaluate(set[2], scope)];
    value <= last;
    value++
  ) {
    spend();
    yield value;
  }
}

/** @type {(set: Term, value: bigint, scope: Scope) => boolean} */
export const contains = (set, value, scope) => {
  const [sort, a, b, c] = set;
  if (sort === "range") {
    const [low, high] = [evaluate(a, scope), evaluate(b, scope)];
    return low <= value && value <= high;
  }
  if (sort === "list")
    return set.slice(1).filter((item) => contains(item, value, scope)).length > 0;
  if (sort === "if") return contains(evaluate(a, scope) ? b : c, value, scope);
  if (sort === "param") return contains(scope.params[a], value, { ...scope, locals: [] });
  if (sort === "named") return contains(a, value, { ...scope, locals: [] });
  if (sort === "call" && a === "divisors") {
    const number = evaluate(b, scope);
    if (number > 0n) return value > 0n && number % value === 0n;
  }
  return evaluate(set, scope).includes(value);
};

/**
 * A number, a truth value, or the members of a set.
 * @type {(term: Term, scope: Scope) => any}
 */
export const evaluate = (term, scope) => {
  spend();
  const [sort, a, b, c, d] = term;
  const value = (/** @type {Term} */ part) => evaluate(part, scope);
  switch (sort) {
    case "number":
      // It is read from its text only once.
      return (term[1] = BigInt(a));
    case "variable":
      return scope.values[slotOf(term, scope)];
    case "local":
      return scope.locals[a];
    case "param":
      return evaluate(scope.params[a], { ...scope, locals: [] });
    case "named":
      return evaluate(a, { ...scope, locals: [] });
    case "item": {
      const items = value(a);
      return items[inside(value(b) - 1n, items.length)];
    }
    case "if":
      return value(value(a) ? b : c);
    case "call":
      return FUNCTIONS[a](term.slice(2).map(value));
    case "fold":
      return FUNCTIONS[a](value(b));
    case "compare":
      return COMPARISONS[a](order(value(b), value(c)));
    case "in":
      return contains(b, value(a), scope);
    case "turn":
      return scope.turn === a;
    case "not":
      return !value(a);
    case "and":
      return term.slice(1).every(value);
    case "or":
      return term.slice(1).some(value);
    case "all":
    case "any":
      for (const member of members(b, scope)) {
        if (evaluate(c, binding(scope, a, member)) === (sort === "any")) return sort === "any";
      }
      return sort === "all";
    case "one":
      return [value(a)];
    case "range":
      return [...members(term, scope)];
    case "list":
      return term.slice(1).flatMap(value);
    case "array":
      return scope.values.slice(scope.extents[a].slot).slice(0, scope.extents[a].width);
    case "comprehension":
      return value(b).flatMap((/** @type {bigint} */ member) => {
        const inner = binding(scope, a, member);
        return !d || evaluate(d, inner) ? [evaluate(c, inner)] : [];
      });
    default:
      throw new Error(`unknown term ${sort}`);
  }
};

/**
 * Where a term of a proof has no value it says nothing, and the rules are not to blame.
 * @type {<T>(work: () => T) => T | undefined}
 */
export const unlessFault = (work) => {
  try {
    return work();
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
};
