//! Two numbers for each queen, however they are written: `(3,1)`, `3-1`, `{"row": 3, "col": 1}`, `a3` or `Q_1 = 3`.

use std::io::Read;

use super::entry::{Entry, Found, Options, Shape};
use super::lists;
use crate::board::{By, Placement, Square};
use crate::error::Result;
use crate::format::read::cells::{Cell, SMALLEST_SOLVABLE};
use crate::format::read::runs::{Gap, Kind, Label, Name, Run, Runs, Separator};
use crate::format::read::text::{ensure_room_for_more, refuse};

/// The most runs in the description of one queen, such as `{"id": 7, "name": "Q", "row": 3, "col": 1}`.
const MOST_FIELDS: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    RowAndColumn,
    /// The same, with names that say which is which.
    Named,
    Square,
    /// A position in a list, and the entry there. Their names may say which way the list goes through the board.
    Indexed(Option<By>),
}

#[derive(Clone, Copy)]
struct Pair {
    numbers: [u32; 2],
    style: Style,
    /// How many runs it takes, and what stands before the first of them.
    runs: usize,
    gap: Gap,
    label: Label,
}

pub fn read(runs: &mut Runs<impl Read>, options: &Options) -> Result<Option<Entry>> {
    let Some(first) = pair_at(runs, 0)? else { return Ok(None) };
    // The gap after the first pair is the one within a solution. A wider one ends it.
    let mut inner_gap = None;
    let look = |pair: &Pair| (pair.label.bracket, pair.label.name.is_empty());
    let mut goes_on = |next: &Pair| {
        let is_alike =
            next.style == first.style && (look(next) == look(&first) || !next.gap.ends_statement());
        is_alike && next.gap.width() <= *inner_gap.get_or_insert(next.gap.width())
    };
    let second = pair_at(runs, first.runs)?.filter(&mut goes_on);
    let third = second.map_or(Ok(None), |second| pair_at(runs, first.runs + second.runs))?;
    let begins_solution = match (second, third.filter(&mut goes_on)) {
        // Three pairs do, unless the first has a line to itself above the others, as `size: (4, 4)` may.
        (Some(second), Some(third)) => third.gap.ends_statement() || !second.gap.ends_statement(),
        // So do two, unless they are bare numbers on two lines, which may be short lists.
        (Some(second), None) if !second.gap.ends_line() || first.style != Style::RowAndColumn => true,
        _ => is_surely_a_queen(&first, runs.at_hand(first.runs - 1), options),
    };
    let Some(mut run) = runs.at_hand(0).filter(|_| begins_solution).cloned() else { return Ok(None) };
    let (mut pairs, mut next) = (Vec::new(), Some(first));
    while let Some(pair) = next {
        for taken in (0..pair.runs).map(|_| runs.take()) {
            (run.last_line, run.follower) = (taken.last_line, taken.follower);
        }
        ensure_room_for_more(pairs.len(), size_of::<Square>(), run.line)?;
        pairs.push(pair.numbers);
        // With nothing between two solutions, the first numbers show where the second begins.
        let is_restart = |next: &Pair| next.numbers[0] == pairs[0][0] && pairs.len() >= SMALLEST_SOLVABLE;
        next = pair_at(runs, 0)?.filter(|next| goes_on(next) && !(is_restart(next) && counts_up(&pairs)));
    }
    run.cells = pairs.as_flattened().iter().take(SMALLEST_SOLVABLE).copied().map(Cell::Number).collect();
    Ok(Some(Entry { found: Some(queens(pairs, first.style, &run, options)?), run }))
}

/// One pair alone may be a size or a count, unless something says that it is a square. `last` is its last run.
fn is_surely_a_queen(pair: &Pair, last: Option<&Run>, options: &Options) -> bool {
    match pair.style {
        Style::Named | Style::Square => true,
        _ if options.size == Some(1) => last.is_none_or(|run| run.follower != Separator::Word),
        // `queen(3, 1)`.
        _ => pair.label.name.is_one_of(&["q", "queen"]) && pair.label.bracket == Some('('),
    }
}

fn counts_up(pairs: &[[u32; 2]]) -> bool {
    pairs.is_sorted_by(|earlier, later| earlier[0] + 1 == later[0])
}

