// The starts, endings and legal moves of a game. The tests hold it to the kernel's referee.
import { Fault, TooLarge, order, spend } from "./numbers.js";
import { binding, contains, evaluate, slotOf } from "./terms.js";

/**
 * @typedef {import("./terms.js").Term} Term
 * @typedef {import("./terms.js").Scope} Scope
 * @typedef {object} Variable
 * @property {string} name
 * @property {"pile" | "fixed" | "memory" | "heaps"} sort A fixed pile is one that no move changes.
 * @property {Term[] | null} indices
 * @property {Term[] | null} range
 * @property {Term[]} start
 * @property {{special: Record<string, string>, template: string}} words
 * @typedef {{name: string, choices: [string, Term][], guard: Term | null, assigns: [Term, Term][], leaves: Term[] | null, gain: Term | null}} Rule
 * @typedef {object} Rules
 * @property {{name: string, isFree: boolean, definition: Term}[]} params
 * @property {Variable[]} variables
 * @property {[string, Term, boolean][]} assumptions Each with its text, and whether it reads memory.
 * @property {Rule[]} moves
 * @property {[Term, number[]][]} endings Each with its value for the first and the second player to move.
 * @property {number[]} stuck
 * @property {boolean} isPartisan
 * @property {boolean} hasScores
 * @property {"amount" | "deed" | "name"} naming How the proof speaks of a move.
 * @property {string[]} players
 * @typedef {object} Position
 * @property {bigint[]} values
 * @property {number} turn It stays 0 where it does not matter.
 * @property {bigint[]} [earned] With scores, the totals of the player to move and of the other.
 * @typedef {{rule: number, values: bigint[], heap?: bigint}} Label
 * @typedef {Label & {next: Position, parts: bigint[], gain: bigint}} Move With the heaps that replace the chosen one.
 */

/** What a position is worth to the player to move. */
export const [LOSS, DRAW, WIN] = [-1, 0, 1];
/** Of a longer range, only so many values are tried from each end, unless more are asked for. */
const REACH = 150;

/** @type {(position: Position) => string} */
export const keyOf = ({ values, turn }) => `${values};${turn}`;

export class Referee {
  /**
   * @param {Rules} rules
   * @param {Record<string, bigint>} chosen The values of the free params, where they are not the rules' own.
   */
  constructor(rules, chosen = {}) {
    this.rules = rules;
    this.hasHeaps = rules.variables[0]?.sort === "heaps";
    const params = rules.params.map(({ name, definition }) =>
      Object.hasOwn(chosen, name) ? ["number", chosen[name]] : definition,
    );
    /** @type {Scope} */
    this.constants = { params, extents: [], values: [], turn: 0, locals: [] };
    /** @type {{variable: Variable, name: string}[]} */
    this.slots = [];
    for (const variable of rules.variables) {
      const [low, high] = variable.indices?.map((bound) => evaluate(bound, this.constants)) ?? [
        0n,
        0n,
      ];
      const slot = this.slots.length;
      for (let index = low; index <= high; index++) {
        spend(100);
        this.slots.push({
          variable,
          name: variable.indices ? `${variable.name}[${index}]` : variable.name,
        });
      }
      this.constants.extents.push({ slot, low, width: this.slots.length - slot });
    }
    this.pileSlots = this.slots.filter(({ variable }) => variable.sort !== "memory").length;
  }

  /** @type {(position: Position, heap?: bigint, locals?: bigint[]) => Scope} */
  scope({ values, turn }, heap, locals = []) {
    return { ...this.constants, values: heap === undefined ? values : [heap], turn, locals };
  }

  /** @type {(sizes: bigint[]) => Position} */
  start(sizes) {
    if (sizes.some((size) => size < 0n)) throw new Fault("a size cannot be below 0");
    const position = { values: this.hasHeaps ? sorted(sizes) : [...sizes], turn: 0 };
    const scope = this.scope(position);
    const assume = (/** @type {boolean} */ withMemory) => {
      const broken = this.rules.assumptions.find(
        ([, condition, readsMemory]) => readsMemory === withMemory && !evaluate(condition, scope),
      );
      if (broken) throw new Fault(`the rules assume ${broken[0]}`);
    };
    assume(false);
    if (!this.hasHeaps && sizes.length !== this.pileSlots) {
      throw new Fault(`the game has ${this.pileSlots} piles, not ${sizes.length}`);
    }
    this.rules.variables.forEach(({ sort, start }, index) => {
      for (let at = 0; sort === "memory" && at < scope.extents[index].width; at++) {
        position.values.push(
          this.admitted(position.values.length, evaluate(start[at % start.length], scope)),
        );
      }
    });
    assume(true);
    return position;
  }

  /** @type {(slot: number, value: bigint) => bigint} */
  admitted(slot, value) {
    const { variable, name } = this.slots[slot];
    const [low, high] = variable.range?.map((bound) => evaluate(bound, this.constants)) ?? [
      0n,
      value,
    ];
    if (value < low || value > high)
      throw new Fault(`${name} would be ${value}, which is outside its range`);
    return value;
  }

