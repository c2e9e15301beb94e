// The rules that the visitor has typed. Opening other rules begins a new draft, so none is lost.
import { load, save } from "./storage.ts";

export interface Draft {
  /** When it was begun, in milliseconds. */
  id: number;
  text: string;
}

const KEPT = 30;

const isDraft = (value: Partial<Draft> | null): value is Draft =>
  typeof value?.id === "number" && typeof value.text === "string";

/** Those of every tab, the latest first. */
export function drafts(): Draft[] {
  const stored = load("drafts", ["localStorage"]);
  return Array.isArray(stored) ? stored.filter(isDraft) : [];
}

export function keep(draft: Draft) {
  save("drafts", [draft, ...drafts().filter(({ id }) => id !== draft.id)].slice(0, KEPT));
}
