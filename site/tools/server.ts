// Serves the built site on this computer alone, as a static host would.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { repository } from "./content.ts";

export const built = join(repository, "target/site");

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

/** Port 0 takes a free one. `missing` names a file to withhold. */
export async function serve(port: number, path = "/", missing?: string) {
  const server = createServer((request, response) => {
    const [asked] = (request.url ?? "").split("?");
    const name = asked.slice(path.length) || "index.html";
    const refuse = () => response.writeHead(404).end("Not found\n");
    if (!asked.startsWith(path) || !/^\w[\w.-]*$/.test(name) || name === missing) return refuse();
    const headers = { "Content-Type": TYPES[extname(name)] ?? "text/plain; charset=utf-8" };
    readFile(join(built, name)).then((body) => response.writeHead(200, headers).end(body), refuse);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    close: () => server.close().closeAllConnections(),
  };
}
