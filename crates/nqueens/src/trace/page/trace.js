// What `data.rs` has written into the page. Step 0 is the start, and step i is the state after the i-th recorded one.

export const trace = JSON.parse(document.getElementById("trace").textContent);
export const lastStep = trace.steps.length / 3;

export const forEachStep = () => new Int32Array(lastStep + 1);

// How a row or a column is written.
export const label = (line) => line - 1 + trace.base;

// Each family of searches numbers its kinds of step from 1.
export const START = 0;

export const kindOf = (step) => trace.steps[3 * step - 3] ?? START;
export const squareOf = (step) => ({ row: trace.steps[3 * step - 2], column: trace.steps[3 * step - 1] });
