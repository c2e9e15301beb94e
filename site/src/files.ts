// Files in and out. They go between the page and the visitor's own disk.
import { make } from "./dom.ts";
import { problem } from "./engine.ts";
import { Failure } from "./problems.ts";

export function saveFile(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function pickFile(button: HTMLElement, accept: string, use: (file: File) => unknown) {
  const input = make("input", { type: "file", accept, hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    // So that choosing the same file again is a change too.
    input.value = "";
    if (file) use(file);
  };
  button.after(input);
  button.onclick = () => input.click();
}

/** The browser heeds a byte-order mark, and puts U+FFFD for what it cannot decode. */
export async function readFile(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (typeof reader.result === "string" && !reader.result.includes("\uFFFD")) return reader.result;
  throw new Failure(
    reader.error
      ? problem("malformed", `the file cannot be read: ${reader.error.message}`)
      : problem("malformed", "the text is not valid UTF-8", "save the file as UTF-8"),
  );
}

export const titleOf = (rules: string) => /^\s*game\s+["“](.+?)["”]\s*(#|$)/m.exec(rules)?.[1];

/** A name for the files about a game. */
export function stem(rules: string): string {
  const words = titleOf(rules)
    ?.toLowerCase()
    .replaceAll("'", "")
    .match(/[\p{L}\p{N}]+/gu);
  return words?.join("-").slice(0, 60) ?? "proof";
}
