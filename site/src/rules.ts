// The game in the editor: its text, which params are left free, and what the engine makes of it.
import { Solver } from "./client.ts";
import { byId, make } from "./dom.ts";
import { keep } from "./drafts.ts";
import { Field } from "./field.ts";
import type { Shared } from "./link.ts";
import { explain, locate } from "./problems.ts";
import type { Results } from "./protocol.ts";

export type Reading = Results["read"];

export interface Listeners {
  onChange(): void;
  onRead(reading: Reading): void;
  onSubmit(): void;
}

/** Milliseconds after the last key. */
const PAUSE = 250;

export class Rules {
  readonly field: Field;
  readonly #reader = new Solver();
  #forAll: string[] = [];
  #draft?: number;
  #timer?: number;
  #isReading = false;

  constructor(readonly listeners: Listeners) {
    this.field = new Field(byId("rules"), "The rules", {
      onType: () => this.#typed(),
      onSubmit: () => listeners.onSubmit(),
    });
  }

  get game(): Shared {
    return { rules: this.field.text, forAll: this.#forAll };
  }

  set game({ rules, forAll }: Shared) {
    this.field.text = rules;
    this.#forAll = forAll;
    this.#draft = undefined;
    void this.read();
  }

  async read() {
    clearTimeout(this.#timer);
    const rules = this.field.text;
    // Even reading can be long, if a param is a huge sum. A newer text must not wait for it.
    if (this.#isReading) this.#reader.stop();
    this.#isReading = true;
    const answer = await this.#reader.ask({ kind: "read", rules });
    if ("error" in answer && answer.error.kind === "stopped") return;
    this.#isReading = false;
    if (rules !== this.field.text) return;

    const trouble = byId("rules-problem");
    byId("in-words").classList.toggle("unread", "error" in answer);
    if ("error" in answer) {
      const { error } = answer;
      // If the engine did not load, the proof's tab says so.
      if (error.kind === "crashed") return trouble.replaceChildren();
      return trouble.replaceChildren(make("p", {}, locate(error, this.field), ...explain(error)));
    }
    trouble.replaceChildren();
    this.field.mark();
    // The library has escaped every text in it.
    byId("words").innerHTML = answer.words;
    this.#offerForAll(answer);
    this.listeners.onRead(answer);
  }

  #typed() {
    keep({ id: (this.#draft ??= Date.now()), text: this.field.text });
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => void this.read(), PAUSE);
    this.listeners.onChange();
  }

  #offerForAll({ params }: Reading) {
    // Only a number can be left free, and one without a value already is.
    const names = params.filter(({ value }) => /^-?\d+$/.test(value ?? "")).map(({ name }) => name);
    const ticks = names.map((name) => {
      const box = make("input", { type: "checkbox", checked: this.#forAll.includes(name) });
      box.onchange = () => {
        const others = this.#forAll.filter((other) => other !== name);
        this.#forAll = box.checked ? [...others, name] : others;
        this.listeners.onChange();
        this.listeners.onSubmit();
      };
      const words = make("span", {}, "for every ", make("var", {}, name));
      return make("label", { className: "tick" }, box, words);
    });
    byId("for-all").replaceChildren(...ticks);
    if (this.#forAll.every((name) => names.includes(name))) return;
    this.#forAll = this.#forAll.filter((name) => names.includes(name));
    this.listeners.onChange();
  }
}
