// Calls the WebAssembly module. It needs nothing of a browser, so that tests can run it under Node.

import type { Answer, Kind, Problem, Progress, Request } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  /** Makes room for a request of this many bytes, and gives its address. */
  reserve(length: number): number;
  /** Answers that request, by a call of `answer`. */
  run(): void;
}

/** The least time between two reports of progress, in milliseconds. */
const PAUSE = 100;

/** The memory of an instance never shrinks, so one that has grown past this is let go. */
const MOST_KEPT_BYTES = 600e6;

export class Engine {
  private instance: Exports | undefined;
  private answer = "";
  private panic = "";
  private onProgress: ((progress: Progress) => void) | undefined;
  private reported = 0;

  constructor(private readonly module: WebAssembly.Module) {}

  /** Never fails: a trap is an answer too, and the next request gets a new instance. */
  async ask<K extends Kind>(
    request: Request<K>,
    onProgress?: (progress: Progress) => void,
  ): Promise<Answer<K>> {
    try {
      const instance = (this.instance ??= await this.instantiate());
      [this.panic, this.onProgress, this.reported] = ["", onProgress, -Infinity];
      const json = JSON.stringify(request, (_, value: unknown) => sendable(value));
      const bytes = new TextEncoder().encode(json);
      const address = instance.reserve(bytes.length);
      this.bytes(address, bytes.length).set(bytes);
      instance.run();
      if (instance.memory.buffer.byteLength > MOST_KEPT_BYTES) this.instance = undefined;
      return JSON.parse(this.answer) as Answer<K>;
    } catch (thrown) {
      this.instance = undefined;
      return { error: breakdown(thrown, this.panic) };
    } finally {
      this.answer = "";
    }
  }

  private async instantiate(): Promise<Exports> {
    const host = {
      answer: (address: number, length: number) => {
        this.answer = this.text(address, length);
      },
      panicked: (address: number, length: number) => {
        this.panic = this.text(address, length);
      },
      progress: (address: number, length: number, count: number) => {
        const now = performance.now();
        if (length === 0 || now - this.reported < PAUSE) return;
        this.reported = now;
        this.onProgress?.({ stage: this.text(address, length), count: count < 0 ? null : count });
      },
    };
    const { exports } = await WebAssembly.instantiate(this.module, { host });
    return exports as unknown as Exports;
  }

  private bytes(address: number, length: number): Uint8Array {
    if (!this.instance) throw new Error("there is no instance");
    // An address past 2 GB arrives as a negative number.
    return new Uint8Array(this.instance.memory.buffer, address >>> 0, length >>> 0);
  }

  private text(address: number, length: number): string {
    return new TextDecoder().decode(this.bytes(address, length));
  }
}

/** Rust's strings cannot hold half of a surrogate pair. */
function sendable(value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

export function problem(kind: Problem["kind"], message: string, help?: string): Problem {
  return { kind, message, help: help ?? null, text: help ? `${message}\nhelp: ${help}` : message };
}

function breakdown(thrown: unknown, panic: string): Problem {
  const said = panic || String(thrown);
  const help = "try a smaller game, or the program `prove`";
  // Safe Rust leaves its memory only by overflowing the stack that it keeps there.
  if (!panic && /call stack|too much recursion|out of bounds/i.test(said)) {
    return problem("noAnswer", "the work is nested too deeply for this browser", help);
  }
  // Rust does not panic when memory is refused: it only traps.
  const isRefused = !panic && /unreachable/i.test(said);
  if (isRefused || /out of memory|allocat|capacity overflow|string length/i.test(said)) {
    return problem("noAnswer", "the browser has no more memory for this", help);
  }
  return problem("crashed", `the solver broke down: ${said}`, "this is a bug in `prove`");
}
