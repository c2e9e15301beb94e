// Bundles the site into target/site, around the engine that scripts/site has compiled.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { gallery, reference, repository } from "./content.ts";

const site = join(repository, "site");
const outdir = join(repository, "target/site");

rmSync(outdir, { recursive: true, force: true });
const common = { absWorkingDir: site, outdir, bundle: true, minify: true, target: "es2022" };
await build({ ...common, entryPoints: ["src/worker.ts"] });
const { metafile } = await build({
  ...common,
  entryPoints: { main: "src/main.ts", site: "styles/site.css" },
  splitting: true,
  metafile: true,
  format: "esm",
  define: { GALLERY: JSON.stringify(gallery()) },
});
copyFileSync(join(site, "index.html"), join(outdir, "index.html"));
copyFileSync(join(repository, "target/site-engine.wasm"), join(outdir, "engine.wasm"));
writeFileSync(join(outdir, "language.html"), reference());

// The licences of the bundled packages ask that their notices go with every copy.
const packages = Object.keys(metafile.inputs).flatMap(
  (input) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
);
const notices = ["..", ...new Set(packages)].map((folder) => {
  const file = readdirSync(join(site, folder)).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence`);
  const name = folder === ".." ? "prove" : folder.replace("node_modules/", "");
  return `${name}\n\n${readFileSync(join(site, folder, file), "utf8")}`;
});
writeFileSync(join(outdir, "licences.txt"), notices.join("\n\n"));
