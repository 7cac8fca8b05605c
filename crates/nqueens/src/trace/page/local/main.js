// The page of a local search.

import { drawPuzzle } from "../board.js";
import { element } from "../elements.js";
import { keepParts } from "../parts.js";
import { startPlayer } from "../player.js";
import { trace } from "../trace.js";
import { lightAlgorithm } from "./algorithm.js";
import { drawMarks } from "./marks.js";
import { surveyOf } from "./moves.js";
import { drawAxes, drawPlot } from "./plot.js";
import { fewestAt, momentAt } from "./record.js";
import { describeBoard, describeStep } from "./sentences.js";

function drawStep(step) {
  const moment = momentAt(step);
  const survey = surveyOf(moment);
  drawMarks(moment, survey);
  drawPlot(moment);
  lightAlgorithm(moment);
  element("board").ariaLabel = describeBoard(moment, survey);
  element("status").textContent = describeStep(moment);
  element("pairs").textContent = moment.pairs;
  element("fewest-pairs")?.replaceChildren(fewestAt[step]);
}

keepParts({ local: true, sideways: trace.run.sideways > 0 });
element("seed").textContent = trace.run.seed;
drawPuzzle({ hasCountsBelow: false });
drawAxes();
startPlayer({
  drawStep,
  // Its only solution is at the end, where the play stops anyway.
  solutionSteps: [],
  // Annealing takes thousands of small steps. The others take few, with a lot to see in each.
  usualSpeed: trace.strategy === "annealing" ? 4 : 0,
});
