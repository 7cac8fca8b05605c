// Runs the library's long calls away from the page, one at a time. `Task` is the other end.

import * as library from "../generated/nqueens.js";
import { messageOf } from "./words.ts";

const MILLISECONDS_BETWEEN_REPORTS = 50;

// A browser refuses to read a file that has changed since it was chosen.
function refuseFile(): never {
  throw new Error("the file cannot be read; if it has changed, choose it again");
}

const calls = {
  ...library,
  // A large file is read here too.
  check: async (file: Blob, options: library.CheckOptions): Promise<library.Verdict> =>
    library.check(new Uint8Array(await file.arrayBuffer().catch(refuseFile)), options),
};

export type Calls = Omit<typeof calls, "default" | "initSync">;

export interface Request {
  module: WebAssembly.Module;
  name: keyof Calls;
  args: unknown[];
}

export type Reply = { progress: number } | { answer: unknown } | { error: string };

const reply = (message: Reply): void => self.postMessage(message);

let reportedAt = 0;

// The library calls this by its name.
Object.assign(self, {
  reportProgress(progress: number): void {
    if (performance.now() - reportedAt < MILLISECONDS_BETWEEN_REPORTS) return;
    reportedAt = performance.now();
    reply({ progress });
  },
});

self.onmessage = async ({ data: { module, name, args } }: MessageEvent<Request>) => {
  try {
    library.initSync({ module });
    reply({ answer: await Reflect.apply(calls[name], undefined, args) });
  } catch (error) {
    reply({ error: messageOf(error) });
  }
};
