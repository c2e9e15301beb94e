// The engine, under Node, gives the same bytes as the program, and survives what it cannot answer.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";

import { Engine } from "../src/engine";
import { EXTENSIONS } from "../src/protocol";
import type { Format, Kind, Problem, Progress, Request, Results } from "../src/protocol";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROVE = process.env.PROVE ?? join(ROOT, "target/debug/prove");
const FORMATS = Object.keys(EXTENSIONS) as Format[];
const DEFAULT = "proofs/no-repeats/rules.game";

const module = await WebAssembly.compile(readFileSync(join(ROOT, "target/site-engine.wasm")));
let engine = new Engine(module);

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

function prove(...args: string[]) {
  const run = spawnSync(PROVE, args, { cwd: ROOT, encoding: "utf8", maxBuffer: 1e9 });
  if (run.error) throw run.error;
  return run;
}

async function result<K extends Kind>(request: Request<K>): Promise<Results[K]> {
  const answer = await engine.ask(request);
  if ("error" in answer) assert.fail(answer.error.text);
  return answer;
}

async function problem<K extends Kind>(request: Request<K>): Promise<Problem> {
  const answer = await engine.ask(request);
  assert.ok("error" in answer, "there should be no result");
  return answer.error;
}

/** Either both write the same text and as many notes, or both give the same reason not to. */
async function same(request: Request<"write">, args: string[]) {
  const [answer, run] = [await engine.ask(request), prove(...args, "--emit", request.format)];
  const what = `${args.join(" ")} as ${request.format}`;
  if ("error" in answer) {
    assert.equal(run.status, answer.error.kind === "noAnswer" ? 3 : 2, answer.error.text);
    assert.ok(run.stderr.includes(answer.error.message), `${what}: ${answer.error.text}`);
  } else {
    assert.equal(run.status, 0, what);
    assert.ok(answer.text === run.stdout, `${what} differs`);
    assert.equal(answer.notes.length, run.stderr.match(/^note:/gm)?.length ?? 0, what);
  }
}

async function stillWorks() {
  const rules = "pile n = 21\nmove take k in 1..3: n -= k";
  assert.match((await result({ kind: "write", rules, format: "json" })).text, /"opening":"take 1"/);
}

const gallery = readdirSync(join(ROOT, "proofs")).filter((name) => !name.includes("."));

for (const [index, name] of gallery.entries()) {
  test(`the gallery's ${name} is written alike`, async () => {
    // The program solves again for each format, so the games share out most of them.
    const others = FORMATS.filter((_, place) => place % 6 === index % 6);
    const file = `proofs/${name}/rules.game`;
    for (const format of new Set<Format>(["html", ...others])) {
      await same({ kind: "write", rules: read(file), format }, [file]);
    }
  });
}

test("the formats and their extensions are the program's", async () => {
  const names = /possible values: (text.*)\]/.exec(prove("--emit", "none").stderr)?.[1];
  assert.deepEqual(names?.split(", "), FORMATS);
  const folder = mkdtempSync(join(tmpdir(), "parity-"));
  for (const format of FORMATS.filter((it) => it !== "json")) {
    const file = join(folder, `proof.${EXTENSIONS[format]}`);
    prove(DEFAULT, "-o", file);
    const { text } = await result({ kind: "write", rules: read(DEFAULT), format });
    assert.ok(text === readFileSync(file, "utf8"), `${format} differs`);
  }
  rmSync(folder, { recursive: true });
});

test("settings, methods and options mean what the flags do", async () => {
  const rules = read(DEFAULT);
  const small = { kind: "write", rules, settings: [{ name: "n", value: "30" }] } as const;
  const cases: [Partial<Request<"write">>, ...string[]][] = [
    [{ format: "text" }],
    [{ format: "text", method: "finite" }, "--method", "finite"],
    [{ format: "text", forAll: ["K"] }, "--for-all", "K"],
    [{ format: "dot", options: { fullGraph: true } }, "--graph", "full"],
    [{ format: "latex", options: { bodyOnly: true } }, "--body-only"],
    [
      { format: "markdown", method: "finite", options: { allCases: true } },
      "--method=finite",
      "--all-cases",
    ],
  ];
  for (const [more, ...flags] of cases) {
    const request = { ...small, settings: [...small.settings], format: "text" as const, ...more };
    await same(request, [DEFAULT, "--n", "30", ...flags]);
  }
});

test("a shorthand has its start written in", async () => {
  const cases: [Omit<Request<"shorthand">, "kind">, string][] = [
    [{ take: "1..5", noRepeat: true, start: "10^30" }, "--take 1..5 --no-repeat --n 10^30"],
    [{ take: "1,3,4", misere: true, start: " " }, "--take 1,3,4 --misere"],
    [{ take: "1..2", heaps: true, start: "3,4" }, "--take 1..2 --heaps 3,4"],
    [{ octal: "0.77", start: "11" }, "--octal 0.77 --heaps 11"],
  ];
  for (const [form, flags] of cases) {
    const { rules } = await result({ kind: "shorthand", ...form });
    assert.equal(rules, prove(...flags.split(" "), "--emit", "rules").stdout);
  }
  const error = await problem({ kind: "shorthand", take: "1..3", start: "7 + x" });
  assert.deepEqual([error.origin, error.span], ["start", { from: 4, to: 5 }]);
});

