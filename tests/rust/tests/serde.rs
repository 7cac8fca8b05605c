//! The forms of the feature `serde`. Users store them, so they never change, and a new field needs a default.

use std::fmt::Debug;
use std::time::Duration;

use nqueens::reference::Step;
use nqueens::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[track_caller]
fn has_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, form: Value) {
    assert_eq!(serde_json::to_string(&value).unwrap(), form.to_string());
    assert_eq!(serde_json::from_value::<T>(form).unwrap(), value);
}

#[track_caller]
fn is_refused<T: DeserializeOwned + Debug>(form: Value, cause: &str) {
    let message = serde_json::from_value::<T>(form).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

fn at(row: u32, column: u32) -> Value {
    json!({ "row": row, "column": column })
}

#[test]
fn boards_have_their_forms() {
    let mut puzzle = Puzzle::new(8);
    puzzle.add_queen(Square::new(4, 2)).unwrap().block(Square::new(1, 5)).unwrap();
    puzzle.ban(Diagonal::Rising(5)).unwrap().ban(Diagonal::Falling(-1)).unwrap();
    let banned = json!([{ "rising": 5 }, { "falling": -1 }]);
    has_form(puzzle, json!({ "size": 8, "queens": [at(4, 2)], "blocked": [at(1, 5)], "banned": banned }));
    has_form(solutions(4).unwrap().collect::<Vec<_>>(), json!([[2, 4, 1, 3], [3, 1, 4, 2]]));
    has_form(solutions(0).unwrap().next().unwrap(), json!([]));
    has_form(Placement::from_rows(&[0, 9]), json!({ "size": 2, "queens": [at(0, 1), at(9, 2)] }));

    assert_eq!(serde_json::from_value::<Puzzle>(json!({ "size": 8 })).unwrap(), Puzzle::new(8));
    assert_eq!(serde_json::from_value::<Square>(json!([4, 2])).unwrap(), Square::new(4, 2));
}

#[test]
fn verdicts_have_their_forms() {
    let attack = check(2, &[1, 2]).unwrap().unwrap();
    has_form(attack, json!({ "attack": [at(1, 1), at(2, 2)] }));
    has_form(check(4, &[]).unwrap().unwrap(), json!({ "wrong_size": { "found": 0, "expected": 4 } }));
    has_form(Solve::new(4).run().unwrap(), json!({ "yes": [2, 4, 1, 3] }));
    has_form(Answer::<Solution>::No(Proof::Exhausted), json!({ "no": "exhausted" }));
    has_form(Answer::<Solution>::Unknown, json!("unknown"));
    has_form(
        Proof::TightLines { rows: vec![], columns: vec![1, 2] },
        json!({ "tight_lines": { "rows": [], "columns": [1, 2] } }),
    );
    has_form(Proof::ClosedRow(3), json!({ "closed_row": 3 }));
    has_form(Step::BackUp(Square::new(1, 2)), json!({ "back_up": at(1, 2) }));
}

#[test]
fn a_summary_has_its_form() {
    let form = json!({ "by_depth": [4, 6, 4, 2], "placements": 16, "solutions": 2 });
    has_form(Trace::new(4).summary().unwrap(), form);
    let form = json!({
        "runs": 2, "solved": 2, "cut": 0, "mean_steps_solved": 0.0, "mean_steps_unsolved": null, "seed": 7
    });
    has_form(Trace::new(1).strategy(Strategy::Annealing).seed(7).runs(2).unwrap(), form);
}

#[test]
fn a_reading_has_its_form() {
    let mut reader = PlacementReader::new("Title\n1Q2/3Q/Q3/2Q1".as_bytes(), Base::One);
    assert_eq!(reader.by_ref().count(), 1);
    let form =
        json!({ "shape": "fen", "left_out": 1, "first_left_out": [1], "has_transposed_pictures": false });
    has_form(reader.reading().clone(), form);
}

#[test]
fn options_are_spelt_as_they_are_parsed() {
    has_form([Base::Zero, Base::One], json!([0, 1]));
    has_form(Shard::new(3, 100).unwrap(), json!("3/100"));
    has_form(nqueens::Scheme::Colours1, json!("colours-1"));
    has_form([Device::Cpu, Device::Adapter("2".into())], json!(["cpu", { "adapter": "2" }]));
    for name in ["jsonl", "json", "plain", "csv", "grid", "boards", "bytes"] {
        has_form(name.parse::<Format>().unwrap(), json!(name));
    }
    for name in ["backtracking", "forward", "fewest", "hill-climbing", "min-conflicts", "annealing"] {
        has_form(name.parse::<Strategy>().unwrap(), json!(name));
    }
    for name in ["auto", "avx512", "avx2", "neon", "portable"] {
        has_form(name.parse::<Simd>().unwrap(), json!(name));
    }
    has_form([By::Column, By::Row], json!(["column", "row"]));
    for name in ["line", "grid", "fen"] {
        has_form(name.parse::<PuzzleFormat>().unwrap(), json!(name));
    }
    for name in ["queens", "blocks", "diagonals"] {
        has_form(name.parse::<Clues>().unwrap(), json!(name));
    }
    for name in ["easy", "medium", "hard"] {
        has_form(name.parse::<Level>().unwrap(), json!(name));
    }
    for name in ["queen", "blocked"] {
        has_form(name.parse::<Star>().unwrap(), json!(name));
    }
}

#[test]
fn reports_have_their_forms() {
    let completeness = json!({
        "missing": 1, "more_are_missing": false, "first_missing": [[1]],
        "repeated": 0, "first_repeated": [], "first_out_of_order": null,
    });
    has_form(Audit::new(1).unwrap().finish(Settings::new()).unwrap(), completeness);

    let estimate = Count::new(8).estimate(Duration::from_millis(1)).unwrap();
    let form = serde_json::to_value(estimate).unwrap();
    let fields = ["core_seconds", "low", "high", "units", "samples", "extrapolated", "threads"];
    assert!(form.as_object().unwrap().keys().eq(fields));
    has_form(estimate, form.clone());
    let mut without_threads = form;
    without_threads.as_object_mut().unwrap().remove("threads");
    assert_eq!(serde_json::from_value::<Estimate>(without_threads).unwrap().threads, 1);

    {
        let mut form = json!({
            "total": null, "size": null, "unique": false, "shards": 0, "missing": [], "unfinished": [],
            "confirmed": 0, "absent": ["no such file"], "refused": [],
        });
        // The schemes may be left out.
        let merged = merge(["no such file"]);
        assert_eq!(serde_json::from_value::<nqueens::Merged>(form.clone()).unwrap(), merged);
        (form["scheme"], form["other_scheme"]) = (json!(null), json!(null));
        has_form(merged, form);
    }
}

#[test]
fn what_breaks_a_rule_is_refused() {
    is_refused::<Solution>(json!([1, 2]), "share a diagonal");
    is_refused::<Solution>(json!([1, 3, 0, 2]), "off the board");
    is_refused::<Puzzle>(json!({ "size": 4, "queens": [at(5, 1)] }), "off the 4×4 board");
    is_refused::<Puzzle>(json!({ "size": 4, "blocked": [at(1, 0)] }), "off the 4×4 board");
    is_refused::<Puzzle>(json!({ "size": 4, "banned": [{ "rising": i64::MIN }] }), "misses");
    is_refused::<Puzzle>(json!({ "size": 4, "blocks": [at(1, 1)] }), "unknown field `blocks`");
    is_refused::<Placement>(json!({ "size": 4, "queens": [at(1, 1), at(2, 1), at(1, 1)] }), "twice");
    is_refused::<Base>(json!(2), "0 or 1");
    is_refused::<Shard>(json!("4/3"), "no shard 4/3");
}
