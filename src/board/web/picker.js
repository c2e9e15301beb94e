// The drawn piles, on which the reader narrows the legal moves down to the one that is meant.
import { Fault, TooLarge, readNumber } from "./numbers.js";
import { make } from "./page.js";
import { moveInWords } from "./words.js";

/**
 * @typedef {import("./referee.js").Position} Position
 * @typedef {import("./referee.js").Move} Move
 */

const MOST_STONES = 60;
const MOST_PILES = 12;
/** More moves than this are listed only on request, and then no more than the second number. */
const FEW_MOVES = 8;
const LISTED_MOVES = 200;

export class Picker {
  /**
   * @param {import("./referee.js").Referee} referee
   * @param {Position} position
   * @param {{piles: HTMLElement, moves: HTMLElement}} areas
   * @param {((move: Move) => void) | null} play Null if it is not the reader's turn.
   */
  constructor(referee, position, areas, play) {
    this.referee = referee;
    this.position = position;
    this.areas = areas;
    this.play = play;
    this.survey = play ? referee.survey(position) : { moves: [], isWhole: true };
    /**
     * For each pile that the reader has picked, the size that it is to have. Of a heap, it is one part.
     * @type {Map<number, bigint>}
     */
    this.picks = new Map();
    this.isListed = false;
    this.clearable = new Set(
      this.survey.moves.filter(({ parts }) => parts.length === 0).map(({ heap }) => heap),
    );
    const slots = position.values
      .map((_, slot) => slot)
      .filter((slot) => referee.hasHeaps || referee.slots[slot].variable.sort === "pile");
    this.rows = (slots.length > MOST_PILES ? [] : slots).map((slot) => this.row(slot));
    areas.piles.replaceChildren(...this.rows.map((row) => row.element));
    this.update();
  }

  /** @type {(move: Move, slot: number, size: bigint) => boolean} */
  leaves({ heap, parts, next }, slot, size) {
    if (heap === undefined) return next.values[slot] === size;
    if (heap !== this.position.values[slot]) return false;
    // The first stone stands for the whole heap if a move takes that, and otherwise for a move at its end.
    return size > 0n ? parts.includes(size) : parts.length === (this.clearable.has(heap) ? 0 : 1);
  }

  /** @type {(move: Move) => boolean} */
  fits(move) {
    return [...this.picks].every(([slot, size]) => this.leaves(move, slot, size));
  }

  /** @param {number} slot */
  row(slot) {
    const { referee, survey } = this;
    const size = this.position.values[slot];
    const name = referee.hasHeaps ? `heap of ${size}` : referee.slots[slot].name;
    const sizes = survey.moves.flatMap((move) =>
      referee.hasHeaps ? [] : [move.next.values[slot]],
    );
    const room = sizes.reduce(
      (most, it) => (it > most && it <= MOST_STONES && it <= size + 10n ? it : most),
      size,
    );
    // A stone stands for the move that takes it and those after it; an empty place, for filling up to it.
    const stones = Array.from({ length: size > MOST_STONES ? 0 : Number(room) }, (_, at) => {
      const left = BigInt(at < size ? at : at + 1);
      const stone = make("i", { className: at < size ? "" : "empty" });
      if (!survey.moves.some((move) => this.leaves(move, slot, left))) return stone;
      stone.classList.add("open");
      stone.addEventListener("click", () => {
        const isPicked = this.picks.get(slot) === left;
        this.pick(slot, isPicked ? undefined : left);
        if (field) field.value = isPicked ? "" : `${way ? way * (left - size) : left}`;
      });
      return stone;
    });
    // The field asks for the change if all moves go one way, and otherwise for the new size.
    const way = referee.hasHeaps
      ? undefined
      : [-1n, 1n].find((sign) => sizes.every((it) => sign * (it - size) >= 0n));
    const asks = survey.moves.length > FEW_MOVES || !survey.isWhole;
    const verb = way ? (way < 0n ? "take" : "add") : referee.hasHeaps ? "leave" : "make it";
    /** @type {HTMLInputElement | null} */
    const field = asks
      ? make("input", { inputMode: "numeric", autocomplete: "off", enterKeyHint: "go" })
      : null;
    field?.setAttribute("aria-label", `${name}: ${verb}`);
    field?.addEventListener("input", () => {
      try {
        const number = readNumber(field.value);
        this.pick(slot, way ? size + way * number : number);
      } catch (error) {
        if (!(error instanceof Fault || error instanceof TooLarge)) throw error;
        this.pick(slot, undefined);
      }
    });
    field?.addEventListener("keydown", (event) => {
      const [first, second] = this.picks.size > 0 ? this.candidates() : [];
      if (event.key !== "Enter" || !first) return;
      // Otherwise the same stroke would press the button that gets the focus.
      event.preventDefault();
      if (!second || this.changed(first) < this.changed(second)) this.play?.(first);
      else this.areas.moves.querySelector("button")?.focus();
    });
    const drawing = make("div", { className: "stones", ariaHidden: "true" });
    for (let at = 0; at < stones.length; at += 5)
      drawing.append(make("span", {}, ...stones.slice(at, at + 5)));
    const label = make("b", {}, referee.hasHeaps ? name : `${name} = ${size}`);
    const element = make(
      "div",
      { className: "pile" },
      label,
      ...(field ? [make("label", {}, `${verb} `, field)] : []),
      drawing,
    );
    return { slot, size, stones, field, element };
  }

