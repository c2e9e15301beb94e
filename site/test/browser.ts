// A real browser on the built site, which is served under a sub-path.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import puppeteer, { type Browser, type ElementHandle, type Page } from "puppeteer-core";

export const BROWSERS = {
  chrome: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};

export function find(names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launch(browser: keyof typeof BROWSERS): Promise<Browser> {
  const executablePath = find(BROWSERS[browser]);
  assert(executablePath, `${BROWSERS[browser][0]} is not on the PATH`);
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  return puppeteer.launch({ browser, executablePath, args: browser === "chrome" ? args : [] });
}

/** The page, as a visitor works it. */
export class Visitor {
  constructor(readonly page: Page) {}

  /** Waits until a visible element has the text, and fails with what is there instead. */
  async sees(selector: string, pattern: RegExp) {
    try {
      await this.page.waitForFunction(
        (selector, source) =>
          [...document.querySelectorAll<HTMLElement>(selector)].some(
            (e) => e.checkVisibility() && new RegExp(source).test(e.innerText.replace(/\s+/g, " ")),
          ),
        { polling: 50 },
        selector,
        pattern.source,
      );
    } catch {
      const shown = await this.page.$eval("main", (main) => main.innerText.slice(0, 2500));
      assert.fail(`${selector} never showed ${pattern}. The page says:\n${shown}`);
    }
  }

  /** Clicks the visible button, label or summary that begins with these words. */
  async presses(words: string, within = "body") {
    const handle = await this.page.waitForFunction(
      (words, within) =>
        [
          ...document.querySelectorAll<HTMLElement>(`${within} :is(button, label, summary, a)`),
        ].find(
          (e) =>
            e.checkVisibility() && !e.matches(":disabled") && e.innerText.trim().startsWith(words),
        ),
      { polling: 50 },
      words,
      within,
    );
    const element = handle as ElementHandle<HTMLElement>;
    await element.evaluate((e) => e.scrollIntoView({ block: "center" }));
    await element.click();
  }

  async chord(key: "a" | "z" | "Enter") {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** Replaces the text of an input or editor, key by key. */
  async types(selector: string, text: string) {
    await this.page.waitForSelector(selector, { visible: true });
    await this.page.focus(selector);
    await this.chord("a");
    await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(text);
  }

  async uploads(button: string, name: string, content: string | Buffer) {
    const folder = mkdtempSync(join(tmpdir(), "prove-site-"));
    process.once("exit", () => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, name), content);
    const input = (await this.page.$(`${button} + input`)) as ElementHandle<HTMLInputElement>;
    await input.uploadFile(join(folder, name));
  }

  /** The file that a button saves. BiDi tells nothing of downloads, so it is caught at its link. */
  async downloads(words: string): Promise<{ name: string; text: string }> {
    const caught = await this.page.evaluateHandle(() => {
      const file: { name?: string; blob?: Blob } = {};
      URL.createObjectURL = (blob) => ((file.blob = blob as Blob), "blob:caught");
      HTMLAnchorElement.prototype.click = function () {
        file.name = this.download;
      };
      return file;
    });
    await this.presses(words);
    await this.page.waitForFunction((file) => file.name, { polling: 50 }, caught);
    return caught.evaluate(async (file) => ({ name: file.name!, text: await file.blob!.text() }));
  }

  async chooses(selector: string, label: string) {
    const value = await this.page.$$eval(
      `${selector} option`,
      (options, label) => options.find((option) => option.text.startsWith(label))?.value,
      label,
    );
    assert(value !== undefined, `${selector} does not offer ${label}`);
    await this.page.select(selector, value);
  }

  /** The cells of the table that is shown. */
  rows(): Promise<string[][]> {
    return this.page.$$eval(".sheet tbody tr", (rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.innerText)),
    );
  }
}
