// Where the text to check comes from: typing, pasting, or a file.

import { element, input, onPress, showIf, write } from "../elements.ts";
import { MAX_CHECKED_BYTES } from "../limits.ts";
import { state, update } from "../state.ts";
import { figure } from "../words.ts";

// A text box takes seconds to lay out much more, so a longer paste is held like a file.
const MOST_CHARACTERS_IN_BOX = 50_000;

const box = element("output", HTMLTextAreaElement);

// While there is one, it stands in for the box.
let attached: Blob | undefined;

export const textToCheck = (): Blob => attached ?? new Blob([box.value]);

const sizeOf = (bytes: number): string =>
  bytes < 1e6 ? `${figure(Math.ceil(bytes / 1e3))} kB` : `${figure(Math.ceil(bytes / 1e5) / 10)} MB`;

// `onChange` is called for each new text. One that is too large goes to `refuse`, and what was typed stays.
export function followSource(onChange: () => void, refuse: (message: string) => void): void {
  const attach = (text: Blob | undefined, name: string): void => {
    if (text && text.size > MAX_CHECKED_BYTES) {
      // The name of an earlier file must not stand beside this refusal.
      if (attached) attach(undefined, "");
      refuse(
        `${name} has ${sizeOf(text.size)}, and this page checks up to ${sizeOf(MAX_CHECKED_BYTES)}. The command below has no such limit.`,
      );
      return;
    }
    attached = text;
    write("attached-name", text ? `${name} (${sizeOf(text.size)})` : "");
    showIf("attached", text !== undefined);
    showIf("typed", text === undefined);
    (text ? element("detach", HTMLElement) : box).focus();
    onChange();
  };

  const takeText = (event: Event, text: string): void => {
    if (box.value.length + text.length <= MOST_CHARACTERS_IN_BOX) return;
    event.preventDefault();
    attach(
      new Blob([box.value.slice(0, box.selectionStart), text, box.value.slice(box.selectionEnd)]),
      "The pasted text",
    );
  };

  const takeFiles = ([file, another]: File[]): void => {
    if (state.tab !== "check") update({ tab: "check" });
    if (another) refuse("Give one file at a time.");
    else if (file) attach(file, file.name);
  };

  box.addEventListener("input", onChange);
  box.addEventListener("paste", (event) => takeText(event, event.clipboardData?.getData("text/plain") ?? ""));
  onPress("detach", () => attach(undefined, ""));
  onPress("choose-file", () => input("file").click());
  input("file").addEventListener("change", () => {
    takeFiles([...(input("file").files ?? [])]);
    // The same file may be chosen again, after the program has run again.
    input("file").value = "";
  });
  // A file may be dropped anywhere. The browser would else leave the page to show it.
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) {
      event.preventDefault();
      takeFiles(files);
    } else if (event.target === box) {
      takeText(event, event.dataTransfer?.getData("text/plain") ?? "");
    }
  });
}
