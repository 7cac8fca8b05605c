use crate::board::{Base, Puzzle, Square};
use crate::error::Error;
use crate::machine::Monitor;
use crate::strategies::Strategy::{self, Backtracking, Fewest, Forward};
use crate::trace::request::Trace;

fn text_and_json(trace: &Trace) -> [String; 2] {
    let (mut text, mut json) = (Vec::new(), Vec::new());
    trace.write_text(&mut text).unwrap();
    trace.write_jsonl(&mut json).unwrap();
    [text, json].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn each_strategy_has_its_known_placements() {
    let known: [(Strategy, [u64; 8], u64, u64); 3] = [
        (Backtracking, [8, 42, 140, 344, 568, 550, 312, 92], 2056, 35_538),
        (Forward, [8, 42, 140, 344, 510, 388, 200, 92], 1724, 27_832),
        (Fewest, [8, 42, 138, 276, 344, 270, 190, 92], 1360, 19_744),
    ];
    for (strategy, by_depth, of_eight, of_ten) in known {
        let [eight, ten] =
            [8, 10].map(|size| Trace::new(size).strategy(strategy).limit(1).summary().unwrap());
        assert_eq!((eight.by_depth, eight.placements, eight.solutions), (by_depth.into(), of_eight, 92));
        assert_eq!((ten.placements, ten.solutions), (of_ten, 724));
    }
}

#[test]
fn a_summary_has_an_entry_for_each_column() {
    assert_eq!(Trace::new(3).strategy(Forward).summary().unwrap().by_depth, [3, 2, 0]);
    let empty = Trace::new(0).strategy(Fewest).summary().unwrap();
    assert_eq!((empty.by_depth.len(), empty.solutions), (0, 1));
    assert!(matches!(Trace::new(u32::MAX).summary(), Err(Error::TooLarge(_))));
}

#[test]
fn a_choice_and_a_closed_column_say_why() {
    let [text, json] = text_and_json(&Trace::new(4).strategy(Fewest).base(Base::Zero).limit(7));
    let expected = "\
choose column 0: it is the leftmost with the fewest open squares (by column: 4 4 4 4)
try row 0, column 0
place row 0, column 0
  choose column 1: it is the leftmost with the fewest open squares (by column: Q 2 2 2)
  try row 2, column 1
  place row 2, column 1
    column 2 is closed: the new queen attacks its last open squares, on rows 1 and 3
cut off at the limit; steps: 7, placements: 2, solutions: 0
";
    assert_eq!(text, expected);
    let json: Vec<_> = json.lines().collect();
    assert_eq!(json[3], r#"{"step": "choose", "column": 1, "open": [null, 2, 2, 2]}"#);
    assert_eq!(json[6], r#"{"step": "closed", "column": 2, "lost": [1, 3]}"#);
}

#[test]
fn a_column_that_the_puzzle_closes_ends_the_search_at_once() {
    let mut puzzle = Puzzle::new(3);
    puzzle.add_queen(Square::new(2, 1)).unwrap();
    let [text, json] = text_and_json(&Trace::new(puzzle).strategy(Forward));
    let expected = "column 2 is closed: the puzzle rules out all its squares\ndone; steps: 1, placements: 0, solutions: 0\n";
    assert_eq!(text, expected);
    assert!(json.starts_with(r#"{"step": "closed", "column": 2, "lost": []}"#));
}

#[test]
fn a_solution_is_written_by_column_whatever_the_order_of_its_queens() {
    let mut puzzle = Puzzle::new(4);
    puzzle.add_queen(Square::new(3, 4)).unwrap().block(Square::new(1, 1)).unwrap();
    let [text, json] = text_and_json(&Trace::new(puzzle).strategy(Fewest));
    assert!(text.starts_with("choose column 3") && text.contains("solution [2, 4, 1, 3]"), "{text}");
    assert!(json.contains(r#""rows": [2, 4, 1, 3]"#));
}

#[test]
fn a_monitor_follows_and_ends_a_summary() {
    let monitor = Monitor::new();
    Trace::new(10).monitor(monitor.clone()).summary().unwrap();
    assert!(monitor.progress() > 0.9);
    monitor.cancel();
    assert!(matches!(Trace::new(32).monitor(monitor).summary(), Err(Error::Cancelled)));
}

#[test]
fn backtracking_has_its_known_tries_up_to_the_first_solution() {
    for (size, tries) in [(4, 26), (8, 876), (12, 3066), (16, 160_712)] {
        let mut text = Vec::new();
        assert!(Trace::new(size).first(true).write_text(&mut text).unwrap());
        let text = String::from_utf8(text).unwrap();
        assert_eq!(text.matches("try row").count(), tries);
        let placements = Trace::new(size).first(true).summary().unwrap().placements;
        assert!(text.ends_with(&format!("placements: {placements}, solutions: 1\n")));
    }
}

#[test]
fn stopping_at_the_first_solution_keeps_the_steps_before_it() {
    for strategy in [Backtracking, Forward, Fewest] {
        let trace = Trace::new(6).strategy(strategy);
        let ([whole, _], [first, json]) = (text_and_json(&trace), text_and_json(&trace.clone().first(true)));
        let (steps, totals) = first.trim_end().rsplit_once('\n').unwrap();
        assert!(whole.starts_with(steps) && steps.ends_with(']'), "{first}");
        assert!(totals.starts_with("stopped at the first solution;") && json.contains(r#""cut": false"#));

        let needed = steps.lines().count() as u64;
        let is_whole = |limit| trace.clone().first(true).limit(limit).write_text(std::io::sink()).unwrap();
        assert_eq!([needed - 1, needed].map(is_whole), [false, true]);

        let unsolvable = Trace::new(3).strategy(strategy);
        assert_eq!(text_and_json(&unsolvable), text_and_json(&unsolvable.first(true)));
    }
}
