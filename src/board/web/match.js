// One game between the reader and the machine: its moves so far, and what there is to say of them.
import { DRAW, LOSS, WIN, keyOf } from "./referee.js";
import { capital, moveInWords, positionInWords } from "./words.js";

/**
 * @typedef {import("./referee.js").Position} Position
 * @typedef {import("./referee.js").Move} Move
 * @typedef {object} Remark
 * @property {string} text
 * @property {string[][]} topics For each part of the proof to show, where it may be, the best place first.
 * @property {boolean} [isSlip]
 * @typedef {{from: Position, move: Move, words: string, remark: Remark}} Step
 */

export class Match {
  /**
   * @param {import("./coach.js").Coach} coach
   * @param {Position} start
   * @param {number} reader 0 if the reader moves first.
   */
  constructor(coach, start, reader) {
    this.coach = coach;
    this.referee = coach.referee;
    this.start = start;
    this.reader = reader;
    /** @type {Step[]} */
    this.steps = [];
  }

  get position() {
    return this.steps.at(-1)?.move.next ?? this.start;
  }

  get isReadersTurn() {
    return this.steps.length % 2 === this.reader;
  }

  /** @type {(move: Move, remark: Remark) => void} */
  record(move, remark) {
    this.steps.push({
      from: this.position,
      move,
      words: moveInWords(this.referee, this.position, move),
      remark,
    });
  }

  /**
   * What a good move leaves, and why that is good. A lesson quotes how to find the move.
   * @type {(choice: import("./coach.js").Choice, isLesson?: boolean) => Remark}
   */
  justify({ move: { next }, topics }, isLesson = false) {
    const reason =
      this.referee.survey(next).result === undefined ? this.coach.reason(next) : undefined;
    if (!reason) return { text: "", topics: [topics] };
    const cells = this.coach.proofs.flatMap((proof) => proof.cells?.(next) ?? []);
    const text =
      this.coach.value(next) === DRAW
        ? `That holds the draw: ${reason}.`
        : `That is a safe position: ${reason}.`;
    return { text, topics: isLesson ? [topics, ...cells] : [...cells, topics] };
  }

  /**
   * A move on the only heap says itself what it leaves.
   * @type {(move: Move) => string}
   */
  leaving({ parts, next }) {
    return parts.length > 1 && parts.length === next.values.length
      ? ""
      : `, leaving ${positionInWords(this.referee, next)}`;
  }

  /** @type {(move: Move) => void} */
  play(move) {
    const { coach, position, referee } = this;
    const [before, after] = [coach.value(position), coach.value(move.next)];
    const best = before === undefined ? undefined : coach.best(position, this.steps.at(-1));
    if (!best || after === undefined || after === -(before ?? 0)) {
      const isAdvised = best && keyOf(best.move.next) === keyOf(move.next);
      return this.record(
        move,
        best && after !== undefined
          ? this.justify({ move, topics: isAdvised ? best.topics : [] })
          : { text: "", topics: [] },
      );
    }
    const { text, topics } = this.justify(best, true);
    const slip = `Your move was a slip. Instead, “${moveInWords(referee, position, best.move)}” would have ${before === WIN ? "won" : "drawn"}${this.leaving(best.move)}.`;
    return this.record(move, { text: `${slip} ${text}`.trim(), topics, isSlip: true });
  }

  /** @type {(random: number) => void} */
  reply(random) {
    const choice = this.coach.choose(this.position, this.steps.at(-1), random);
    this.record(choice.move, this.justify(choice));
  }

  /** @returns {Remark} */
  hint() {
    const best = this.coach.best(this.position, this.steps.at(-1));
    if (!best) return { text: "No move wins from here, if the machine makes no slip.", topics: [] };
    const { text, topics } = this.justify(best, true);
    const words = moveInWords(this.referee, this.position, best.move);
    return { text: `Play “${words}”${this.leaving(best.move)}. ${text}`.trim(), topics };
  }

  /** With scores, the totals so far. */
  points() {
    const [mover, other] = this.position.earned ?? [0n, 0n];
    const [yours, machines] = this.isReadersTurn ? [mover, other] : [other, mover];
    return this.referee.rules.hasScores
      ? `. Points: ${yours} for you, ${machines} for the machine.`
      : "";
  }

  get canTakeBack() {
    return this.steps.length > this.reader;
  }

  /** Goes back to before the reader's last move. */
  takeBack() {
    do this.steps.pop();
    while (!this.isReadersTurn);
  }

  /** Who wins from the start with best play. */
  outlook() {
    const value = this.coach.value(this.start);
    const [you, machine] = [this.reader, 1 - this.reader].map(
      (player) => this.referee.rules.players[player],
    );
    const sides = `You are ${you}, and the machine is ${machine}.`;
    if (this.referee.survey(this.start).result !== undefined)
      return `${sides} This game is over at the start.`;
    const searched =
      this.coach.proved(this.start) === undefined
        ? " The page worked this out; it is not part of the proof."
        : "";
    if (value === DRAW) return `${sides} With best play this start is a draw.${searched}`;
    if (value === undefined) return sides;
    const canWin = (value === WIN) === (this.reader === 0);
    return `${sides} ${canWin ? "You can win, if you make no slip." : "The machine wins, whatever you do."}${searched}`;
  }

  /**
   * How the game has ended, given the result for the player to move; or that it is going round in a draw.
   * @type {(result: number | undefined, isNeutral: boolean) => string}
   */
  verdict(result, isNeutral) {
    const mover = this.steps.length % 2;
    if (result === DRAW) return "The game is over: it is a draw.";
    if (result !== undefined) {
      const winner = result === LOSS ? 1 - mover : mover;
      if (isNeutral || this.steps.length === 0)
        return `${capital(this.referee.rules.players[winner])} has won.`;
      return winner === this.reader
        ? "The game is over: you have won."
        : "The game is over: the machine has won.";
    }
    const isBack = this.steps.some(
      ({ from }, at) => at % 2 === mover && keyOf(from) === keyOf(this.position),
    );
    if (!isBack || isNeutral || this.coach.value(this.position) !== DRAW) return "";
    return "It is a draw: this position has come round again, and neither player can force a win.";
  }
}
