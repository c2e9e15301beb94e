// The board: its start, its controls, and the account of the game. panel.html has the elements.
import { Coach } from "./coach.js";
import { Match } from "./match.js";
import { Fault, TooLarge, readNumber, within } from "./numbers.js";
import { cite, make, markWideTables } from "./page.js";
import { Picker } from "./picker.js";
import { LOSS, Referee } from "./referee.js";
import { evaluate, unlessFault } from "./terms.js";
import { capital, positionInWords } from "./words.js";

/**
 * @typedef {import("./referee.js").Move} Move
 * @typedef {import("./match.js").Remark} Remark
 * @typedef {{rules: import("./referee.js").Rules, proof: any[], places: Record<string, number>, small: string[] | null, given: string[] | null}} Data
 */

/** The machine waits so many milliseconds, during which a second tap does nothing. */
const PAUSE = 550;
/** What one action may take: a second or so. */
const ACTION_STEPS = 10_000_000;

class Panel {
  /**
   * @param {Element} root
   * @param {Data} data
   */
  constructor(root, data) {
    this.root = root;
    this.data = data;
    /** @type {Match | undefined} */
    this.match = undefined;
    /**
     * A play that is being shown, and not played.
     * @type {string[] | undefined}
     */
    this.script = undefined;
    this.timer = 0;
    this.byKeyboard = false;
    this.hasChosenSide = false;
    const { rules, small, given } = data;
    const own = new Referee(rules);
    const field = (/** @type {string} */ name, value = "") =>
      make("input", { name, value, autocomplete: "off", spellcheck: false });
    this.params = rules.params
      .filter((it) => it.isFree)
      .map(({ name, definition }) => field(name, `${evaluate(definition, own.constants)}`));
    this.sizes = rules.variables
      .filter((it) => it.sort !== "memory")
      .map((it) => field(it.sort === "heaps" ? "heaps" : it.name));
    this.ownParams = this.params.map((it) => it.value);
    const isList = (/** @type {number} */ at) =>
      at >= 0 && (rules.variables[at].indices || own.hasHeaps);
    const labelled = (/** @type {HTMLInputElement} */ input, /** @type {number} */ at) =>
      make(
        "label",
        { className: isList(at - this.params.length) ? "list" : "" },
        `${input.name} `,
        input,
      );
    this.part("fields").replaceChildren(...[...this.params, ...this.sizes].map(labelled));
    this.part("setup").hidden = this.sizes.length === 0;
    this.part("problem").hidden = !given || `${given}` === `${small}`;
    this.listen();
    this.part("game").hidden = false;
    this.act(() => {
      this.fill(small ?? given ?? []);
      if (!given || !this.isCovered()) this.chooseParams();
      this.begin();
    });
  }

  isCovered() {
    return Boolean(unlessFault(() => this.typed().coach.proofs.length > 0));
  }

  /** Gives the free params a value for which the theorem holds, and which makes a real game. */
  chooseParams() {
    const tries = (/** @type {string[]} */ values) => {
      this.params.forEach((input, at) => (input.value = values[at]));
      return this.isCovered();
    };
    if (![4, 5, 6, 7, 8, 3, 2].some((least) => tries(this.params.map((_, at) => `${least + at}`))))
      tries(this.ownParams);
  }

  /** @type {(id: string) => any} */
  part(id) {
    return this.root.querySelector(`#${id}`);
  }

  listen() {
    /** @type {(id: string, kind: string, action: () => void) => void} */
    const on = (id, kind, action) =>
      this.part(id).addEventListener(kind, (/** @type {Event} */ event) => {
        if (kind === "submit") event.preventDefault();
        this.act(action);
      });
    on("setup", "submit", () => this.begin());
    on("problem", "click", () => {
      this.fill(this.data.given ?? []);
      this.begin();
    });
    on("side", "change", () => {
      this.hasChosenSide = true;
      this.again();
    });
    on("restart", "click", () => this.again());
    on("hint", "click", () => this.explain(this.match?.hint()));
    on("undo", "click", () => {
      if (this.script) this.match?.steps.pop();
      else this.match?.takeBack();
      this.show();
    });
    on("forward", "click", () => {
      this.followScript();
      this.show();
    });
    const game = this.part("game");
    game.addEventListener("pointerdown", () => (this.byKeyboard = false), true);
    const key = (/** @type {KeyboardEvent} */ event) => {
      this.byKeyboard = true;
      if (event.key !== "Enter" || !event.repeat) return;
      event.preventDefault();
      event.stopPropagation();
    };
    game.addEventListener("keydown", key, true);
  }

