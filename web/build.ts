// Builds dist/nqueens.html, with everything in it: the library as WebAssembly, the scripts and the styles.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";

const PLATFORM = "wasm32-unknown-unknown";
const PAGE = "dist/nqueens.html";

// Returns what the command prints.
function run(program: string, ...args: string[]): string {
  return execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

// Writes the library, and the functions that call it, to generated/.
function compileLibrary(): void {
  const target: string = JSON.parse(run("cargo", "metadata", "--format-version=1", "--no-deps")).target_directory;
  run("rustup", "target", "add", PLATFORM);
  run("cargo", "build", "--locked", "--package=nqueens-web", "--profile=web", `--target=${PLATFORM}`);
  const compiled = `${target}/${PLATFORM}/web/nqueens_web.wasm`;
  run("cargo", "run", "--locked", "--package=nqueens-bindgen", "--", compiled, "generated");
  writeFileSync("generated/nqueens.wasm.gz", gzipSync(readFileSync("generated/nqueens_bg.wasm"), { level: 9 }));
}

function bundle(entry: string): string {
  const options: BuildOptions = { bundle: true, minify: true, loader: { ".gz": "binary" } };
  const { outputFiles } = buildSync({ ...options, entryPoints: [entry], write: false });
  return outputFiles.map((file) => file.text).join("");
}

compileLibrary();
writeFileSync("generated/worker.txt", bundle("src/worker.ts"));
// The replacements are functions, since in a string a `$` would mean something.
const page = readFileSync("src/page.html", "utf8")
  .replace('<link rel="stylesheet" href="styles/all.css">', () => `<style>${bundle("src/styles/all.css")}</style>`)
  .replace('<script src="main.ts"></script>', () => `<script>${bundle("src/main.ts")}</script>`);
mkdirSync("dist", { recursive: true });
writeFileSync(PAGE, page);
console.log(`Open ${resolve(PAGE)} (${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB)`);
