// The engine's CSV, as a table to read.
import { make } from "./dom.ts";

const MOST_ROWS = 500;
const MOST_COLUMNS = 60;

const HEADINGS: Record<string, string> = {
  winner: "Winner",
  openings: "Winning first moves",
  length: "Length",
  nim: "Nim value",
  lead: "Lead",
  totals: "Totals",
  period: "Period",
  preperiod: "Period holds from",
  error: "Why there is no answer",
  first: "First player wins",
  second: "Second player wins",
  draw: "Draws",
  sum: "Sum",
  min: "Least",
  max: "Greatest",
};

/** The header and at most `most` rows, and whether that is all. */
function parse(csv: string, most: number) {
  const rows: string[][] = [[]];
  for (const [, quoted, plain, end] of csv.matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))(,|\n)/g)) {
    if (rows.length > most + 1) return { header: rows[0], rows: rows.slice(1, -1), isAll: false };
    rows.at(-1)!.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "\n") rows.push([]);
  }
  return { header: rows[0], rows: rows.slice(1, -1), isAll: true };
}

const column = (text: Node | string) => make("th", { scope: "col" }, text);
const aside = (text: string) => make("p", { className: "aside" }, text);

function table(header: HTMLElement[], rows: HTMLElement[], className = "") {
  const head = make("thead", {}, make("tr", {}, ...header));
  const box = { className: "sheet", role: "region", ariaLabel: "The table", tabIndex: 0 };
  return make("div", box, make("table", { className }, head, make("tbody", {}, ...rows)));
}

/** The first `ranged` columns bear the game's own names. */
export function list(csv: string, ranged: number, isWorst: boolean): HTMLElement[] {
  const { header, rows, isAll } = parse(csv, MOST_ROWS);
  if (rows.length === 0) return [];
  const headings = isWorst ? { ...HEADINGS, openings: "Worst first moves" } : HEADINGS;
  const shown = [...header.keys()].filter((i) => header[i] !== "error" || rows.some((r) => r[i]));
  const name = (i: number) =>
    i < ranged ? make("var", {}, header[i]) : (headings[header[i]] ?? header[i]);
  const line = (row: string[]) =>
    make(
      "tr",
      { className: row[header.lastIndexOf("winner")] === "second" ? "second" : "" },
      ...shown.map((i) => make("td", {}, row[i] || (ranged ? "" : "none"))),
    );
  return [
    table(shown.map(name).map(column), rows.map(line)),
    ...(isAll ? [] : [aside(`These are the first ${MOST_ROWS} rows. The download has the rest.`)]),
  ];
}

/** The winners, by the first two columns. Nothing if they are too many. */
export function grid(csv: string): HTMLElement[] | undefined {
  const { header, rows, isAll } = parse(csv, MOST_COLUMNS ** 2);
  const values = (i: number) =>
    [...new Set(rows.map((row) => row[i]))].sort((a, b) =>
      a.localeCompare(b, "en", { numeric: true }),
    );
  const [down, across] = [values(0), values(1)];
  if (!isAll || rows.length === 0 || across.length > MOST_COLUMNS) return undefined;
  const at = header.lastIndexOf("winner");
  const winners = new Map(rows.map((row) => [`${row[0]} ${row[1]}`, row[at]]));
  const cell = (winner = "") =>
    make("td", { className: winner }, { first: "F", second: "S", draw: "D" }[winner] ?? "");
  const line = (a: string) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, a),
      ...across.map((b) => cell(winners.get(`${a} ${b}`))),
    );
  return [
    table([`${header[0]} \\ ${header[1]}`, ...across].map(column), down.map(line), "winners"),
    aside("F: the first player wins. S: the second player wins. D: a draw."),
  ];
}