fn queens(mut pairs: Vec<[u32; 2]>, style: Style, first: &Run, options: &Options) -> Result<Found> {
    // Pairs may leave out a queen, and so do not show the size as a list does.
    let stated = options.size.filter(|_| pairs.len() >= SMALLEST_SOLVABLE);
    let size = stated.unwrap_or(0).max(pairs.len() as u32);
    let is_bare = first.depth == 0 && first.words.is_empty() && first.separator == Separator::Space;
    if is_bare && size > 1 && counts_up(&pairs) && pairs.as_flattened().iter().any(|&number| number > size) {
        refuse!(first.line, "this seems to be a b-file, with an index and a term of a sequence on each line");
    }
    pairs.sort_unstable();
    if let Style::Indexed(by) = style {
        let mut expected = pairs.iter().zip(pairs[0][0].min(1)..);
        if let Some((_, index)) = expected.find(|&(pair, index)| pair[0] != index) {
            refuse!(first.line, "this list needs index {index} next, once");
        }
        let entries = pairs.into_iter().map(|[_, entry]| Cell::Number(entry)).collect();
        return Ok(lists::found(entries, options.base, by.unwrap_or(options.by)));
    }
    if pairs.array_windows().any(|[one, next]| one == next) {
        refuse!(first.line, "this solution names a square twice");
    }
    let shape = if style == Style::Square { Shape::Squares } else { Shape::Pairs };
    let offset = if style == Style::Square { 0 } else { options.base.offset() };
    let squares = pairs.into_iter().map(|[row, column]| Square::new(row + offset, column + offset));
    Ok(Found::new(shape, Placement::new(size, squares.collect())))
}

/// The pair that begins so many runs `ahead`.
fn pair_at(runs: &mut Runs<impl Read>, ahead: usize) -> Result<Option<Pair>> {
    let Some(first) = runs.peek(ahead)? else { return Ok(None) };
    let (gap, label) = (first.gap, first.label);
    if let [Cell::Number(one), Cell::Number(other)] = first.cells[..] {
        let style = match first.separator {
            _ if first.kind == Kind::Square => Style::Square,
            Separator::Colon | Separator::Point if first.follower != Separator::Point => Style::Indexed(None),
            _ => Style::RowAndColumn,
        };
        return Ok(Some(Pair { numbers: [one, other], style, runs: 1, gap, label }));
    }
    let (fields, runs) = named_numbers(runs, ahead)?;
    let (numbers, style) = match (coordinate(&fields, By::Row), coordinate(&fields, By::Column), &fields[..])
    {
        (Some(row), Some(column), _) => ([row, column], Style::Named),
        // `Queen 1 is in row 3`.
        (row, column, &[(first, index), (second, entry)]) if row.or(column).is_some() => {
            let is_by_row = first.coordinate() == Some(By::Row) || second.coordinate() == Some(By::Column);
            ([index, entry], Style::Indexed(Some(if is_by_row { By::Row } else { By::Column })))
        }
        _ => return Ok(None),
    };
    Ok(Some(Pair { numbers, style, runs, gap, label }))
}

/// The lone numbers from `ahead` on that may describe one queen, each with its name, and how many runs they take.
/// They share a bracket or a line, or a row stands above its column.
fn named_numbers(runs: &mut Runs<impl Read>, ahead: usize) -> Result<(Vec<(Name, u32)>, usize)> {
    let (depth, mut fields) = (runs.at_hand(ahead).map_or(0, |first| first.depth), Vec::<(Name, u32)>::new());
    for taken in 0..MOST_FIELDS {
        let is_whole = coordinate(&fields, By::Row).and(coordinate(&fields, By::Column)).is_some();
        let may_leave_line =
            taken == 0 || depth > 0 || matches!(fields[..], [(name, _)] if name.coordinate().is_some());
        let next = if may_leave_line { runs.peek(ahead + taken)? } else { runs.at_hand(ahead + taken) };
        let is_field = |run: &&Run| {
            let is_near = taken == 0 || (run.gap.depth >= depth && (may_leave_line || !run.gap.ends_line()));
            let is_wanted = !is_whole || (depth > 0 && run.name().coordinate().is_none());
            is_near && is_wanted && run.cells.len() <= 1 && fields.iter().all(|field| field.0 != run.name())
        };
        let Some(run) = next.filter(is_field) else { return Ok((fields, taken)) };
        fields.extend(run.lone_number().map(|number| (run.name(), number)));
    }
    Ok((fields, MOST_FIELDS))
}

fn coordinate(fields: &[(Name, u32)], by: By) -> Option<u32> {
    fields.iter().find(|(name, _)| name.coordinate() == Some(by)).map(|&(_, number)| number)
}
