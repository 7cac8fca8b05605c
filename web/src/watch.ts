// The Watch tab. The library writes the same page as `nqueens trace` does, and it plays in a frame.

import { LOCAL_STRATEGIES, type Search } from "./address.ts";
import { boardArguments, command, commandBox } from "./command.ts";
import { element, input, make, onPress, select, showIf, write } from "./elements.ts";
import { newSeed } from "./seed.ts";
import { onStateChange, state, update } from "./state.ts";
import { Task } from "./task.ts";

const say = (text: string): void => write("watch-status", text);

const task = new Task("watch-progress", say);
const showCommands = commandBox("watch-commands");
const player = element("player", HTMLElement);

// The command of the trace in the player. Coming back to this tab then finds it at the same step.
let playing: string | undefined;

function followState(): void {
  const { tab, board } = state;
  task.cancel();
  if (tab !== "watch") return;
  const { strategy, first, seed } = state.search;
  const isLocal = LOCAL_STRATEGIES.includes(strategy);
  const options = isLocal ? `--seed ${seed}` : first && "--first";
  const wanted = command("trace", boardArguments(board), `--strategy ${strategy}`, options, "--output search.html");
  select("strategy").value = strategy;
  input("first").checked = first;
  showIf("first-choice", !isLocal);
  showIf("another-run", isLocal);
  showCommands([wanted]);
  if (wanted === playing) return;
  playing = undefined;
  say("");
  player.replaceChildren();
  task.start(async () => {
    const srcdoc = await task.call(
      "Searching",
      "trace",
      board,
      strategy,
      first && !isLocal,
      isLocal ? seed : undefined,
    );
    // A new frame each time, since loading another page into one would add to the browser's history.
    const frame = make("iframe", { title: "The search, step by step", srcdoc });
    frame.sandbox.add("allow-scripts");
    player.replaceChildren(frame);
    playing = wanted;
  });
}

export function startWatch(): void {
  const change = (changes: Partial<Search>): void => update({ search: { ...state.search, ...changes } });
  select("strategy").addEventListener("change", () => change({ strategy: select("strategy").value }));
  input("first").addEventListener("change", () => change({ first: input("first").checked }));
  onPress("another-run", () => change({ seed: newSeed() }));
  onStateChange(followState);
}
