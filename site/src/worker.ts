// The engine on a thread of its own. The client sends one task at a time.

import { Engine } from "./engine";
import type { Answer, Progress, Request } from "./protocol";

export interface Task {
  module: WebAssembly.Module;
  request: Request;
}

export type Report = { progress: Progress } | { answer: Answer };

let engine: Engine | undefined;

function report(message: Report): void {
  self.postMessage(message);
}

self.onmessage = async ({ data }: MessageEvent<Task>) => {
  engine ??= new Engine(data.module);
  const answer = await engine.ask(data.request, (progress) => {
    report({ progress });
  });
  report({ answer });
};
