// Short, since people type it to get the same result from the command.
export const newSeed = (): number => Math.floor(Math.random() * 1_000_000);
