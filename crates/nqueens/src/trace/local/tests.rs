use crate::board::{Base, Placement, Puzzle, Square};
use crate::error::Error;
use crate::limits::{MAX_SEARCHED_LOCALLY, MAX_TRACED};
use crate::machine::Monitor;
use crate::strategies::Strategy::{self, Annealing, Fewest, HillClimbing, MinConflicts};
use crate::trace::request::Trace;

const LOCAL: [Strategy; 3] = [HillClimbing, MinConflicts, Annealing];

fn text(trace: &Trace) -> String {
    let mut text = Vec::new();
    trace.write_text(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn json(trace: &Trace) -> Vec<serde_json::Value> {
    let mut lines = Vec::new();
    trace.write_jsonl(&mut lines).unwrap();
    serde_json::Deserializer::from_slice(&lines).into_iter().map(Result::unwrap).collect()
}

#[test]
fn hill_climbing_succeeds_as_often_as_is_known() {
    // The known shares are rounded to a percent. Three standard errors of these runs are less than another.
    for (sideways, percent) in [(0, 14.0), (100, 94.0)] {
        let runs = Trace::new(8).strategy(HillClimbing).sideways(sideways).seed(1).runs(20_000).unwrap();
        assert!((runs.solved as f64 / 200.0 - percent).abs() < 1.0, "{runs:?}");
    }
}

#[test]
fn a_seed_gives_the_same_trace_on_any_machine() {
    let digests = LOCAL.map(|strategy| {
        let mut lines = Vec::new();
        Trace::new(12).strategy(strategy).seed(1850).write_jsonl(&mut lines).unwrap();
        format!("{:x}", md5::compute(lines))
    });
    assert_eq!(
        digests,
        [
            "97afeac824d0216671d20548c34c1ca6",
            "af4870281e0ec13e83d1b90dcbcfd95f",
            "0a779aaf6da5834e41378d27c5a21f35"
        ]
    );
}

#[test]
fn a_trace_names_the_seed_that_repeats_it() {
    for strategy in LOCAL {
        let trace = Trace::new(8).strategy(strategy);
        let first = json(&trace);
        assert_ne!(first, json(&trace));
        assert_eq!(first, json(&trace.clone().seed(first.last().unwrap()["seed"].as_u64().unwrap())));
        let runs = trace.runs(3).unwrap();
        assert_eq!(runs, trace.seed(runs.seed).runs(3).unwrap());
    }
}

#[test]
fn the_json_lines_tell_the_whole_run() {
    for (strategy, seed) in LOCAL.into_iter().flat_map(|strategy| (0..5).map(move |seed| (strategy, seed))) {
        let trace = Trace::new(6).strategy(strategy).seed(seed).base(Base::Zero);
        let lines = json(&trace);
        let [start, steps @ .., outcome, end] = lines.as_slice() else { panic!("{lines:?}") };
        let mut rows = start["rows"].clone();
        for step in steps {
            let row = &mut rows[step["column"].as_u64().unwrap() as usize];
            assert_eq!((&step["from"], step["step"] == "stay"), (&*row, step["to"] == *row));
            if step["step"] == "move" {
                *row = step["to"].clone();
            }
            let from_one = rows.as_array().unwrap().iter().map(|row| row.as_u64().unwrap() as u32 + 1);
            assert_eq!(
                step["attacking_pairs"],
                Placement::from_rows(&Vec::from_iter(from_one)).attacking_pairs()
            );
        }
        assert_eq!((&outcome["rows"], &end["steps"]), (&rows, &steps.len().into()));
        assert_eq!(outcome["step"], if end["attacking_pairs"] == 0 { "solution" } else { "stuck" });
        assert_eq!(text(&trace).lines().count(), lines.len());

        let runs = trace.runs(1).unwrap();
        assert_eq!(end["solutions"], runs.solved);
        assert_eq!(runs.mean_steps_solved.xor(runs.mean_steps_unsolved), Some(steps.len() as f64));
    }
}

#[test]
fn a_limit_cuts_only_a_run_that_has_more_steps() {
    for strategy in LOCAL {
        let trace = Trace::new(8).strategy(strategy).seed(2);
        let whole = json(&trace);
        let steps = whole.len() - 3;
        assert_eq!(json(&trace.clone().limit(steps as u64)), whole);
        let trace = trace.limit(steps as u64 - 1);
        let mut cut = json(&trace);
        let end = cut.pop().unwrap();
        assert_eq!((&cut[..], &end["cut"]), (&whole[..steps], &true.into()));
        assert_eq!(end["attacking_pairs"], cut[steps - 1]["attacking_pairs"]);
        assert_eq!(trace.runs(1).unwrap().cut, 1);
    }
}

#[test]
fn no_default_limit_cuts_annealing_off() {
    let mut unsolvable = Puzzle::new(MAX_TRACED);
    unsolvable.add_queen(Square::new(1, 1)).unwrap().add_queen(Square::new(2, 2)).unwrap();
    assert!(text(&Trace::new(unsolvable).strategy(Annealing)).contains("\nstuck on"));
    let runs = Trace::new(60).strategy(Annealing).seed(1).runs(1).unwrap();
    assert!(runs.solved == 1 && runs.mean_steps_solved > Some(100_000.0), "{runs:?}");
}

#[test]
fn what_does_not_fit_is_refused_before_any_line() {
    let mut puzzle = Puzzle::new(4);
    puzzle.add_queen(Square::new(2, 1)).unwrap().block(Square::new(1, 2)).unwrap();
    let local = Trace::new(&puzzle).strategy(MinConflicts);
    let from = |rows: &[u32]| local.clone().start(Placement::from_rows(rows));
    puzzle.add_queen(Square::new(4, 1)).unwrap();
    for (trace, words) in [
        (from(&[2, 2, 2]), "is for n = 3, and the board has n = 4"),
        (from(&[2, 0, 2, 2]), "off the board, on row 0, column 2"),
        (from(&[2, 2, 2, 5]).base(Base::Zero), "off the board, on row 4, column 3"),
        (from(&[3, 2, 2, 2]), "must be on row 2"),
        (from(&[2, 1, 2, 2]), "row 1, column 2, which the puzzle rules out"),
        (from(&[2, 2, 2, 2]).strategy(Fewest), "a start is for"),
        (Trace::new(4).seed(1), "a seed is for"),
        (local.clone().sideways(0), "not for min-conflicts"),
        (Trace::new(puzzle).strategy(Annealing), "all squares of column 1"),
        (Trace::new(MAX_TRACED + 1).strategy(Annealing), "n = 32"),
        (Trace::new(-1).strategy(Annealing), "negative"),
    ] {
        let mut out = Vec::new();
        for result in [trace.write_text(&mut out), trace.write_jsonl(&mut out), trace.write_html(&mut out)] {
            assert!(result.as_ref().is_err_and(|error| error.to_string().contains(words)), "{result:?}");
        }
        assert!(out.is_empty());
    }
    assert!(matches!(local.summary(), Err(Error::Invalid(_))));
    assert!(matches!(
        [local.runs(0), Trace::new(4).runs(1)],
        [Err(Error::Invalid(_)), Err(Error::Invalid(_))]
    ));
    let largest = |more| Trace::new(MAX_SEARCHED_LOCALLY + more).strategy(MinConflicts).seed(1).runs(1);
    assert!(largest(0).unwrap().solved == 1 && matches!(largest(1), Err(Error::TooLarge(_))));
}

#[test]
fn a_monitor_follows_and_ends_the_runs() {
    let monitor = Monitor::new();
    let trace = Trace::new(1).strategy(HillClimbing).monitor(monitor.clone());
    trace.runs(5).unwrap();
    assert!(monitor.progress() > 0.99);
    monitor.cancel();
    assert!(matches!(trace.runs(u64::MAX), Err(Error::Cancelled)));
}
