// Whole tasks, as a visitor does them, in Chromium and in Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import axe from "axe-core";
import type { Browser, Page } from "puppeteer-core";
import { toFragment } from "../src/link.ts";
import { repository } from "../tools/content.ts";
import { serve } from "../tools/server.ts";
import { BROWSERS, find, launch, Visitor } from "./browser.ts";

const PROVE = process.env.PROVE ?? join(repository, "target/debug/prove");
const prove = (...args: string[]) => execFileSync(PROVE, args, { encoding: "utf8" });
const stored = (path: string) => readFileSync(join(repository, "proofs", path), "utf8");
const link = (rules: string) => toFragment({ rules, forAll: [] });

const RULES = "#rules .cm-content";
const STRATEGY = "#strategy .cm-content";
const THEOREM = ".theorem";
const DEFAULT = /n ≡ 0 or 7 \(mod 13\)/;
const ONE_OR_TWO = 'game "Mine"\npile n = 4\nmove take k in 1..2: n -= k';
/** Its start takes billions of steps to solve. */
const SLOW = "pile n = 900000\nmove take k in 1..n if is_prime(k * k + n): n -= k";

async function assertAccessible(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = (await page.evaluate("axe.run({ preload: false })")) as axe.AxeResults;
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map((n) => n.html).join(" ")}`);
  assert.deepEqual(found, []);
}

for (const name of ["chrome", "firefox"] as const) {
  const skip = !process.env.CI && !find(BROWSERS[name]) && "it is not installed";
  describe(BROWSERS[name][0], { skip }, () => {
    let browser: Browser;
    let site: Awaited<ReturnType<typeof serve>>;
    before(async () => ([browser, site] = await Promise.all([launch(name), serve(0, "/a/club/")])));
    after(async () => {
      site.close();
      await browser.close();
    });

    interface Setting {
      fragment?: string;
      width?: number;
      /** A file that the host does not have. */
      missing?: string;
      prepare?: (page: Page) => Promise<unknown>;
    }

    /** Each task is a first visit. None may throw in the page, or ask another host for anything. */
    function task(
      title: string,
      setting: Setting,
      act: (v: Visitor, url: string) => Promise<void>,
    ) {
      test(title, async () => {
        const host = setting.missing ? await serve(0, "/a/club/", setting.missing) : site;
        const context = await browser.createBrowserContext();
        try {
          const page = await context.newPage();
          const faults: string[] = [];
          page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120) * 1000);
          page.on("pageerror", (error) => faults.push(String(error)));
          page.on("console", (m) => /Security.Policy/i.test(m.text()) && faults.push(m.text()));
          page.on("request", (request) => {
            const url = request.url();
            if (!url.startsWith(host.url) && !url.startsWith("data:")) faults.push(url);
          });
          await page.setViewport({ width: setting.width ?? 1280, height: 844 });
          await setting.prepare?.(page);
          await page.goto(host.url + (setting.fragment ?? ""));
          await act(new Visitor(page), host.url);
          assert.deepEqual(faults, []);
        } finally {
          await context.close();
          if (host !== site) host.close();
        }
      });
    }

    task("opens on a proof, and downloads what the program writes", {}, async (v) => {
      await v.sees(THEOREM, DEFAULT);
      await v.sees("#words", /take 1 to 5 stones, but not the amount/);
      for (const [label, format, name] of [
        ["Web page", "html", "no-repeats.html"],
        ["Certificate", "certificate", "no-repeats.json"],
        ["Lean", "lean", "no-repeats.lean"],
      ]) {
        await v.chooses(".downloads select", label);
        assert.deepEqual(await v.downloads("Download"), { name, text: prove("--emit", format) });
      }
      await v.presses("How to write rules");
      await v.sees("#reference", /Each statement takes one line/);
      const dead = await v.page.$$eval("a[href^='#']", (links) =>
        links.map((a) => a.hash).filter((hash) => !document.querySelector(hash)),
      );
      assert.deepEqual(dead, []);
      await v.presses("scores", "#reference");
      assert.equal(await v.page.evaluate(() => location.hash), "");
      await assertAccessible(v.page);
    });

    task("proves a theorem for every K", {}, async (v) => {
      await v.sees(RULES, /param K/);
      await v.presses("for every K");
      await v.sees(THEOREM, /K is even/);
    });

    task("marks an error in place, and a proof as out of date", {}, async (v) => {
      await v.sees(THEOREM, DEFAULT);
      await v.types(RULES, 'game "😀"\npile n = 9\nmove take k in 1..2: m -= k');
      await v.sees("#rules-problem", /Line 3.*\bm\b/);
      await v.sees(".cm-lintRange-error", /^m$/);
      await v.sees(".stale", /Out of date/);
      await v.types(RULES, ONE_OR_TWO);
      await v.chord("Enter");
      await v.sees(THEOREM, /n ≡ 0 \(mod 3\)/);
      await v.sees("#words", /1 or 2 stones/);
      assert.equal(await v.page.$(".stale:not([hidden]), .cm-lintRange-error"), null);
      await v.page.keyboard.press("Tab");
      assert.equal(await v.page.evaluate(() => document.activeElement?.id), "prove");
    });

    task("writes rules from the form, and never loses typed ones", {}, async (v) => {
      await v.types(RULES, ONE_OR_TWO);
      await v.presses("Describe a simple game");
      await v.types("[name=take]", "1..x");
      await v.presses("Write the rules");
      await v.sees("#form-problem", /\bx\b/);
      await v.types("[name=take]", "1..3");
      await v.presses("Whoever moves last loses");
      await v.presses("Write the rules");
      await v.sees(THEOREM, /n ≡ 1 \(mod 4\)/);
      await v.presses("Undo");
      await v.sees(RULES, /Mine/);
      await v.chooses("#games", "Bachet");
      await v.sees(THEOREM, /mod 11/);
      await v.page.focus(RULES);
      await v.chord("z");
      await v.sees(RULES, /Mine/);
      await v.page.reload();
      await v.sees(THEOREM, /mod 3/);
      await v.uploads(
        "#open-rules",
        "a.game",
        Buffer.from(`\uFEFF${stored("one-or-four/rules.game")}`, "utf16le"),
      );
      await v.sees(THEOREM, /0 or 2 \(mod 5\)/);
      await v.uploads("#open-rules", "b.game", Buffer.from('game "é"\npile n', "latin1"));
      await v.sees("#notice", /b.game was not opened. The text is not valid UTF-8/);
      await v.page.reload();
      await v.chooses("#games", "Mine");
      await v.sees(THEOREM, /mod 3/);
    });

    task("carries rules in a link, as text, and keeps the visitor's own", {}, async (v, url) => {
      await v.types(RULES, ONE_OR_TWO);
      await v.presses("Copy link");
      await v.sees("#notice", /holds the rules/);
      assert.equal(await v.page.$eval("#notice input", (i) => i.value), url + link(ONE_OR_TWO));

      const markup = "</script></title><img src=x id=planted><b id=planted>";
      const hostile = `game "${markup}"\nplayers "${markup}", "B"\npile n = 5\nmove take: n -= 1`;
      await v.page.evaluate((hash) => (location.hash = hash), link(hostile));
      await v.sees(".handout h1", /<img src=x/);
      await v.sees("#words", /<img src=x/);
      await v.sees("#notice", /kept in the menu/);
      assert.equal(await v.page.$("#planted"), null);

      await v.page.goto("about:blank");
      await v.page.goto(url + link(hostile).slice(0, -8));
      await v.sees("#notice", /link is damaged/);
      await v.sees(".handout h1", /^Mine$/);
    });

    task(
      "tabulates and searches over starts",
      { fragment: link(stored("one-or-four/rules.game")) },
      async (v) => {
        await v.presses("Table");
        await v.types("#ranges input", "4..x");
        await v.presses("Make the table");
        await v.sees("#table-panel .trouble", /In the range of n: Unknown name x/);
        await v.types("#ranges input", "4..6");
        await v.presses("Make the table");
        await v.sees(".sheet", /Winner/);
        const rows = (await v.rows()).map((row) => row.slice(0, 2).join(" "));
        assert.deepEqual(rows, ["4 first", "5 second", "6 first"]);
        const csv = prove("table", "one-or-four", "--over", "n=4..6", "--format", "csv");
        assert.equal((await v.downloads("Download as CSV")).text, csv);
        await assertAccessible(v.page);

        // AIME I 2024, problem 3, whose answer is 809.
        await v.types("#ranges input", "1..2024");
        await v.chooses("[name=show]", "How many");
        await v.presses("Make the table");
        await v.sees(".sheet tbody", /^\s*1215 809 0\s*$/);
        await v.types("[name=where]", "winner == second and n > 1000");
        await v.chooses("[name=show]", "The least");
        await v.presses("Make the table");
        await v.sees(".sheet tbody", /^\s*1002\s*$/);

        await v.chooses("#games", "Wythoff");
        await v.sees("#ranges", /Range of b/);
        await v.types("[name=where]", "");
        await v.chooses("[name=show]", "A grid");
        await v.presses("Make the table");
        await v.sees(".winners", /a \\ b/);
        const lost = (await v.rows()).slice(0, 4).map((row) => row.indexOf("S"));
        assert.deepEqual(lost, [2, 1, 5, 7]);
      },
    );

    task("proves one strategy, and beats another on the board", {}, async (v) => {
      await v.presses("Your strategy");
      await v.sees(STRATEGY, /safe if n % 13 == 7/);
      await v.presses("Check my strategy");
      await v.sees(".verdict", /The strategy holds/);
      await v.types(RULES, "pile n = 5\nmove take k in 1..2: n -= k");
      await v.types(STRATEGY, "claim first wins\nplay tke 1");
      await v.chord("Enter");
      await v.sees("#strategy .cm-lintRange-error", /^tke$/);
      await v.types(STRATEGY, "claim first wins\nplay take 1");
      await v.chord("Enter");
      await v.sees(".verdict", /The strategy fails/);
      await v.sees("#strategy-panel #history", /take 1.*take 1.*take 1.*take 2/);
      await v.presses("Back", "#board");
      await v.sees("#position", /\b2\b/);
      assert.equal((await v.page.$$("#board")).length, 1);
      await assertAccessible(v.page);

      await v.chooses("#games", "Lasker");
      await v.types(STRATEGY, "claim first wins\nvalue n");
      await v.chord("Enter");
      await v.sees("#strategy-panel .output:not(.out-of-date)", /The strategy fails/);
      assert.equal(await v.page.$("#board"), null);
    });

    task("accepts a certificate, but not a forged one or another game's", {}, async (v) => {
      const certificate = stored("bachet/certificate.json");
      await v.presses("Certificate", "#tabs");
      await v.uploads("#open-certificate", "good.json", certificate);
      await v.sees(".answer", /The certificate is right.*mod 11/);
      await v.presses("It must be for the rules above");
      await v.presses("Check the certificate");
      await v.sees(".answer", /rejected.*(another|different|other) (game|rules)/);
      await v.presses("It must be for the rules above");
      await v.types("[name=certificate]", "{");
      await v.presses("Check the certificate");
      await v.sees("#certificate-panel .trouble", /certificate/);
      await v.uploads("#open-certificate", "forged.json", certificate.replace("1..10", "1..11"));
      await v.sees(".answer", /rejected.*take 11/);
    });

    task("stops, drops a late answer, and names a limit", { fragment: link(SLOW) }, async (v) => {
      await v.sees(RULES, /is_prime/);
      await v.sees("#words", /is a prime/);
      await v.presses("Stop");
      await v.sees(".work", /Stopped/);
      await v.presses("Prove");
      await v.sees(".work", /Looking for a proof/);
      await v.chooses("#games", "Take a prime or a square");
      await v.sees(".handout", /With 50 stones the second player wins/);
      await v.presses("Options and limits");
      await v.types("[name=moves]", "10");
      await v.presses("Prove");
      await v.sees("#proof-panel .trouble", /No answer.*limit of 10 moves(?!.*--)/);
      await v.presses("Change this limit");
      await v.page.keyboard.type("000000");
      await v.presses("Prove");
      await v.sees(".handout", /second player wins/);
    });

    task("lets the visitor win on the board", { fragment: link(ONE_OR_TWO) }, async (v, url) => {
      await v.types("#setup input", "4\n");
      await v.presses("take 1", "#moves");
      await v.sees("#history li:nth-child(2)", /take/);
      const left = await v.page.$eval("#position strong", (e) => /\d/.exec(e.innerText)![0]);
      await v.presses(`take ${left}`, "#moves");
      await v.sees("#result", /you have won/);
      assert.equal(v.page.url(), url + link(ONE_OR_TWO));
    });

    task("fits a phone", { width: 390 }, async (v) => {
      const overflow = () => v.page.$eval("html", (html) => html.scrollWidth - html.clientWidth);
      await v.sees(THEOREM, DEFAULT);
      assert(await v.page.$eval(THEOREM, (e) => e.getBoundingClientRect().bottom < innerHeight));
      await v.presses("The rules");
      for (const fold of ["Describe a simple game", "How to write rules", "Options and limits"]) {
        await v.presses(fold);
        assert.equal(await overflow(), 0, fold);
      }
      await v.chooses("#games", "Kayles");
      await v.sees(".handout h1", /Kayles/);
      for (const tab of ["Table", "Your strategy", "Certificate", "Proof"]) {
        await v.presses(tab, "#tabs");
        assert.equal(await overflow(), 0, tab);
      }
    });

    const forbidStorage = (page: Page) =>
      page.evaluateOnNewDocument(`for (const area of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, area, { get() { throw new Error("forbidden"); } });`);
    task("works without storage", { prepare: forbidStorage }, async (v) => {
      await v.types(RULES, ONE_OR_TWO);
      await v.chooses("#games", "Bachet");
      await v.sees(THEOREM, /mod 11/);
      await v.chooses("#games", "Mine");
      await v.sees(THEOREM, /mod 3/);
    });

    task("says so if the engine does not load", { missing: "engine.wasm" }, async (v) => {
      await v.sees("#proof-panel .trouble", /could not be started.*Try again/);
    });

    // Firefox's BiDi cannot pretend to be dark, or a printer.
    if (name !== "chrome") return;
    const dark = (page: Page) =>
      page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    task("can be read in the dark, and prints only the proof", { prepare: dark }, async (v) => {
      await v.sees(THEOREM, DEFAULT);
      await assertAccessible(v.page);
      await v.page.emulateMediaType("print");
      const printed = await v.page.$eval("body", (body) => body.innerText);
      assert.match(printed, /^\s*No repeats\s+Two players[^]*The strategy/);
      assert.doesNotMatch(printed, /Download|Take back|Licences/);
    });
  });
}
