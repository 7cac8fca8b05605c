//! What `check` says about how it read a file.

use nqueens::{By, Reading, Shape};

/// How many runs of lines are named. JSON has more.
const NAMED_RUNS: usize = 8;

/// `read as boards; left out 4 lines: 1-3, 9`.
pub fn describe_reading(reading: &Reading, by: By) -> String {
    let read = match reading.shape {
        None => "read no solutions".into(),
        Some(Shape::Pairs) => "read as pairs of row and column".into(),
        Some(Shape::Fen) => "read as FEN".into(),
        Some(Shape::Models) => "read as a SAT solver's models".into(),
        Some(shape) => format!("read as {shape}"),
    };
    let runs: Vec<_> =
        reading.first_left_out.chunk_by(|line, next| line + 1 == *next).take(NAMED_RUNS).collect();
    let are_all_named = runs.iter().map(|run| run.len() as u64).sum::<u64>() == reading.left_out;
    let name = |run: &&[u64]| match run {
        [first, .., last] => format!("{first}-{last}"),
        one => one[0].to_string(),
    };
    let lines = Vec::from_iter(runs.iter().map(name)).join(", ");
    let left_out = match reading.left_out {
        0 => String::new(),
        1 => format!("; left out line {lines}"),
        count => format!("; left out {count} lines: {lines}{}", if are_all_named { "" } else { " and more" }),
    };
    let other_way = if by == By::Column { "with --by row" } else { "without --by row" };
    let pictures = format!("; the lists and their pictures both count, since they agree only {other_way}");
    format!("{read}{left_out}{}", if reading.has_transposed_pictures { &pictures } else { "" })
}
