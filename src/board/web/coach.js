// Judges positions and chooses moves: by the proof where it speaks, and otherwise by a search.
import { TooLarge, order } from "./numbers.js";
import { readProofs } from "./proofs.js";
import { DRAW, LOSS } from "./referee.js";
import { searcher } from "./search.js";
import { unlessFault } from "./terms.js";
import { losesWithin } from "./words.js";

/**
 * @typedef {import("./referee.js").Position} Position
 * @typedef {import("./referee.js").Move} Move
 * @typedef {import("./proofs.js").Before} Before
 * @typedef {{move: Move, topics: string[]}} Choice
 */

/** How far into long ranges a good move is sought. */
const REACHES = [150, 20_000, Infinity];

/** @type {(a: bigint[], b: bigint[]) => number} */
const inOrder = (a, b) => a.map((part, at) => order(part, b[at])).find(Boolean) ?? 0;

/** @type {<T, U>(items: T[], answer: (item: T) => U | undefined) => U | undefined} */
const firstAnswer = (items, answer) => {
  for (const item of items) {
    const found = answer(item);
    if (found !== undefined) return found;
  }
  return undefined;
};

export class Coach {
  /**
   * @param {import("./referee.js").Referee} referee
   * @param {any[]} parts
   */
  constructor(referee, parts) {
    this.referee = referee;
    this.proofs = readProofs(referee, parts);
    this.search = searcher(referee);
  }

  /**
   * What the rules or the certificate say of a position.
   * @type {(position: Position) => number | undefined}
   */
  proved(position) {
    return (
      this.referee.ending(position) ?? firstAnswer(this.proofs, (proof) => proof.value?.(position))
    );
  }

  /** @type {(position: Position) => number | undefined} */
  value(position) {
    return this.proved(position) ?? this.search(position)?.value;
  }

  /**
   * A move that wins and brings the end nearer, or holds a draw. There is none from a lost position.
   * @type {(position: Position, before?: Before) => Choice | undefined}
   */
  best(position, before) {
    const value = this.value(position);
    if (value === LOSS) return undefined;
    for (const { label, topics } of this.proofs.flatMap(
      (proof) => proof.advice?.(position, before) ?? [],
    )) {
      const move = label && unlessFault(() => this.referee.play(position, label));
      const left = move && this.value(move.next);
      if (move && (value === undefined || left === undefined || left === -value))
        return { move, topics };
    }
    if (value === undefined) throw new TooLarge();
    const measured = this.proofs.find(
      (proof) => proof.distance && proof.value?.(position) !== undefined,
    );
    // Nim values need no distance, since heaps only shrink.
    const direct =
      measured ?? this.proofs.find((proof) => proof.cells && proof.value?.(position) !== undefined);
    /** @type {(move: Move) => bigint[] | undefined} */
    const cost = ({ next }) => {
      // The strategy that the proof describes comes first, and takes over once play is within it.
      const isOutside = BigInt(this.proofs[0]?.value?.(next) !== -value);
      if (direct)
        return direct.value?.(next) === -value
          ? [isOutside, ...(direct.distance?.(next) ?? [])]
          : undefined;
      const score = this.search(next);
      return score?.value === -value ? [BigInt(score.length)] : undefined;
    };
    if (!direct && !this.search(position)) throw new TooLarge();
    for (const reach of direct ? REACHES : [Infinity]) {
      const keeping = this.referee.survey(position, reach).moves.flatMap((move) => {
        const distance = cost(move);
        return distance ? [{ move, distance }] : [];
      });
      keeping.sort((a, b) => inOrder(a.distance, b.distance));
      if (keeping.length > 0)
        return {
          move: keeping[0].move,
          topics: direct && direct === this.proofs[0] ? ["replies"] : [],
        };
    }
    throw new TooLarge();
  }

  /**
   * The best move, or from a lost position one that leaves the opponent something to find.
   * @type {(position: Position, before: Before | undefined, random: number) => Choice}
   */
  choose(position, before, random) {
    const best = this.best(position, before);
    if (best) return best;
    const { moves } = this.referee.survey(position);
    const size = (/** @type {Move} */ { next }) =>
      next.values
        .slice(0, this.referee.hasHeaps ? undefined : this.referee.pileSlots)
        .reduce((a, b) => a + b, 0n);
    const lasting = moves.filter(({ next }) => this.referee.ending(next) === undefined);
    const gentle = (lasting.length > 0 ? lasting : moves)
      .sort((a, b) => order(size(b), size(a)))
      .slice(0, 6);
    return { move: gentle[Math.floor(random * gentle.length)], topics: [] };
  }

  /**
   * Why it is safe to leave a position, or no worse than a draw.
   * @type {(position: Position) => string | undefined}
   */
  reason(position) {
    const value = this.value(position);
    if (value === DRAW) return "neither player can force a win from it";
    if (value !== LOSS) return undefined;
    const given = firstAnswer(
      this.proofs,
      (proof) => (proof.value?.(position) === LOSS && proof.reason?.(position)) || undefined,
    );
    const length = given ? undefined : this.search(position)?.length;
    return given ?? (length ? losesWithin(length) : undefined);
  }
}
