// The lines of the algorithm: which ones a step runs, and the values that it has there.

import { lightLines } from "../elements.js";
import { label, lastStep, trace } from "../trace.js";
import { figure } from "../words.js";
import { temperatureAt, withoutGainAt } from "./record.js";
import { percent } from "./sentences.js";

// As `data-lit` calls them.
function linesRun({ step, move }) {
  if (step === lastStep && trace.ending !== "cut") return [trace.ending];
  if (!move) return ["start"];
  switch (trace.strategy) {
    case "hill-climbing":
      return ["find", move.change < 0 ? "better" : "sideways"];
    case "min-conflicts":
      return ["pick", "find", move.from.row === move.to.row ? "stay" : "move"];
    default: {
      const hasCooled = temperatureAt(step) !== temperatureAt(step - 1);
      return [...(hasCooled ? ["cool"] : []), "try", "judge", move.change > 0 ? "worse" : "not-worse"];
    }
  }
}

function notesOn({ step, move }) {
  return {
    sideways: `${figure(withoutGainAt[step])} of ${figure(trace.run.sideways)}`,
    cool: temperatureAt(step) && `T = ${temperatureAt(step).toFixed(2)}`,
    ...(move && {
      pick: `column ${label(move.to.column)}`,
      judge: `d = ${move.change}`,
      worse: move.change > 0 ? percent(move.chance) : "",
    }),
  };
}

export const lightAlgorithm = (moment) => lightLines(linesRun(moment), notesOn(moment));
