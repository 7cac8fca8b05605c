// The library, as the page itself uses it. Only what takes no time is called here; the rest is a `Task`.

import init from "../generated/nqueens.js";
import packed from "../generated/nqueens.wasm.gz";

export type * from "../generated/nqueens.js";
export { attackedSquares, attacksOn, queenOutline, readBoard } from "../generated/nqueens.js";

// It is compiled once, and each worker gets it.
export let compiled: WebAssembly.Module;

export async function loadLibrary(): Promise<void> {
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  compiled = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  await init({ module_or_path: compiled });
}
