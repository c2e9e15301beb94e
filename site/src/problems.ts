// The engine's problems, in sentences.
import { button, make, reveal, sentence, type Content } from "./dom.ts";
import type { Field } from "./field.ts";
import type { Answer, Kind, Problem, Results } from "./protocol.ts";

export class Failure extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export function unwrap<K extends Kind>(answer: Answer<K>): Results[K] {
  if ("error" in answer) throw new Failure(answer.error);
  return answer;
}

export function explain({ message, help }: Problem): Content[] {
  return [sentence(message), " ", help ? sentence(help) : "", " "];
}

/** Marks a problem in its field, and returns a button that leads there. */
export function locate(problem: Problem, field: Field): Content {
  field.mark(problem);
  const { span } = problem;
  if (!span) return "";
  const line = field.text.slice(0, span.from).split("\n").length;
  const go = button(`Line ${line}`, () => {
    reveal(field.parent);
    field.goTo(span.from);
  });
  go.className = "link";
  return make("span", {}, go, ": ");
}

/** Names the box of the table's form that a problem is in. */
export function source({ origin }: Problem): string {
  if (origin?.startsWith("the range of ")) return `In ${origin}: `;
  if (origin === "where") return "In the condition: ";
  return origin === "sum" || origin === "min" || origin === "max" ? "In the quantity: " : "";
}