test("tables are alike", async () => {
  const over = [
    { name: "K", value: "2..6" },
    { name: "n", value: "0..40" },
  ];
  const where = "winner == second";
  const cases: [Partial<Request<"table">>, ...string[]][] = [
    [{}],
    [{ style: "csv", length: true }, "--format=csv", "--length"],
    [{ style: "jsonl", worstOpening: true }, "--format=jsonl", "--worst-opening"],
    [{ count: true }, "--count"],
    [
      { where, sum: "n", min: "n + K", max: "2 * n" },
      `--where=${where}`,
      "--sum=n",
      "--min=n + K",
      "--max=2 * n",
    ],
  ];
  for (const [more, ...flags] of cases) {
    const table = await result({ kind: "table", rules: read(DEFAULT), over, ...more });
    const run = prove("table", DEFAULT, "--over=K=2..6", "--over=n=0..40", ...flags);
    assert.deepEqual([table.text, table.isWhole, table.problem], [run.stdout, true, null]);
  }
});

test("strategies are judged alike", async () => {
  const game = "tests/cases/games/ibero2000.game";
  const judge = async (name: string, format: Format) => {
    const file = `tests/cases/strategies/${name}.strategy`;
    const answer = await result({ kind: "judge", rules: read(game), strategy: read(file), format });
    return [answer, prove("check", file, "--game", game, "--emit", format).stdout] as const;
  };
  const [holds, proof] = await judge("four-kinds", "markdown");
  assert.equal(holds.verdict === "holds" && holds.text, proof);
  const [fails, report] = await judge("three-kinds", "text");
  assert.ok(fails.verdict === "fails");
  assert.deepEqual([fails.report, fails.start, fails.play.length], [report, ["2000"], 4]);
});

test("a certificate is accepted, and a forged one is not", async () => {
  const file = "proofs/kayles/certificate.json";
  const certificate = read(file);
  assert.equal((await result({ kind: "check", certificate })).text, prove("check", file).stdout);
  const other = await problem({ kind: "check", certificate, rules: read(DEFAULT) });
  assert.equal(other.kind, "rejected");
  assert.ok(prove("check", file, "--game", DEFAULT).stderr.includes(other.message));

  const input = certificate.replace("0 1 2 3 1", "0 1 2 3 2");
  const forged = await problem({ kind: "check", certificate: input });
  const run = spawnSync(PROVE, ["check", "-"], { input, encoding: "utf8" });
  assert.deepEqual([forged.kind, `rejected: ${forged.text}\n`], ["rejected", run.stderr]);
});

test("rules are read back, and an open param keeps its name", async () => {
  const rules = 'players "<b>", "B"\nparam K\nparam L = 2\npile n\nmove take k in L..K: n -= k';
  const { words, ...rest } = await result({ kind: "read", rules });
  assert.match(words, /^<p>&lt;b&gt; and B .*<var>K<\/var>/);
  const params = [
    { name: "K", value: null },
    { name: "L", value: "2" },
  ];
  assert.deepEqual(rest, {
    title: null,
    params,
    piles: [{ name: "n", start: null }],
    hasStart: false,
  });
});

test("an open number of piles is not told as a particular number", async () => {
  const rules = "param K\npile h[1..K]\nmove take i in 1..K: h[i] -= 1";
  assert.equal((await result({ kind: "read", rules })).words, `<pre><code>${rules}</code></pre>\n`);
});

test("an error is marked in UTF-16", async () => {
  const rules = 'game "é 🎲 \ud800"\npile n = 3\nmove take: wrong -= 1';
  const { origin, span } = await problem({ kind: "read", rules });
  assert.deepEqual([origin, rules.slice(span?.from, span?.to)], ["rules", "wrong"]);
});

test("progress is reported", async () => {
  const reports: Progress[] = [];
  const request = { kind: "write", rules: read(DEFAULT), format: "text" } as const;
  await new Engine(module).ask(request, (progress) => reports.push(progress));
  assert.match(reports[0]?.stage ?? "", /\w/);
});

test("a limit is an answer, with its remedy", async () => {
  const search = { method: "finite", limits: { positions: 100 } } as const;
  const error = await problem({ kind: "write", rules: read(DEFAULT), format: "text", ...search });
  assert.deepEqual([error.kind, error.remedy], ["noAnswer", "positions"]);
  assert.doesNotMatch(error.text, /--/);
  await stillWorks();
});

test("the deepest rules that the program reads are solved, and deeper ones are refused", async () => {
  const nested = (depth: number) =>
    `pile n = 9\nmove take: n -= ${"max(1, ".repeat(depth)}n % 3${")".repeat(depth)}`;
  await result({ kind: "write", rules: nested(190), format: "html" });
  assert.match((await problem({ kind: "read", rules: nested(50_000) })).message, /200 levels deep/);
  await stillWorks();
});

test("running out of memory is an answer", async () => {
  // 64 megabytes, as on a device that has little. V8 aborts if an instance that is already larger
  // tries to grow, so the engine is replaced.
  setFlagsFromString("--wasm-max-mem-pages=1000");
  engine = new Engine(module);
  const rules = "pile n = 10^9000\nmove take: n -= 1";
  const error = await problem({ kind: "write", rules, format: "text", method: "finite" });
  assert.deepEqual(
    [error.kind, error.message],
    ["noAnswer", "the browser has no more memory for this"],
  );
  await stillWorks();
});
