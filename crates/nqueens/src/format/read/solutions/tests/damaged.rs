//! A right listing in each style, with one solution damaged, never passes.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::styles::{Cells, Style, Table, styles};
use crate::audit::{BoardOfText, Review};
use crate::board::{Base, Placement, Solution};
use crate::format::read::solutions::{PlacementReader, Shape};
use crate::format::testing::placements;
use crate::machine::Settings;
use crate::reference;
use crate::testing::{quick_or_thorough, seeded};

const WORDS: &[&str] =
    &["null", "-1", "NaN", "None", "error", "foo", "z", "c", "v", "?", "n/a", "1.5", "???"];

/// Stands where the text is to be cut.
const SCISSORS: &str = "✂";

/// Whether `check` would end with status 0.
fn passes(text: &str) -> bool {
    let mut reader = PlacementReader::new(text.as_bytes(), Base::One);
    let review =
        Review::of_text(&mut reader, BoardOfText::OfFirstSize(&|size| Ok(size.into())), false, u64::MAX);
    review.is_ok_and(|review| review.is_some_and(|review| review.finish(Settings::new()).unwrap().are_good()))
}

fn some_solutions(size: u32, first: Index) -> Vec<Solution> {
    let all = reference::solutions(&size.into()).unwrap();
    let skipped = first.index(all.len() - 1);
    all.into_iter().skip(skipped).take(4).collect()
}

fn tables(style: &Style, solutions: &[Solution]) -> Vec<Table> {
    solutions.iter().map(|solution| style.table(solution.rows())).collect()
}

/// A list without brackets or a serial number that is cut to one number cannot be told from the size or the count, if
/// it is that number.
fn reads_as_count(text: &str, size: u32, listed: usize) -> bool {
    let total = reference::solutions(&size.into()).unwrap().len();
    let is_count =
        |line: &str| [size as usize, listed, total].map(|count| Ok(count as f64)).contains(&line.parse());
    text.lines().any(|line| {
        is_count(line.replace("[1] ", "").rsplit("INFO: ").next().unwrap().trim_end_matches([' ', ',', '\t']))
    })
}

