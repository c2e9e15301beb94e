// What the browser remembers. Where it refuses to, values last as long as the page.

// The tab's own storage is read first, so that two tabs can hold different games.
const AREAS = ["sessionStorage", "localStorage"] as const;
const unsaved = new Map<string, string>();

export function load(key: string, areas: readonly (typeof AREAS)[number][] = AREAS): unknown {
  for (const area of areas) {
    try {
      const json = unsaved.get(area + key) ?? window[area].getItem(`prove:${key}`);
      if (json !== null) return JSON.parse(json);
    } catch {
      // Storage is forbidden, or holds something else.
    }
  }
  return undefined;
}

export function save(key: string, value: unknown) {
  const json = JSON.stringify(value);
  for (const area of AREAS) {
    try {
      window[area].setItem(`prove:${key}`, json);
      unsaved.delete(area + key);
    } catch {
      unsaved.set(area + key, json);
    }
  }
}
