// The line above the views, for a problem with the size or the link. The next change of the state clears it.

import { showIf, write } from "./elements.ts";

export function warn(message: string): void {
  write("warning", message);
  showIf("warning", message !== "");
}
