// Moving through the search, by the buttons, the sliders and the keys.

import { element } from "./elements.js";
import { lastStep } from "./trace.js";
import { figure } from "./words.js";

// What `startPlayer` was given.
let search;

// The sliders are the only record of the step and the speed, so whatever a browser restores in them holds.
const currentStep = () => element("scrubber").valueAsNumber;
const stepsPerSecond = () => 2 ** element("speed").valueAsNumber;

function show(step) {
  // The slider keeps it within the trace.
  element("scrubber").value = step;
  search.drawStep(currentStep());
  element("steps").textContent = `${figure(currentStep())} of ${figure(lastStep)}`;
}

function changeSpeed(change) {
  element("speed").valueAsNumber += change;
  element("speed-text").textContent = `${figure(stepsPerSecond())} ${stepsPerSecond() > 1 ? "steps" : "step"}/s`;
  element("speed").ariaValueText = element("speed-text").textContent;
}

// The pending animation frame, while the search plays.
let frame = null;

function setPlaying(playing) {
  cancelAnimationFrame(frame);
  frame = null;
  element("play").querySelector("span").textContent = playing ? "Pause" : "Play";
  element("play").classList.toggle("playing", playing);
  // A screen reader could not keep up.
  element("status").ariaLive = playing ? "off" : "polite";
  if (!playing) return;
  if (currentStep() === lastStep) show(0);
  let [before, due] = [performance.now(), 1];
  const advance = (now) => {
    // A hidden tab gets no frames, and should not catch up afterwards.
    due += (Math.min(Math.max(now - before, 0), 250) / 1000) * stepsPerSecond();
    before = now;
    if (currentStep() + due >= lastStep) return goTo(lastStep);
    if (due >= 1) show(currentStep() + Math.floor(due));
    due %= 1;
    frame = requestAnimationFrame(advance);
  };
  frame = requestAnimationFrame(advance);
}

function goTo(step) {
  setPlaying(false);
  show(step);
}

// By the id of its button.
const moves = {
  start: () => goTo(0),
  "previous-solution": () => goTo(search.solutionSteps.findLast((step) => step < currentStep()) ?? 0),
  back: () => goTo(currentStep() - 1),
  play: () => setPlaying(frame === null),
  forward: () => goTo(currentStep() + 1),
  "next-solution": () => goTo(search.solutionSteps.find((step) => step > currentStep()) ?? lastStep),
  end: () => goTo(lastStep),
};

const keys = {
  home: moves.start,
  p: moves["previous-solution"],
  arrowleft: moves.back,
  " ": moves.play,
  arrowright: moves.forward,
  n: moves["next-solution"],
  end: moves.end,
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

// A click focuses a control too, but only somebody who has tabbed to one expects it to keep its own keys.
let hasTabbed = false;

function isKeptBy(control, key) {
  if (key === " ") return control.matches("button");
  return control.matches("input") && ["arrowleft", "arrowright", "home", "end"].includes(key);
}

function onKeyDown(event) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  hasTabbed ||= key === "tab";
  if (!Object.hasOwn(keys, key)) return;
  if (hasTabbed && isKeptBy(event.target, key)) return;
  event.preventDefault();
  if (!(key === " " && event.repeat)) keys[key]();
}

function followSliders() {
  changeSpeed(0);
  goTo(currentStep());
}

// A finger that comes down on a slider moves it, even if it goes on to scroll the page.
function undoWhenScrolled(slider) {
  let before;
  slider.addEventListener("pointerdown", () => {
    before = slider.value;
  });
  slider.addEventListener("pointercancel", () => {
    slider.value = before;
    followSliders();
  });
}

// `given` has `drawStep`, which shows the search at a step, and the `solutionSteps` in order.
export function startPlayer(given) {
  search = given;
  for (const [id, move] of Object.entries(moves)) element(id).addEventListener("click", move);
  element("scrubber").addEventListener("input", followSliders);
  element("speed").addEventListener("input", () => changeSpeed(0));
  document.querySelectorAll("input").forEach(undoWhenScrolled);
  document.addEventListener("keydown", onKeyDown);
  document.addEventListener("pointerdown", () => {
    hasTabbed = false;
  });
  // After Back or a reload, a browser has restored the sliders by then.
  window.addEventListener("pageshow", followSliders);
  followSliders();
}
