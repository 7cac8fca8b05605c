// The page of a complete search.

import { drawPuzzle } from "../board.js";
import { element } from "../elements.js";
import { keepParts } from "../parts.js";
import { startPlayer } from "../player.js";
import { trace } from "../trace.js";
import { figure } from "../words.js";
import { lightAlgorithm } from "./algorithm.js";
import { drawMarks } from "./marks.js";
import { counts, looksAhead, momentAt, solutionSteps } from "./record.js";
import { describeBoard, describeStep } from "./sentences.js";
import { drawTree } from "./tree.js";

function drawStep(step) {
  const moment = momentAt(step);
  drawMarks(moment);
  drawTree(moment);
  lightAlgorithm(moment);
  element("board").ariaLabel = describeBoard(moment);
  element("status").textContent = describeStep(moment);
  for (const [id, values] of Object.entries(counts)) element(id).textContent = figure(values[step]);
  if (trace.ending === "done") element("solutions").textContent += ` of ${figure(solutionSteps.length)}`;
}

keepParts({ complete: true, "looks-ahead": looksAhead });
drawPuzzle({ hasCountsBelow: looksAhead });
startPlayer({ drawStep, solutionSteps, usualSpeed: 2 });
