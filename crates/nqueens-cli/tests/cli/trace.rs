use serde_json::{Value, json};

use crate::support::{run, run_in};

#[test]
fn the_trace_of_eight_is_whole() {
    let steps: Vec<Value> = run("trace 8 --format jsonl")
        .answer()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let of_kind = |kind: &'static str| steps.iter().filter(move |step| step["step"] == kind);
    assert_eq!((of_kind("place").count(), of_kind("back_up").count()), (2056, 2056));
    assert_eq!(of_kind("try").count(), of_kind("place").count() + of_kind("refuse").count());
    let solutions: Value = of_kind("solution").map(|step| step["rows"].clone()).collect();
    assert_eq!(solutions, serde_json::from_str::<Value>(&run("8 --format json").answer()).unwrap());
    assert_eq!(steps[steps.len() - 1]["solutions"], 92);
}

#[test]
fn a_trace_names_the_attacker_and_its_limit() {
    let cut = run("trace 4 --limit 6 --block 0,0 --base 0");
    let expected = "\
try row 0, column 0
refuse row 0, column 0: the puzzle rules it out
try row 1, column 0
place row 1, column 0
  try row 0, column 1
  refuse row 0, column 1: the queen on row 1, column 0 attacks it
cut off at the limit; steps: 6, placements: 1, solutions: 0
";
    assert_eq!((cut.status, &*cut.out), (0, expected));
    assert!(cut.err.contains("--limit"));
    run("trace 33").refused("n = 32");
}

#[test]
fn a_summary_counts_what_the_steps_show() {
    for strategy in ["backtracking", "forward", "fewest"] {
        let trace = format!("trace 7 --block a2 --queen e3 --strategy {strategy}");
        let steps = run(&format!("{trace} --format jsonl")).answer();
        let last: Value = serde_json::from_str(steps.lines().last().unwrap()).unwrap();
        let summary: Value =
            serde_json::from_str(&run(&format!("{trace} --summary --json")).answer()).unwrap();
        assert_eq!((&summary["n"], &summary["strategy"]), (&7.into(), &strategy.into()));
        assert_eq!(
            (&summary["placements"], &summary["solutions"]),
            (&last["placements"], &last["solutions"])
        );
        assert_eq!(summary["by_depth"][6], last["solutions"]);
        assert_eq!(last["solutions"].to_string(), run("count 7 --block a2 --queen e3").answer().trim());
    }
}

#[test]
fn a_summary_has_no_steps_and_no_limit() {
    assert!(run("trace 10 --summary").answer().ends_with("\nplacements: 35538, solutions: 724\n"));
    run("trace 4 --summary --limit 5").refused("--limit");
    run("trace 4 --summary --format jsonl").refused("--format");
    run("trace 4 --json").refused("--format jsonl");
    run("trace 33 --summary").refused("n = 32");
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "trace 4 --summary --output a.html", "").refused("leave out --summary");
    run_in(folder.path(), "trace 4 --summary --output a.json", "").answer();
    assert!(std::fs::read_to_string(folder.path().join("a.json")).unwrap().starts_with(r#"{"n":4,"#));
}

#[test]
fn the_default_limit_lets_a_search_reach_its_first_solution() {
    let steps = run("trace 16 --first").answer();
    assert_eq!(steps.matches("place row").count(), 10_052);
    assert!(steps.lines().last().unwrap().starts_with("stopped at the first solution;"));
    assert!(run("trace 16 --first --limit 9").err.contains("--summary"));
}

#[test]
fn a_start_may_be_written_in_several_ways() {
    let first_line = |options: &str| {
        let steps = run(&format!("trace 8 --strategy hill-climbing {options}")).answer();
        steps.lines().next().unwrap().to_owned()
    };
    for start in ["5,6,7,4,5,6,7,6", "[5,6,7,4,5,6,7,6]", "a5,b6,c7,d4,e5,f6,g7,h6"] {
        assert_eq!(
            first_line(&format!("--start {start}")),
            "start [5, 6, 7, 4, 5, 6, 7, 6]; attacking pairs: 17"
        );
    }
    assert_eq!(
        first_line("--start 4,5,6,3,4,5,6,5 --base 0"),
        "start [4, 5, 6, 3, 4, 5, 6, 5]; attacking pairs: 17"
    );
}

#[test]
fn the_runs_are_summed_up_as_text_and_as_json() {
    // From here one move solves the board.
    let solved = "trace 4 --strategy hill-climbing --start 2,4,1,1 --seed 9 --summary";
    let text = "runs: 1, seed: 9\nsolved: 1 (100.0 %), mean steps: 1.0\nunsolved: 0 (0.0 %)\n";
    assert_eq!(run(solved).answer(), text);
    let cut = "trace 3 --strategy annealing --seed 9 --summary --runs 4 --limit 5";
    assert!(run(cut).answer().ends_with("unsolved: 4 (100.0 %), mean steps: 5.0, cut off at the limit: 4\n"));
    let expected = json!({
        "n": 3, "strategy": "annealing", "runs": 4, "solved": 0, "cut": 4,
        "mean_steps_solved": null, "mean_steps_unsolved": 5.0, "seed": 9,
    });
    assert_eq!(serde_json::from_str::<Value>(&run(&format!("{cut} --json")).answer()).unwrap(), expected);
}

#[test]
fn an_option_that_does_not_fit_the_search_is_refused() {
    for (options, words) in [
        ("--seed 1", "not for backtracking"),
        ("--strategy fewest --start 1,1,1,1", "not for fewest"),
        ("--summary --runs 5", "not for backtracking"),
        ("--strategy annealing --sideways 5", "for hill-climbing"),
        ("--strategy annealing --runs 5", "--summary"),
        ("--strategy annealing --summary --runs 0", "at least 1"),
        ("--strategy annealing --start 1,2,3", "is for n = 3"),
        ("--strategy annealing --start 1,2,3,4;4,3,2,1", "one board"),
        ("--strategy annealing --start a1,a2,c1,d1", "2 queens in column 1"),
        ("--strategy annealing --start 1,x,3,4", "rows such as 2,4,1,3"),
        ("--strategy annealing --start 1,2,3,4 --queen a2", "must be on row 2"),
    ] {
        run(&format!("trace 4 {options}")).refused(words);
    }
    run("trace 33 --strategy annealing").refused("summary of a local search goes up to n = 1000");
}