  /**
   * The legal moves in the order of the rules, and the result if the game is over. Of a long range it
   * tries both ends and the `hints`, and then the list is not whole.
   * @type {(position: Position, reach?: number, hints?: bigint[]) => {moves: Move[], isWhole: boolean, result?: number}}
   */
  survey(position, reach = REACH, hints = []) {
    const result = this.ending(position);
    if (result !== undefined) return { moves: [], isWhole: true, result };
    const found = { moves: /** @type {Move[]} */ ([]), isWhole: true };
    /** @type {(set: Term, scope: Scope) => bigint[]} */
    const tried = (set, scope) => {
      const [low, high] =
        set[0] === "range" ? [evaluate(set[1], scope), evaluate(set[2], scope)] : [0n, 0n];
      if (high - low < 2 * reach) return evaluate(set, scope);
      found.isWhole = false;
      const ends = Array.from({ length: reach }, (_, step) => [
        low + BigInt(step),
        high - BigInt(step),
      ]);
      return [...ends.flat(), ...hints.filter((hint) => low <= hint && hint <= high)];
    };
    /** @type {(rule: number, heap: bigint | undefined, scope: Scope) => void} */
    const choose = (rule, heap, scope) => {
      const [depth, { choices }] = [scope.locals.length, this.rules.moves[rule]];
      if (depth === choices.length) {
        const move = this.attempt(position, { rule, values: scope.locals, heap }, scope);
        if (move) found.moves.push(move);
      } else {
        for (const value of [...new Set(tried(choices[depth][1], scope))].sort(order))
          choose(rule, heap, binding(scope, depth, value));
      }
    };
    for (const heap of this.hasHeaps ? new Set(position.values) : [undefined]) {
      this.rules.moves.forEach((_, rule) => choose(rule, heap, this.scope(position, heap)));
    }
    if (found.moves.length > 0) return found;
    if (found.isWhole) return { ...found, result: this.result(position, this.rules.stuck) };
    if (reach > 1e5) throw new TooLarge();
    return this.survey(position, 30 * reach, hints);
  }

  /**
   * The result of the first `end` rule that applies.
   * @type {(position: Position) => number | undefined}
   */
  ending(position) {
    const found = this.rules.endings.find(([condition]) =>
      evaluate(condition, this.scope(position)),
    );
    return found && this.result(position, found[1]);
  }

  /** @type {(position: Position, stated: number[]) => number} */
  result({ turn, earned }, stated) {
    return earned ? order(earned[0], earned[1]) : stated[turn];
  }

  /**
   * One move, if it is legal. No other is looked at.
   * @type {(position: Position, label: Label) => Move | undefined}
   */
  play(position, label) {
    const { rule, values, heap } = label;
    if (
      this.ending(position) !== undefined ||
      (heap !== undefined && !position.values.includes(heap))
    )
      return undefined;
    const fits = this.rules.moves[rule].choices.every(([, set], at) =>
      contains(set, values[at], this.scope(position, heap, values.slice(0, at))),
    );
    return fits ? this.attempt(position, label, this.scope(position, heap, values)) : undefined;
  }

  /**
   * A pile below 0 makes the move illegal, whatever else is wrong with it, so faults wait.
   * @type {(position: Position, label: Label, scope: Scope) => Move | undefined}
   */
  attempt(position, label, scope) {
    const { guard, assigns, leaves, gain: points } = this.rules.moves[label.rule];
    if (guard && !evaluate(guard, scope)) return undefined;
    spend(4 + position.values.length);
    /** @type {[number, bigint][]} */
    const changes = [];
    let fault;
    for (const [target, value] of leaves?.map((size) => [null, size]) ?? assigns) {
      try {
        const change = /** @type {[number, bigint]} */ ([
          target ? slotOf(target, scope) : 0,
          evaluate(/** @type {Term} */ (value), scope),
        ]);
        if (change[0] < this.pileSlots && change[1] < 0n) return undefined;
        changes.push(change);
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        fault ??= error;
      }
    }
    if (fault) throw fault;
    const [values, turn] = [[...position.values], this.rules.isPartisan ? 1 - position.turn : 0];
    const [mine, theirs] = position.earned ?? [0n, 0n];
    /** @type {(parts: bigint[], values: bigint[]) => Move} */
    const made = (parts, values) => {
      const gain = points ? evaluate(points, scope) : 0n;
      const earned = this.rules.hasScores ? [theirs, mine + gain] : undefined;
      return {
        rule: label.rule,
        values: label.values,
        heap: label.heap,
        parts,
        gain,
        next: { values, turn, earned },
      };
    };
    if (label.heap !== undefined) {
      const parts =
        leaves || assigns.length > 0
          ? changes.map(([, size]) => size).filter(Boolean)
          : [label.heap];
      values.splice(values.indexOf(label.heap), 1, ...parts);
      return made(parts, sorted(values));
    }
    if (new Map(changes).size < changes.length) throw new Fault("a move assigns one place twice");
    for (const [slot, value] of changes) values[slot] = this.admitted(slot, value);
    return made([], values);
  }

  /**
   * A move as certificates write it, such as `take 2 from 7`.
   * @type {(label: Label) => string}
   */
  labelText({ rule, values, heap }) {
    return [
      this.rules.moves[rule].name,
      ...values,
      ...(heap === undefined ? [] : ["from", heap]),
    ].join(" ");
  }

  /** @type {(text: string) => Label | undefined} */
  readLabel(text) {
    const [, name, numbers, heap] =
      /^(\S+)((?: -?\d+)*)(?: from (\d+))?$/.exec(text.trim().replace(/[\s,]+/g, " ")) ?? [];
    const rule = this.rules.moves.findIndex((it) => it.name === name);
    const values = numbers?.split(" ").slice(1).map(BigInt);
    if (
      rule < 0 ||
      values.length !== this.rules.moves[rule].choices.length ||
      this.hasHeaps !== Boolean(heap)
    )
      return undefined;
    return { rule, values, heap: heap ? BigInt(heap) : undefined };
  }
}

/**
 * The heaps that are not empty, largest first.
 * @type {(sizes: bigint[]) => bigint[]}
 */
const sorted = (sizes) => sizes.filter(Boolean).sort(order).reverse();
