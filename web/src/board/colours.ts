// The colours of a heat map. They are set square by square, since a CSS variable on each of 10,000 squares takes a
// browser four times as long.

const COLD = "#fdf3d4";
const HOTTEST = "#541430";

// Both black and white can be read on it.
const MIDDLE = "#c94f2a";
export const MIDDLE_LEVEL = 0.6;

export const HEAT_RAMP = `linear-gradient(to right in oklch, ${COLD}, ${MIDDLE} ${100 * MIDDLE_LEVEL}%, ${HOTTEST})`;

const mix = (from: string, to: string, share: number): string =>
  `color-mix(in oklch, ${from}, ${to} ${Math.round(100 * share)}%)`;

// `level` goes from 0 to 1.
export const colourOfHeat = (level: number): string =>
  level < MIDDLE_LEVEL
    ? mix(COLD, MIDDLE, level / MIDDLE_LEVEL)
    : mix(MIDDLE, HOTTEST, (level - MIDDLE_LEVEL) / (1 - MIDDLE_LEVEL));
