// Rules in the fragment of an address, which a browser never sends to the host.

export interface Shared {
  rules: string;
  forAll: string[];
}

const PREFIX = "#game=";

export function toFragment(shared: Shared): string {
  const bytes = new TextEncoder().encode(JSON.stringify(shared));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A link that was cut short is "broken", and never another game, since its JSON does not close. */
export function fromFragment(fragment: string): Shared | "broken" | undefined {
  if (!fragment.startsWith(PREFIX)) return undefined;
  try {
    const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return (
      asShared(JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes))) ?? "broken"
    );
  } catch {
    return "broken";
  }
}

export function asShared(value: unknown): Shared | undefined {
  const { rules, forAll } = (value ?? {}) as Record<string, unknown>;
  if (typeof rules !== "string" || !Array.isArray(forAll)) return undefined;
  return { rules, forAll: forAll.filter((name) => typeof name === "string") };
}
