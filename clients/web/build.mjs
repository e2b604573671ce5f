// Bundles the page into the Python package, or with --tests the unit tests for node's runner.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { unzipSync, zipSync } from "fflate";
import { writeIcons } from "./icons.mjs";
import { writePages } from "./pages.mjs";
import { writeTexts } from "./texts.mjs";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

const BUNDLED = [
  "preact",
  "@msgpack/msgpack",
  "uqr",
  "libsodium-wrappers-sumo",
  "@fontsource-variable/nunito",
  "@fontsource/caveat",
];
/** Its package has no licence file. Each wheel beside it holds its own. */
const PYODIDE = `pyodide

Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/), and its source is at
https://github.com/pyodide/pyodide. It holds Python, under the PSF License (https://docs.python.org/3/license.html).
`;
/** The engine's worker, and the script of each program that has one, under that program's name. */
const WORKERS = { worker: "src/engine/worker.ts", peers: "src/peers/worker.ts" };

/** Under endings that every file server knows, and with no list of packages that could be fetched elsewhere. */
function writePyodide(folder) {
  const read = (name) => readFileSync(`node_modules/pyodide/${name}`);
  const { info } = JSON.parse(read("pyodide-lock.json"));
  const lock = JSON.stringify({ info, packages: {}, version: JSON.parse(read("package.json")).version });
  const lockFile = `${folder}/pyodide-lock.json`;
  const libraryFile = `${folder}/python_stdlib.bin`;
  if ([lockFile, libraryFile].every(existsSync) && readFileSync(lockFile, "utf8") === lock) return;
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) if (!name.endsWith(".whl")) rmSync(`${folder}/${name}`);
  writeFileSync(`${folder}/pyodide.js`, read("pyodide.mjs"));
  writeFileSync(`${folder}/pyodide.asm.js`, read("pyodide.asm.mjs"));
  writeFileSync(`${folder}/pyodide.wasm.bin`, gzipSync(read("pyodide.asm.wasm")));
  // Compressed as a whole, it is a tenth smaller than file by file.
  const library = zipSync(unzipSync(read("python_stdlib.zip")), { level: 0, mtime: "2000-01-01T00:00" });
  writeFileSync(libraryFile, gzipSync(library));
  writeFileSync(lockFile, lock);
}

if (process.argv.includes("--tests")) {
  const outdir = "dist/tests";
  rmSync(outdir, { recursive: true, force: true });
  await build({
    entryPoints: readdirSync("test").map((name) => `test/${name}`),
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    platform: "node",
    format: "esm",
  });
} else {
  const outdir = "../spieltisch_clients/static";
  const shipped = {
    bundle: true,
    minify: true,
    target: ["es2021", "chrome100", "firefox110", "safari16"],
    legalComments: "none",
  };
  const page = { ...shipped, outdir, loader: { ".woff2": "file" }, assetNames: "[name]" };
  rmSync(`${outdir}/chunks`, { recursive: true, force: true });
  await build({
    ...page,
    entryPoints: { app: "src/main.tsx" },
    format: "esm",
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
  });
  await build({
    ...page,
    entryPoints: {
      offline: "src/offline/main.tsx",
      peers: "src/peers/main.tsx",
      "service-worker": "src/service/main.ts",
    },
  });
  await build({ ...shipped, entryPoints: WORKERS, outdir: `${outdir}/workers`, format: "esm" });
  writePyodide(`${outdir}/runtime`);
  cpSync("public", outdir, { recursive: true });
  writePages(outdir);
  await writeIcons(outdir);
  await writeTexts(`${outdir}/text`);
  const licence = (name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`;
  writeFileSync(`${outdir}/licences.txt`, [...BUNDLED.map(licence), PYODIDE].join("\n\n"));
}
