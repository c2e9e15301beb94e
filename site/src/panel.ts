// The lower half of a tab: work in progress, what went wrong, and the result.
import { Solver } from "./client.ts";
import { button, byId, make, sentence, type Content } from "./dom.ts";
import type { Field } from "./field.ts";
import { offer } from "./options.ts";
import { explain, Failure, locate, source, unwrap } from "./problems.ts";
import type { Kind, Note, Problem, Progress, Request, Results } from "./protocol.ts";

/** Throws a `Failure` for an error, and also once newer work has begun. */
export type Ask = <K extends Kind>(request: Request<K>) => Promise<Results[K]>;

export interface Result {
  /** One sentence, for a screen reader to announce. */
  summary: string;
  content: Content[];
  /** Called once, when the content is first in the document. */
  mount?: () => void;
}

export interface Subject {
  /** Everything that a result depends on. */
  inputs(): unknown;
  /** The texts in which a problem can be marked, by origin. */
  fields: Record<string, Field>;
  /** Works the result out afresh. */
  again(): void;
}

export class Panel {
  readonly #solver = new Solver();
  readonly #status = make("span", { role: "status" });
  readonly #progress = make("span", { className: "aside" });
  readonly #stop = button("Stop", () => this.#solver.stop());
  readonly #trouble = make("div", { className: "trouble", role: "alert" });
  readonly #stale = make("p", { className: "stale", hidden: true });
  readonly #output = make("div", { className: "output" });
  readonly #element: HTMLElement;
  #result?: Result & { inputs: string };
  #latest?: symbol;

  constructor(
    id: string,
    readonly subject: Subject,
  ) {
    const update = button("Bring it up to date", () => subject.again());
    this.#stale.append("Out of date: this answers what you had before. ", update);
    this.#stop.hidden = true;
    const work = make("p", { className: "work" }, this.#status, this.#stop, this.#progress);
    const stale = make("div", { role: "status" }, this.#stale);
    this.#element = byId(id);
    this.#element.append(
      make("div", { className: "band state" }, work, this.#trouble, stale),
      this.#output,
    );
  }

  get isHidden() {
    return this.#element.hidden;
  }

  /** Works the result out because the visitor asked, so it should appear where they can see it. */
  submit() {
    this.subject.again();
    const { top } = this.#output.getBoundingClientRect();
    if (top > innerHeight * 0.8) scrollBy(0, top - innerHeight / 2);
  }

  /** Replaces the result by that of `work`. If it fails, the old one goes too. */
  async show(doing: string, work: (ask: Ask) => Promise<Result>) {
    await this.run(doing, work, (result, inputs) => {
      this.#result = result && { ...result, inputs };
      this.#output.replaceChildren();
    });
  }

  /** Does some work, in place of any that is under way. */
  async run<T extends { summary: string }>(
    doing: string,
    work: (ask: Ask) => Promise<T>,
    settle?: (result: T | undefined, inputs: string) => void,
  ) {
    const [ticket, inputs] = [Symbol(), this.#inputs()];
    const isLatest = () => this.#latest === ticket;
    this.#latest = ticket;
    this.#solver.stop();
    this.#trouble.replaceChildren();
    this.#say(`${doing}…`, "busy");
    try {
      const result = await work(async (request) => {
        if (!isLatest()) throw new Error("superseded");
        return unwrap(await this.#solver.ask(request, (progress) => this.#advance(progress)));
      });
      if (!isLatest()) return;
      settle?.(result, inputs);
      this.#say(result.summary, "done");
    } catch (thrown) {
      if (!isLatest()) return;
      const problem: Problem =
        thrown instanceof Failure
          ? thrown.problem
          : { kind: "crashed", message: String(thrown), text: "" };
      const stopped = problem.kind === "stopped";
      this.#say(stopped ? "Stopped." : "", "idle");
      if (!stopped) {
        settle?.(undefined, inputs);
        const retry = settle ? () => this.subject.again() : () => void this.run(doing, work);
        this.#trouble.append(this.describe(problem, inputs === this.#inputs(), retry));
      }
    }
    this.refresh();
  }

  /** To be called when the inputs change, or another tab is chosen. */
  refresh() {
    const result = this.#result;
    const isStale = !!result && result.inputs !== this.#inputs();
    this.#stale.hidden = !isStale || !this.#stop.hidden;
    this.#output.classList.toggle("out-of-date", isStale);
    // A handout uses ids, so only that of the visible tab may be in the document.
    if (this.isHidden) return this.#output.replaceChildren();
    if (!result || this.#output.hasChildNodes()) return;
    this.#output.append(...result.content);
    result.mount?.();
    result.mount = undefined;
  }

  notes(notes: Note[]): HTMLElement[] {
    const again = () => this.subject.again();
    return notes.map(({ text, remedy }) =>
      make("p", { className: "remark" }, sentence(text), " ", offer(remedy, again)),
    );
  }

  describe(problem: Problem, isCurrent = false, retry = () => this.subject.again()) {
    const field = isCurrent ? this.subject.fields[problem.origin ?? ""] : undefined;
    const lead = { noAnswer: "No answer. ", rejected: "Rejected. " }[problem.kind as string];
    return make(
      "p",
      {},
      lead ? make("strong", {}, lead) : "",
      field ? locate(problem, field) : source(problem),
      ...explain(problem),
      problem.kind === "crashed" ? button("Try again", retry) : offer(problem.remedy, retry),
    );
  }

  #inputs() {
    return JSON.stringify(this.subject.inputs());
  }

  #say(text: string, state: "busy" | "done" | "idle") {
    const losesFocus = state !== "busy" && document.activeElement === this.#stop;
    this.#element.dataset.state = state;
    this.#status.textContent = text;
    this.#progress.textContent = "";
    this.#stop.hidden = state !== "busy";
    if (losesFocus) byId(this.#element.getAttribute("aria-labelledby")!).focus();
    if (state === "busy") this.refresh();
  }

  #advance({ stage, count }: Progress) {
    this.#progress.textContent = count ? `${stage}: ${count.toLocaleString("en")}` : stage;
  }
}

/** A result that opens with its summary. */
export function verdict(summary: string, ...content: Content[]): Result {
  const heading = make("h3", { className: "verdict" }, summary);
  return { summary, content: [make("div", { className: "band answer" }, heading, ...content)] };
}
