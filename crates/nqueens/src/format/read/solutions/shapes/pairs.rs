//! `[[0, 1], [1, 3], …]`, `queen(1,3) queen(2,1) …`, or a pair on each line. The row comes first.

use std::io::Read;

use super::entry::{Found, Shape};
use super::lists::blank_cell;
use super::tables::TableIndex;
use crate::board::{Base, Placement, Square};
use crate::error::Result;
use crate::format::read::solutions::split::{Gap, Piece, PieceKind, Pieces, too_many_queens};
use crate::format::read::text::malformed;
use crate::format::read::words::{whole_number, words};
use crate::limits::MAX_CHECKED;

/// Fewer pairs in a row are short lists, unless they are called queens.
const FEWEST: usize = 3;

pub(super) fn read(pieces: &mut Pieces<impl Read>, table: &TableIndex, base: Base) -> Result<Option<Found>> {
    let Some(first) = pieces.peek(0)?.filter(|piece| pair(piece).is_some()).cloned() else { return Ok(None) };
    let (line, surroundings) = (first.line, &first.surroundings);
    // The gap after the first pair is the one inside a solution. A wider one ends it.
    let inner_gap = pieces.peek(1)?.map_or(Gap::None, |second| second.gap.min(Gap::BlankLine));
    let next_pair = |piece: &Piece| {
        // In `first: (1,3) (2,1)`, the label stands only once.
        let shares_label = piece.surroundings.label.is_empty() && piece.gap == Gap::None;
        let has_the_name = shares_label || piece.surroundings.label.name() == surroundings.label.name();
        let is_alike = has_the_name && piece.surroundings.bracket == surroundings.bracket;
        pair(piece).filter(|_| is_alike && piece.gap <= inner_gap)
    };
    let is_called_queen =
        matches!(surroundings.label.name(), "queen" | "q") && surroundings.bracket == Some('(');
    for index in 1..if is_called_queen { 1 } else { FEWEST } {
        if table.label_by_index(pieces, index)?.and_then(next_pair).is_none() {
            return Ok(None);
        }
    }
    let mut pairs = Vec::from_iter(pieces.take_if(pair)?);
    while let Some(pair) = table.label_by_index(pieces, 0)?.and_then(next_pair) {
        if pairs.len() == MAX_CHECKED as usize {
            return Err(too_many_queens(line));
        }
        pairs.push(pair);
        pieces.advance();
    }
    if surroundings.is_bare() && is_table_of_terms(&pairs) {
        return Err(malformed(
            line,
            "this seems to be a b-file, with an index and a term of a sequence on each line, and no solutions",
        ));
    }
    let square = |&[row, column]: &[u32; 2]| Square::new(row + base.offset(), column + base.offset());
    let placement = Placement::new(pairs.len() as u32, pairs.iter().map(square).collect());
    let mut found = Found::new(Shape::Pairs, placement);
    // Pairs under another name, such as `attacks(1,2)`, count only if the file has nothing better.
    found.is_sure &= !surroundings.label.has_words() || surroundings.label.names_solution();
    Ok(Some(found))
}

fn pair(piece: &Piece) -> Option<[u32; 2]> {
    let mut numbers = words(&piece.text).map(whole_number);
    let pair = [numbers.next()??, numbers.next()??];
    (piece.kind == PieceKind::Content && numbers.next().is_none() && blank_cell(&piece.text).is_none())
        .then_some(pair)
}

/// The first numbers count up, and the pairs do not fit a board with a queen for each.
fn is_table_of_terms(pairs: &[[u32; 2]]) -> bool {
    pairs.is_sorted_by(|earlier, later| earlier[0] + 1 == later[0])
        && pairs.as_flattened().iter().any(|&number| number as usize > pairs.len())
}
