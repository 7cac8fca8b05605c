// The plot of the attacking pairs over the steps. The curves are drawn in those units, and stretched to fit.

import { element, shape } from "../elements.js";
import { lastStep, trace } from "../trace.js";
import { figure } from "../words.js";
import { pairsAt } from "./record.js";

// A longer run is cut into this many stretches, and each shows only its highest and its lowest point.
const MOST_STRETCHES = 400;

const plotWidth = Math.max(lastStep, 1);
const plotHeight = pairsAt.reduce((most, pairs) => Math.max(most, pairs), 1);

const acrossPlot = (step) => `${(100 * step) / plotWidth}%`;
const downPlot = (pairs) => `${100 * (1 - pairs / plotHeight)}%`;

function stepsToPlot() {
  const [steps, length] = [[0], Math.ceil(lastStep / MOST_STRETCHES)];
  for (let first = 1; first <= lastStep; first += length) {
    let [lowest, highest] = [first, first];
    for (let step = first; step < first + length && step <= lastStep; step++) {
      if (pairsAt[step] < pairsAt[lowest]) lowest = step;
      if (pairsAt[step] > pairsAt[highest]) highest = step;
    }
    steps.push(...new Set([Math.min(lowest, highest), Math.max(lowest, highest)]));
  }
  return steps;
}

const plottedSteps = stepsToPlot();

function curveUpTo(last) {
  const steps = [...plottedSteps.filter((step) => step < last), last];
  return steps.map((step) => `${step},${plotHeight - pairsAt[step]}`).join(" ");
}

// Up to `most + 1` round numbers, from 0 to no more than `end`.
function ticks(end, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(end / most)));
  const gap = [1, 2, 5, 10].map((factor) => factor * power).find((gap) => end / gap <= most);
  return Array.from({ length: Math.floor(end / gap) + 1 }, (_, index) => index * gap);
}

// It has a scale of its own, with the first temperature at the top.
function temperatureStairs() {
  const { temperatures } = trace.run;
  const stair = ([first, temperature]) => `H${first - 1}V${plotHeight * (1 - temperature / temperatures[0][1])}`;
  return `M0 0${temperatures.map(stair).join("")}H${lastStep}`;
}

// Draws what no step changes.
export function drawAxes() {
  element("axes").replaceChildren(
    ...ticks(plotHeight, 5).flatMap((pairs) => [
      shape("line", { class: "grid-line", x2: "100%", y1: downPlot(pairs), y2: downPlot(pairs) }),
      shape("text", { y: downPlot(pairs), dx: "-0.6em", dy: "0.35em", "text-anchor": "end" }, pairs),
    ]),
    ...ticks(plotWidth, 4).map((step) =>
      shape("text", { x: acrossPlot(step), y: "100%", dy: "1.4em", "text-anchor": "middle" }, figure(step)),
    ),
  );
  element("curves").setAttribute("viewBox", `0 0 ${plotWidth} ${plotHeight}`);
  element("to-come").setAttribute("points", curveUpTo(lastStep));
  element("temperature")?.setAttribute("d", temperatureStairs());
  const [first, last] = [pairsAt[0], pairsAt[lastStep]];
  element("plot").ariaLabel = `A plot of the attacking pairs, from ${first} at the start to ${last} at the end`;
}

export function drawPlot({ step, pairs }) {
  element("so-far").setAttribute("points", curveUpTo(step));
  element("now").setAttribute("cx", acrossPlot(step));
  element("now").setAttribute("cy", downPlot(pairs));
}