  /** @type {(slot: number, size: bigint | undefined) => void} */
  pick(slot, size) {
    this.picks.delete(slot);
    const others = [...this.picks.keys()];
    if (size !== undefined) this.picks.set(slot, size);
    // A tap that no move shares with the earlier ones begins afresh. A typed number may be unfinished.
    const isTyping = this.rows.some(({ field }) => field && field === document.activeElement);
    if (this.referee.hasHeaps || (!isTyping && this.candidates().length === 0)) {
      for (const row of this.rows.filter((row) => others.includes(row.slot))) {
        this.picks.delete(row.slot);
        if (row.field) row.field.value = "";
      }
    }
    this.update();
  }

  /**
   * How many piles a move changes, or how many parts it leaves.
   * @type {(move: Move) => number}
   */
  changed({ heap, parts, next }) {
    return heap === undefined
      ? this.rows.filter(({ slot, size }) => next.values[slot] !== size).length
      : parts.length;
  }

  /** The moves that fit the picks, the simplest first. Of those with one effect, one is enough. */
  candidates() {
    const { referee, position, picks, survey } = this;
    const taken = [...picks].map(([slot, size]) => position.values[slot] - size);
    const multiples = taken.flatMap((amount) =>
      position.values.filter(Boolean).map((size) => amount / size),
    );
    const hints = [...picks.values(), ...taken, ...taken.map((amount) => -amount), ...multiples];
    const moves =
      survey.isWhole || picks.size === 0
        ? survey.moves
        : referee.survey(position, undefined, hints).moves;
    const effects = new Set();
    const isNew = (/** @type {Move} */ { next, gain }) =>
      !effects.has(`${next.values};${gain}`) && effects.add(`${next.values};${gain}`);
    const fitting = moves.filter((move) => this.fits(move) && isNew(move));
    return picks.size > 0 ? fitting.sort((a, b) => this.changed(a) - this.changed(b)) : fitting;
  }

  update() {
    const { referee, position, survey, picks } = this;
    const moves = this.candidates();
    for (const { slot, size, stones } of this.rows) {
      const left = (moves.length > 0 ? picks.get(slot) : undefined) ?? size;
      // Where stones may stay on both sides, only the place of the move is marked.
      const end = moves.some(({ parts }) => parts.length > Number(left > 0n)) ? left + 1n : size;
      stones.forEach((stone, at) =>
        stone.classList.toggle("picked", at < size ? at >= left && at < end : at < left),
      );
    }
    const waits = moves.length > FEW_MOVES && this.rows.length > 0 && picks.size === 0;
    const shown = moves.slice(0, this.isListed ? LISTED_MOVES : waits ? 0 : 3 * FEW_MOVES);
    const button = (/** @type {Move} */ move) =>
      make(
        "button",
        { type: "button", onclick: () => this.play?.(move) },
        moveInWords(referee, position, move),
      );
    const parts = shown.map(button);
    if (waits && !this.isListed) {
      const isDrawn = this.rows.some(({ stones }) => stones.length > 0);
      parts.push(
        make(
          "p",
          {},
          isDrawn ? "Tap a stone, or type a number beside a pile." : "Type a number beside a pile.",
        ),
      );
    }
    if (picks.size > 0 && moves.length === 0)
      parts.push(make("p", {}, survey.isWhole ? "No move does that." : "No such move was found."));
    if (shown.length < moves.length && !this.isListed) {
      const list = () => {
        this.isListed = true;
        this.update();
        this.areas.moves.querySelector("button")?.focus();
      };
      parts.push(
        make(
          "button",
          { type: "button", className: "more", onclick: list },
          survey.isWhole && moves.length <= LISTED_MOVES
            ? `List all ${moves.length} moves`
            : "List some moves",
        ),
      );
    }
    if (!survey.isWhole || survey.moves.length > LISTED_MOVES) parts.push(this.byName());
    this.areas.moves.replaceChildren(...parts);
  }

  /** A field for any move at all, as the rules name it. */
  byName() {
    const { referee, position } = this;
    const field = make("input", {
      autocomplete: "off",
      autocapitalize: "off",
      placeholder: referee.labelText(this.survey.moves[0]),
    });
    field.addEventListener("input", () => field.setCustomValidity(""));
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const label = referee.readLabel(field.value);
      const move = label && referee.play(position, label);
      if (move) return this.play?.(move);
      field.setCustomValidity(
        label ? "That move is not legal here." : `Write a move as in “${field.placeholder}”.`,
      );
      return field.reportValidity();
    };
    return make(
      "form",
      { onsubmit: submit },
      make("label", {}, "Or by its name in the rules ", field),
    );
  }
}
