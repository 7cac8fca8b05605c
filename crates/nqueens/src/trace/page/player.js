// Moving through the search, by the buttons, the sliders and the keys.

import { numberInAddress, updateAddress, updateAddressSoon } from "./address.js";
import { element } from "./elements.js";
import { followKeys, followSlider } from "./input.js";
import { lastStep } from "./trace.js";
import { figure, plural } from "./words.js";

// What `startPlayer` was given.
let search;

let currentStep = 0;

// Each notch of the slider doubles the steps per second.
const TOP_SPEED = 12;
let speed = 0;

const within = (value, most) => Math.min(Math.max(value, 0), most);

function remember() {
  updateAddressSoon({
    ...(currentStep > 0 && { step: currentStep }),
    ...(speed !== search.usualSpeed && { speed: 2 ** speed }),
  });
}

function show(step) {
  currentStep = within(step, lastStep);
  element("scrubber").value = currentStep;
  element("steps").textContent = `${figure(currentStep)} of ${figure(lastStep)}`;
  search.drawStep(currentStep);
  remember();
}

function setSpeed(notch) {
  speed = within(notch, TOP_SPEED);
  element("speed").value = speed;
  element("speed-text").textContent = `${plural(2 ** speed, "step")}/s`;
  element("speed").ariaValueText = element("speed-text").textContent;
  remember();
}

const previousSolution = () => search.solutionSteps.findLast((step) => step < currentStep) ?? 0;
const nextSolution = () => search.solutionSteps.find((step) => step > currentStep) ?? lastStep;

// The play rests on each solution, long enough to see it even at the top speed.
const millisecondsAtSolution = () => 1600 - 100 * speed;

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
  if (currentStep === lastStep) show(0);
  let [before, due, restsUntil] = [performance.now(), 1, 0];
  const advance = (now) => {
    // A hidden tab gets no frames, and should not catch up afterwards.
    if (now >= restsUntil) due += (within(now - before, 250) / 1000) * 2 ** speed;
    before = now;
    const stop = nextSolution();
    if (currentStep + due >= stop) {
      if (stop === lastStep) return goTo(lastStep);
      show(stop);
      [due, restsUntil] = [0, now + millisecondsAtSolution()];
    } else if (due >= 1) {
      show(currentStep + Math.floor(due));
      due %= 1;
    }
    frame = requestAnimationFrame(advance);
  };
  frame = requestAnimationFrame(advance);
}

function goTo(step) {
  setPlaying(false);
  show(step);
}

function followAddress() {
  const [step, stepsPerSecond] = ["step", "speed"].map(numberInAddress);
  setSpeed(stepsPerSecond ? Math.round(Math.log2(stepsPerSecond)) : search.usualSpeed);
  goTo(step ?? 0);
}

// By the id of its button.
const actions = {
  start: () => goTo(0),
  "previous-solution": () => goTo(previousSolution()),
  back: () => goTo(currentStep - 1),
  play: () => setPlaying(frame === null),
  forward: () => goTo(currentStep + 1),
  "next-solution": () => goTo(nextSolution()),
  end: () => goTo(lastStep),
};

// `given` has `drawStep`, which shows the search at a step, the `solutionSteps` in order, and the `usualSpeed`.
export function startPlayer(given) {
  search = given;
  for (const button of element("buttons").children) button.addEventListener("click", actions[button.id]);
  followKeys({
    home: actions.start,
    p: actions["previous-solution"],
    arrowleft: actions.back,
    " ": actions.play,
    arrowright: actions.forward,
    n: actions["next-solution"],
    end: actions.end,
    "+": () => setSpeed(speed + 1),
    "=": () => setSpeed(speed + 1),
    "-": () => setSpeed(speed - 1),
  });
  followSlider(element("scrubber"), () => currentStep, goTo);
  followSlider(element("speed"), () => speed, setSpeed);
  element("more").addEventListener("click", (event) => {
    // Following the link would replace the step in the address.
    event.preventDefault();
    element("pace").scrollIntoView({ behavior: "smooth" });
  });
  // Somebody who has let go of a control may reload, or copy the address, at once.
  for (const kind of ["click", "keyup", "change"]) document.addEventListener(kind, updateAddress);
  window.addEventListener("hashchange", followAddress);
  followAddress();
}
