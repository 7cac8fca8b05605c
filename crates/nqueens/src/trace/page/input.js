// What the user means by a key, and by a touch on a slider.

// A click focuses a control too, but only somebody who has tabbed to one expects it to keep its own keys.
let hasTabbed = false;

function isKeptBy(control, key) {
  if (key === " ") return control.matches("button");
  return control.matches("input") && ["arrowleft", "arrowright", "home", "end"].includes(key);
}

// `actions` has a function for the name of each key, in lower case.
export function followKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    hasTabbed ||= key === "tab";
    if (!Object.hasOwn(actions, key)) return;
    if (hasTabbed && isKeptBy(event.target, key)) return;
    event.preventDefault();
    if (!(key === " " && event.repeat)) actions[key]();
  });
  document.addEventListener("pointerdown", () => {
    hasTabbed = false;
  });
}

// A finger that has gone this many pixels along a slider, and fewer across it, is dragging and not scrolling.
// Chromium has decided by then whether to scroll.
const DRAG_DISTANCE = 16;

// Calls `set` with each value that the user gives the slider. `get` returns the value that is in force.
//
// A finger moves a slider as soon as it comes down, even if it goes on to scroll the page. So its value waits until the
// finger drags or lifts.
export function followSlider(slider, get, set) {
  let touch = null;
  const settle = () => {
    const value = touch?.value;
    touch = null;
    if (value !== undefined) set(value);
  };
  slider.addEventListener("pointerdown", ({ pointerType, clientX, clientY }) => {
    touch = pointerType === "mouse" ? null : { x: clientX, y: clientY };
  });
  slider.addEventListener("input", () => {
    if (touch === null) return set(slider.valueAsNumber);
    touch.value = slider.valueAsNumber;
    slider.value = get();
  });
  slider.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.x) > Math.max(DRAG_DISTANCE, Math.abs(clientY - touch.y))) settle();
  });
  slider.addEventListener("pointerup", settle);
  slider.addEventListener("pointercancel", () => {
    touch = null;
  });
}
