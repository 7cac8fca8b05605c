// Finding and making parts of the page.

export const element = (id) => document.getElementById(id);

export function shape(name, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  return made;
}

// Lights the lines of the algorithm whose `data-lit` is in `lit`, and writes the `notes` beside theirs.
export function lightLines(lit, notes) {
  for (const line of element("algorithm").querySelectorAll("li")) {
    line.ariaCurrent = lit.includes(line.dataset.lit);
    line.dataset.note = notes[line.dataset.lit] ?? "";
  }
}
