//! What all solutions of a list have in common. Each trait is followed only for as long as it holds, so a right list
//! soon costs nothing.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::cause::Cause;
use super::completeness::Completeness;
use super::hint::Hint;
use crate::board::{Base, By, Placement, Puzzle, Square};
use crate::error::Result;
use crate::format::Shape;

/// An order that a list may have, other than the lexicographic one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    OtherWay,
    AsText,
    Reversed,
}

#[derive(Debug)]
pub(super) struct Evidence {
    shape: Shape,
    base: Base,
    by: By,
    /// The puzzle transposed, for as long as every solution is one of that.
    transposed: Option<Puzzle>,
    /// The last solution, for as long as one of the next two fields needs it.
    last: Option<Placement>,
    are_all_the_same: bool,
    /// Those that all solutions so far are in.
    orders: Vec<Order>,
    /// Whether the queen of the first column is always in the upper half, and that of the first row in the left half.
    are_in_half: [bool; 2],
}

impl Evidence {
    pub fn new(puzzle: &Puzzle, shape: Shape, base: Base, by: By, is_order_wanted: bool) -> Self {
        // An empty board has the same solutions either way, and lists are in the same order either way.
        let may_be_transposed = !puzzle.is_unconstrained() && matches!(shape, Shape::Lists | Shape::Pairs);
        let may_be = |order: &Order| is_order_wanted && (*order != Order::OtherWay || shape != Shape::Lists);
        Self {
            shape,
            base,
            by,
            transposed: may_be_transposed.then(|| puzzle.transposed()),
            last: None,
            are_all_the_same: true,
            orders: [Order::OtherWay, Order::AsText, Order::Reversed].into_iter().filter(may_be).collect(),
            are_in_half: [is_order_wanted && puzzle.is_unconstrained(); 2],
        }
    }

    #[inline]
    pub fn add(&mut self, placement: Placement) -> Result<()> {
        if let Some(transposed) = &self.transposed
            && placement.check(transposed)?.is_some()
        {
            self.transposed = None;
        }
        let (queens, half) = (placement.queens(), placement.size().div_ceil(2));
        let [upper, left] = &mut self.are_in_half;
        *upper = *upper && queens.first().is_some_and(|queen| queen.row <= half);
        *left = *left && queens.iter().any(|queen| queen.row == 1 && queen.column <= half);
        if let Some(last) = self.last.take() {
            self.are_all_the_same &= last == placement;
            let mut orders = std::mem::take(&mut self.orders);
            orders.retain(|&order| self.compare(&last, &placement, order).is_le());
            self.orders = orders;
        }
        if self.are_all_the_same || !self.orders.is_empty() {
            self.last = Some(placement);
        }
        Ok(())
    }

    /// If all `solutions` are the same.
    pub fn not_copied(&self, solutions: u64) -> Option<Cause> {
        let only = self.last.as_ref().filter(|_| self.are_all_the_same)?;
        let are_empty = only.queens().is_empty();
        ((solutions > 1 && only.size() > 1) || are_empty).then_some(Cause::NotCopied { are_empty })
    }

    /// If invalid solutions would all be valid when transposed.
    pub fn other_way(&self) -> Option<Hint> {
        let hint =
            if self.shape == Shape::Lists { Hint::ValidBy(self.by.other()) } else { Hint::ColumnFirst };
        self.transposed.as_ref().map(|_| hint)
    }

    /// What explains a list of so many `solutions` of this `size`, which are all valid.
    pub fn cause(&self, size: u32, solutions: u64, found: &Completeness) -> Option<Cause> {
        // On an odd board, programs differ in what they do with the middle row.
        let is_half =
            if size.is_multiple_of(2) { found.missing == solutions } else { found.missing <= 2 * solutions };
        let is_half = is_half && self.are_in_half.contains(&true) && !found.more_are_missing;
        match (found.missing, found.repeated) {
            (0, 0) => found.first_out_of_order.as_ref().map(|_| match self.orders.first() {
                Some(Order::OtherWay) => Cause::Misread(Hint::InOrderBy(self.by.other())),
                Some(Order::AsText) => Cause::SortedAsText,
                Some(Order::Reversed) => Cause::Reversed,
                None => Cause::OutOfOrder,
            }),
            (_, 0) if solutions == 1 => Some(Cause::OnlyTheFirst { is_half }),
            (_, 0) if is_half => Some(Cause::MirrorHalf),
            _ => None,
        }
    }

    fn compare(&self, one: &Placement, other: &Placement, order: Order) -> Ordering {
        let Self { shape, base, by, .. } = *self;
        let as_text = |entry: &Square| base.write(entry.row).to_string();
        match order {
            Order::OtherWay => entries(one, by.other()).cmp(&entries(other, by.other())),
            // `.` comes before `Q`, so of two rows the one whose queen is further right comes first.
            Order::AsText if shape == Shape::Boards => entries(other, By::Row).cmp(&entries(one, By::Row)),
            Order::AsText => entries(one, by).iter().map(as_text).cmp(entries(other, by).iter().map(as_text)),
            Order::Reversed => entries(other, by).cmp(&entries(one, by)),
        }
    }
}

/// The queens as a list that goes this way has them, each with its entry as its row.
fn entries(placement: &Placement, by: By) -> Cow<'_, [Square]> {
    match by {
        By::Column => placement.queens().into(),
        By::Row => placement.transposed().queens().to_vec().into(),
    }
}
