// Long calls of the library, with a progress bar and a button that stops them.

import workerSource from "../generated/worker.txt";
import { element, find, fromTemplate } from "./elements.ts";
import { compiled } from "./library.ts";
import { messageOf, sentence } from "./words.ts";
import type { Calls, Reply, Request } from "./worker.ts";

const workerAddress = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

// The answer is no longer wanted, and nobody need be told.
class Cancelled extends Error {}

// A task makes one call at a time, in a worker of its own. The library cannot hear a message while it works, so
// cancelling a call ends the worker, and the next call starts another. Make calls only from the `work` of `start`, and
// await each before the next.
export class Task {
  private worker: Worker | undefined;
  // It is set while a call runs.
  private failCall: ((error: Error) => void) | undefined;
  private focusedAtStart: Element | null = null;
  private readonly meter = fromTemplate("meter");
  private readonly bar = find(this.meter, "progress", HTMLProgressElement);

  // The progress bar goes into the element with the id `place`. `complain` shows why some work has failed.
  constructor(
    place: string,
    private readonly complain: (message: string) => void,
  ) {
    element(place, HTMLElement).append(this.meter);
    element(place, HTMLElement).ariaLive = "polite";
    find(this.meter, "button", HTMLButtonElement).addEventListener("click", () => this.end(new Error("stopped")));
  }

  // Cancels what was running, and begins `work`, which ends at the first call that fails or is cancelled.
  start(work: () => Promise<void>): void {
    this.cancel();
    this.focusedAtStart = document.activeElement;
    work().catch((error: unknown) => {
      if (!(error instanceof Cancelled)) this.complain(sentence(messageOf(error)));
    });
  }

  cancel(): void {
    if (this.failCall) this.end(new Cancelled());
  }

  // `label` stands beside the progress bar.
  call<Name extends keyof Calls>(
    label: string,
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    this.worker ??= new Worker(workerAddress);
    const worker = this.worker;
    this.showMeter(label);
    return new Promise((resolve, reject) => {
      this.failCall = reject;
      worker.onerror = () => this.end(new Error("this browser could not run the search"));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) {
          this.showProgress(data.progress);
        } else if ("error" in data) {
          // The library may have run out of memory half way, so the worker is not used again.
          this.end(new Error(data.error));
        } else {
          this.failCall = undefined;
          this.hideMeter();
          resolve(data.answer as Awaited<ReturnType<Calls[Name]>>);
        }
      };
      worker.postMessage({ module: compiled, name, args } satisfies Request);
    });
  }

  private end(why: Error): void {
    if (this.worker) {
      // A reply may already be on its way.
      this.worker.onmessage = null;
      this.worker.onerror = null;
      this.worker.terminate();
      this.worker = undefined;
    }
    this.failCall?.(why);
    this.failCall = undefined;
    this.hideMeter();
  }

  // If the keyboard is on the Stop button, it goes back to where the work was started.
  private hideMeter(): void {
    if (this.meter.contains(document.activeElement) && this.focusedAtStart instanceof HTMLElement) {
      this.focusedAtStart.focus();
    }
    this.meter.hidden = true;
  }

  private showMeter(label: string): void {
    find(this.meter, "span", HTMLElement).textContent = label;
    this.bar.ariaLabel = label;
    this.showProgress(0);
    this.meter.hidden = false;
  }

  // Without a value, the bar only shows that work goes on.
  private showProgress(done: number): void {
    if (done > 0) this.bar.value = done;
    else this.bar.removeAttribute("value");
  }
}
