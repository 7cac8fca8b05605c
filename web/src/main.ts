// Starts the page. Each view is in a file or a folder of its name, and follows `state.ts`.

import { startCheck } from "./check/view.ts";
import { element, showIf, write } from "./elements.ts";
import { startExplore } from "./explore/view.ts";
import { startHeader } from "./header.ts";
import { loadLibrary, queenOutline } from "./library.ts";
import { startPlay } from "./play/view.ts";
import { followHistory } from "./state.ts";
import { startWatch } from "./watch.ts";

function start(): void {
  element("crown", SVGPathElement).setAttribute("d", queenOutline());
  startHeader();
  startPlay();
  startExplore();
  startWatch();
  startCheck();
  window.addEventListener("popstate", followHistory);
  followHistory();
  showIf("loading", false);
  showIf("app", true);
}

loadLibrary()
  .then(start)
  .catch(() => write("loading", "This page needs a browser from 2024 or later, with WebAssembly."));
