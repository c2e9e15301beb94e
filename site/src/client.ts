// The engine as the page sees it. `worker.js` and `engine.wasm` lie beside the page.

import { problem } from "./engine";
import type { Answer, Kind, Problem, Progress, Request } from "./protocol";
import type { Report, Task } from "./worker";

interface Job {
  request: Request;
  onProgress: ((progress: Progress) => void) | undefined;
  resolve(answer: Answer): void;
}

let compiled: Promise<WebAssembly.Module> | undefined;

/** The module, which every worker shares. After a failure it is fetched again. */
function compile(): Promise<WebAssembly.Module> {
  compiled ??= fetch("engine.wasm")
    .then(async (response) => {
      if (!response.ok) throw new Error(`engine.wasm: status ${String(response.status)}`);
      // Not every host knows the type, and streaming insists on it.
      return response.headers.get("Content-Type") === "application/wasm"
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer());
    })
    .catch((thrown: unknown) => {
      compiled = undefined;
      throw thrown;
    });
  return compiled;
}

/** Answers requests in the order in which they were made. */
export class Solver {
  private worker: Worker | undefined;
  /** The first is running. */
  private jobs: Job[] = [];

  /** Never fails: whatever goes wrong is an answer with an error. */
  ask<K extends Kind>(
    request: Request<K>,
    onProgress?: (progress: Progress) => void,
  ): Promise<Answer<K>> {
    return new Promise((resolve) => {
      this.jobs.push({ request, onProgress, resolve: resolve as Job["resolve"] });
      if (this.jobs.length === 1) void this.begin();
    });
  }

  /** Answers every open request with an error of the kind "stopped". With none, it does nothing. */
  stop(): void {
    if (this.jobs.length > 0)
      this.abandon(problem("stopped", "stopped before there was an answer"));
  }

  private async begin(): Promise<void> {
    const job = this.jobs[0];
    if (!job) return;
    try {
      const worker = (this.worker ??= this.spawn());
      const task: Task = { module: await compile(), request: job.request };
      if (this.jobs[0] === job) worker.postMessage(task);
    } catch (thrown) {
      if (this.jobs[0] === job) this.fail(String(thrown));
    }
  }

  private spawn(): Worker {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) {
        this.jobs[0]?.onProgress?.(data.progress);
      } else {
        this.jobs.shift()?.resolve(data.answer);
        void this.begin();
      }
    };
    worker.onerror = (event) => {
      if (worker === this.worker) this.fail(event.message || "worker.js did not load");
    };
    return worker;
  }

  private fail(why: string): void {
    const help = "check the connection, and try again";
    this.abandon(problem("crashed", `the solver could not be started: ${why}`, help));
  }

  private abandon(error: Problem): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const job of this.jobs.splice(0)) job.resolve({ error });
  }
}