  /**
   * Does what the reader asked for, or says why it cannot be done.
   * @param {() => void} action
   */
  act(action) {
    const [match, steps, script] = [this.match, this.match?.steps.slice() ?? [], this.script];
    try {
      this.part("trouble").textContent = "";
      within(ACTION_STEPS, action);
    } catch (error) {
      if (!(error instanceof Fault || error instanceof TooLarge)) throw error;
      // The game stays as it was.
      [this.match, this.script] = [match, script];
      if (match) {
        match.steps = steps;
        this.part("side").selectedIndex = match.reader;
        within(ACTION_STEPS, () => this.show());
      }
      const large =
        "That is too large for this page. Try a smaller start; the command “prove play” goes further.";
      this.part("trouble").textContent =
        error instanceof Fault ? `${capital(error.message)}.` : large;
    }
  }

  /** @param {string[]} sizes Of a start, for the params of the rules. */
  fill(sizes) {
    const { constants, hasHeaps } = new Referee(this.data.rules);
    this.params.forEach((input, at) => (input.value = this.ownParams[at]));
    this.sizes.forEach((input, at) => {
      const { slot, width } = constants.extents[at];
      input.value = (hasHeaps ? sizes : sizes.slice(slot, slot + width)).join(", ");
    });
  }

  /** The start that the fields give. */
  typed() {
    const params = Object.fromEntries(
      this.params.map(({ name, value }) => [name, readNumber(value)]),
    );
    if (Object.values(params).some((value) => value < 0n))
      throw new Fault("a number cannot be below 0");
    const referee = new Referee(this.data.rules, params);
    const sizes = this.sizes.flatMap(({ name, value }, at) => {
      const { width } = referee.constants.extents[at];
      const list =
        width > 1 || referee.hasHeaps ? value.trim().split(/\s*[,;]\s*|(?<=\d)\s+(?=\d)/) : [value];
      if (!referee.hasHeaps && list.length !== width)
        throw new Fault(`give ${width} sizes for ${name}, with commas between them`);
      return list.map(readNumber);
    });
    return { coach: new Coach(referee, this.data.proof), start: referee.start(sizes) };
  }

  /** Begins from the typed start. Until the reader chooses a side, it is the one that wins. */
  begin() {
    const { coach, start } = this.typed();
    const value = coach.value(start);
    if (value === undefined && !coach.best(start)) throw new TooLarge();
    if (!this.hasChosenSide) this.part("side").selectedIndex = value === LOSS ? 1 : 0;
    this.match = new Match(coach, start, 0);
    this.again();
  }

  again() {
    if (!this.match) return;
    this.script = undefined;
    this.match = new Match(this.match.coach, this.match.start, this.part("side").selectedIndex);
    this.answer();
    this.show();
  }

  /** @type {(start: string[], moves: string[]) => void} */
  replay(start, moves) {
    this.fill(start);
    const typed = this.typed();
    [this.match, this.script] = [new Match(typed.coach, typed.start, 0), moves];
    moves.forEach(() => this.followScript());
    this.show();
  }

  followScript() {
    const { match, script } = this;
    const label = match && script && match.referee.readLabel(script[match.steps.length]);
    const move = label && match.referee.play(match.position, label);
    if (!move) throw new Fault("that play does not fit these rules");
    match.record(move, { text: "", topics: [] });
  }

  /** Lets the machine move, if it is its turn. */
  answer() {
    const { match } = this;
    if (match && !match.isReadersTurn && match.referee.survey(match.position).result === undefined)
      match.reply(Math.random());
  }