proptest! {
    #![proptest_config(seeded(quick_or_thorough(100, 300)))]

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn a_right_listing_is_read_in_every_style(size in 4..=8u32, first: Index) {
        let solutions = some_solutions(size, first);
        for style in styles() {
            let text = style.write(size, &tables(&style, &solutions));
            let mut reader = PlacementReader::new(text.as_bytes(), Base::One);
            let read: Vec<_> = reader.by_ref().map(|entry| entry.expect(&text).1).collect();
            prop_assert_eq!(read, Vec::from_iter(solutions.iter().map(Placement::from)), "{}", text);
            prop_assert_eq!(reader.reading().shape, Some(style.shape));
        }
    }

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn a_wrong_or_missing_cell_never_passes(
        size in 4..=8u32,
        [first, victim, row, cell] in any::<[Index; 4]>(),
        word in select(WORDS),
        placeholder in select(&["null", "-1", "NaN"][..]),
    ) {
        let solutions = some_solutions(size, first);
        for style in styles() {
            let whole = tables(&style, &solutions);
            let victim = victim.index(whole.len());
            let row = row.index(whole[victim].len());
            let cell = cell.index(whole[victim][row].len());
            let mut damaged = [(); 5].map(|()| whole.clone());
            damaged[0][victim][row][cell] = word.into();
            // Before a row or between two squares, a word is a name, and those do not count.
            let is_name = cell == 0 || style.shape == Shape::Squares;
            let inserted = if is_name { placeholder } else { word };
            // In an object, that would only give a field twice.
            let replaced = usize::from(style.row[1].contains("col"));
            damaged[1][victim][row].splice(cell..cell + replaced, [inserted.into()]);
            damaged[2][victim][row].remove(cell);
            // Only a placeholder can stand for a whole solution, or for all of a row. A word there is prose.
            damaged[3][victim] = vec![vec![placeholder.into()]];
            damaged[4][victim][row].fill(placeholder.into());
            for text in damaged.map(|tables| style.write(size, &tables)) {
                prop_assert!(!passes(&text), "{text}");
            }
        }
    }

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn a_wrong_solution_in_another_shape_never_passes(size in 4..=8u32, [first, victim, turn] in any::<[Index; 3]>()) {
        let solutions = some_solutions(size, first);
        // It has a queen in each row and each column, so that every style can write it.
        let mut wrong = Vec::from_iter(1..=size);
        wrong.rotate_left(turn.index(size as usize));
        let others = Vec::from_iter(styles().iter().map(|other| other.write(size, &[other.table(&wrong)])));
        for (style, other) in styles().iter().flat_map(|style| others.iter().map(move |other| (style, other))) {
            let text = style.write_replacing(size, &tables(style, &solutions), victim.index(solutions.len()), other);
            prop_assert!(!passes(&text), "{text}");
        }
    }

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn a_short_list_with_a_letter_never_passes(
        size in 4..=8u32,
        [first, victim, len, place] in any::<[Index; 4]>(),
        rows in any::<[Index; 8]>(),
        letter in "[a-zA-Z]|x",
    ) {
        let solutions = some_solutions(size, first);
        let victim = victim.index(solutions.len());
        let mut cells = Vec::from_iter(rows.map(|row| (1 + row.index(size as usize)).to_string()));
        cells.truncate(3 + len.index(size as usize - 3));
        *place.get_mut(&mut cells) = letter;
        let lists = [cells.join(" "), cells.join(","), format!("[{}]", cells.join(", ")), format!("Answer: {}", cells.join(" "))];
        for (style, list) in styles().iter().flat_map(|style| lists.iter().map(move |list| (style, list))) {
            let text = style.write_replacing(size, &tables(style, &solutions), victim, list);
            prop_assert!(!passes(&text), "{text}");
        }
    }

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn a_cut_solution_never_passes(size in 4..=8u32, [first, victim, row, cell] in any::<[Index; 4]>()) {
        let solutions = some_solutions(size, first);
        for style in styles() {
            let mut tables = tables(&style, &solutions);
            let victim = victim.index(tables.len());
            let row = row.index(tables[victim].len());
            let kept = 1 + cell.index(tables[victim][row].len() - 1);
            tables[victim].truncate(row + 1);
            tables[victim][row].truncate(kept);
            let shortened = style.write(size, &tables);
            prop_assert!(!passes(&shortened) || reads_as_count(&shortened, size, tables.len() - 1), "{shortened}");

            // The file ends there. If that is within its first solution, the rest may be one of a smaller board.
            tables[victim][row][kept - 1] += SCISSORS;
            let text = style.write(size, &tables);
            let start = text.split(SCISSORS).next().unwrap();
            prop_assert!(victim == 0 || !passes(start) || reads_as_count(start, size, victim), "{start}");
        }
    }

    #[test]
    #[cfg_attr(emulated, ignore = "long, and adds no kernel")]
    fn swapped_cells_are_seen(size in 4..=8u32, [first, victim, one, other] in any::<[Index; 4]>()) {
        let solutions = some_solutions(size, first);
        // The order of squares means nothing.
        for style in styles().into_iter().filter(|style| style.shape != Shape::Squares) {
            let mut tables = tables(&style, &solutions);
            let victim = victim.index(tables.len());
            let mut cells: Vec<_> = tables[victim].iter_mut().flatten().collect();
            let one = one.index(cells.len());
            let others = Vec::from_iter((0..cells.len()).filter(|&index| cells[index] != cells[one]));
            let [one, other] = cells.get_disjoint_mut([one, *other.get(&others)]).unwrap();
            std::mem::swap(*one, *other);
            let text = style.write(size, &tables);
            // A swap in a list may give another solution, and in pairs the same one. Neither is lost.
            let may_be_valid = !matches!(style.cells, Cells::Marks(..) | Cells::Literals);
            let is_whole = || placements(&text).unwrap().len() == solutions.len();
            prop_assert!(!passes(&text) || may_be_valid && is_whole(), "{text}");
        }
    }
}
