// `page.html` has the parts of every search: their lines of algorithm, entries of the keys, counts and notes.

import { element } from "./elements.js";
import { trace } from "./trace.js";

// Removes each part whose `data-if` does not hold. A search adds its own `conditions` to the common ones.
export function keepParts(conditions) {
  const holds = {
    ...conditions,
    [trace.strategy]: true,
    cut: trace.ending === "cut",
    fixed: trace.fixed.length > 0,
    blocked: trace.blocked.length > 0,
    banned: trace.banned.length > 0,
    puzzle: trace.fixed.length + trace.blocked.length + trace.banned.length > 0,
  };
  for (const part of document.querySelectorAll("[data-if]")) {
    if (holds[part.dataset.if]) part.removeAttribute("data-if");
    else part.remove();
  }
  element("size").textContent = trace.size;
  document.title = document.querySelector("h1").textContent;
}
