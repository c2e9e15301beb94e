// What a visitor has to fetch.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { built } from "../tools/server.ts";

test("the whole site is under 3 MB compressed", (t) => {
  const sizes = readdirSync(built).map((name) => gzipSync(readFileSync(join(built, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  t.diagnostic(`${total} bytes`);
  assert(total < 3e6, `${total} bytes`);
});