  /** @param {Move} move */
  play(move) {
    this.act(() => {
      this.match?.play(move);
      this.show();
      this.part("status").focus({ preventScroll: true });
      for (const id of ["undo", "restart"]) this.part(id).disabled = true;
      this.timer = window.setTimeout(() => {
        const hasFocus = document.activeElement === this.part("status");
        this.act(() => {
          this.answer();
          this.show();
        });
        // A field would open a phone's keyboard. Once the game is over, no key should start it again.
        if (hasFocus && this.byKeyboard)
          this.root.querySelector(/** @type {"input"} */ ("#piles input, #moves button"))?.focus();
      }, PAUSE);
    });
  }

  /** @param {Remark | undefined} remark */
  explain(remark) {
    const { text = "", topics = [], isSlip = false } = remark ?? {};
    this.part("remark").textContent = text;
    this.part("remark").className = isSlip ? "slip" : "";
    this.part("why").replaceChildren(...cite(this.root, this.data.places, topics));
  }

  show() {
    const { match, script } = this;
    if (!match) return;
    clearTimeout(this.timer);
    const { referee, position, steps } = match;
    const { result } = referee.survey(position);
    const mover = (/** @type {number} */ at) =>
      script
        ? capital(referee.rules.players[at % 2])
        : at % 2 === match.reader
          ? "You"
          : "The machine";
    const isOpen = !script && result === undefined && match.isReadersTurn;
    const recent = steps.slice(script || !match.isReadersTurn ? -1 : -2);
    const told = recent.map(
      ({ words }, at) => `${mover(steps.length - recent.length + at)} played “${words}”.`,
    );
    this.part("sides").textContent = script
      ? `This play breaks the strategy. It is at move ${steps.length} of ${script.length}.`
      : match.outlook();
    this.part("last").textContent = told.join(" ");
    this.part("position").replaceChildren(
      "Now: ",
      make("strong", {}, positionInWords(referee, position)),
      match.points(),
    );
    this.part("result").textContent = match.verdict(result, Boolean(script));
    this.part("prompt").textContent = isOpen ? "Your move:" : "";
    // A slip matters more than the reply to it. A machine that is losing has nothing to say.
    const remarks = recent.map(({ remark }) => remark);
    const latest = remarks.at(-1);
    const own =
      remarks.length > 1 && remarks[0].text
        ? { ...remarks[0], text: remarks[0].text.replace(/^That is a/, "You left a") }
        : undefined;
    this.explain(
      remarks.find((it) => it.isSlip) ??
        (latest?.text || latest?.topics.flat().length ? latest : own),
    );
    new Picker(
      referee,
      position,
      { piles: this.part("piles"), moves: this.part("moves") },
      isOpen ? (move) => this.play(move) : null,
    );
    const entry = (
      /** @type {import("./match.js").Step} */ { words, move, remark },
      /** @type {number} */ at,
    ) =>
      make(
        "li",
        { className: remark.isSlip ? "slip" : "" },
        `${mover(at)}: ${words} → ${positionInWords(referee, move.next)}${remark.isSlip ? " (a slip)" : ""}`,
      );
    this.part("history").replaceChildren(...steps.map(entry));
    this.part("record").hidden = steps.length === 0;
    this.part("hint").hidden = Boolean(script);
    this.part("forward").hidden = !script;
    this.part("undo").textContent = script ? "Back" : "Take back";
    this.part("restart").textContent = script ? "Play from this start" : "Start again";
    const usable = {
      restart: true,
      hint: isOpen,
      undo: script ? steps.length > 0 : match.canTakeBack,
      forward: steps.length < (script?.length ?? 0),
    };
    for (const [id, isUsable] of Object.entries(usable)) {
      if (!isUsable && document.activeElement === this.part(id))
        this.part("status").focus({ preventScroll: true });
      this.part(id).disabled = !isUsable;
    }
  }
}

/**
 * Brings to life the board of a proof that is in the document. Null if it has none.
 * @type {(root: Element) => {replay: (start: string[], moves: string[]) => void} | null}
 */
export const mountBoard = (root) => {
  markWideTables(root);
  const data = root.querySelector("#board-data")?.textContent;
  if (!data) return null;
  const panel = new Panel(root, JSON.parse(data));
  return { replay: (start, moves) => panel.act(() => panel.replay(start, moves)) };
};
