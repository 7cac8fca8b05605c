//! Walking through the first columns of a board, in order. A *node* is the board with queens in its first free columns.

use std::ops::Range;
use std::sync::Arc;

use crate::board::{Group, MAX_LINES, Masks, Remainder, Square};
use crate::engines::pieces::Piece;

struct WalkNode {
    /// The open rows of every free column, by their place.
    open: Vec<u128>,
    /// The rows of the next column that the walk has yet to try.
    untried: u128,
    /// Its part of the whole listing, if all children of a node were equally large.
    span: Range<f64>,
    /// The parts of this node that [`Walk::halve`] has put off: their rows of the next column, and where their spans
    /// end. The next is the last.
    later_halves: Vec<(u128, f64)>,
}

pub(super) struct Walk {
    pub remainder: Arc<Remainder>,
    pub group: Group,
    /// The root, then the node after each queen. The last is the *current* node.
    path: Vec<WalkNode>,
    /// The place of each of those queens' rows.
    picks: Vec<u16>,
    /// Whether [`Self::advance`] has yet to stop at the current node.
    is_fresh: bool,
}

impl Walk {
    pub fn new(remainder: Arc<Remainder>, group: Group) -> Self {
        let root = WalkNode::new(remainder.open_rows(), 0, 0.0..1.0);
        Self { remainder, group, path: vec![root], picks: Vec::new(), is_fresh: true }
    }

    /// Moves a new walk on to the node with these first rows, which must have a solution.
    pub fn jump_to(&mut self, head: &[u32]) {
        debug_assert!(self.path.len() == 1 && self.is_fresh);
        let remainder = self.remainder.clone();
        for row in remainder.columns.iter().map_while(|&column| head.get(column as usize - 1)) {
            self.descend(remainder.rows.partition_point(|free| free < row));
        }
    }

    /// Moves to the next node, depth first. Returns false at the end.
    pub fn advance(&mut self) -> bool {
        while let Some(node) = self.path.last() {
            if std::mem::take(&mut self.is_fresh) {
                return true;
            }
            match node.untried {
                0 => self.leave(self.depth()),
                untried => self.descend(untried.trailing_zeros() as usize),
            }
        }
        false
    }

    /// Passes over all that is left below the node at this depth. If that node was halved, its next half follows.
    pub fn leave(&mut self, depth: usize) {
        self.path.truncate(depth + 1);
        self.picks.truncate(depth);
        let node = &mut self.path[depth];
        if let Some((rows, end)) = node.later_halves.pop() {
            (node.open[depth], node.untried, node.span) = (rows, rows, node.span.end..end);
            self.is_fresh = true;
        } else {
            self.path.pop();
            self.picks.pop();
        }
    }

    /// Makes two nodes of the current node, each with half of the rows of its next column. [`Self::advance`] stops at
    /// both. It does nothing if that column has only one row.
    pub fn halve(&mut self) {
        let depth = self.depth();
        let node = &mut self.path[depth];
        let rows = node.untried.count_ones();
        if rows > 1 {
            // Each step drops the lowest row.
            let later = (0..rows / 2).fold(node.untried, |rows, _| rows & (rows - 1));
            node.later_halves.push((later, node.span.end));
            node.untried ^= later;
            node.open[depth] = node.untried;
            node.span.end =
                node.span.start + (node.span.end - node.span.start) * f64::from(rows / 2) / f64::from(rows);
            self.is_fresh = true;
        }
    }

    /// How many queens the walk has placed.
    pub fn depth(&self) -> usize {
        self.picks.len()
    }

    pub fn picks(&self) -> &[u16] {
        &self.picks
    }

    /// How many columns of the current node have no queen.
    pub fn width(&self) -> usize {
        self.remainder.width() - self.depth()
    }

    /// Whether a square of the current node is open, given by its places.
    pub fn is_open(&self, row: usize, column: usize) -> bool {
        self.path[self.depth()].open[column] >> row & 1 == 1
    }

    /// The part of the whole listing that the node at this depth stands for.
    pub fn span(&self, depth: usize) -> Range<f64> {
        self.path[depth].span.clone()
    }

    /// The first rows of the current node, from 1. All solutions that come before these rows are behind the walk.
    pub fn start(&self) -> Vec<u32> {
        let mut rows = Vec::from_iter(self.queens().into_iter().take_while(|&row| row != 0));
        rows.extend(self.remainder.rows.get(self.path[self.depth()].untried.trailing_zeros() as usize));
        rows
    }

    /// The row of the current node's queen in each column, from 1. A free column has 0.
    fn queens(&self) -> Vec<u32> {
        self.remainder.with_first_picks(&self.picks)
    }

    /// Whether the current node is small enough for the colour engine.
    pub fn is_narrow(&self) -> bool {
        self.remainder.fixed.len() <= MAX_LINES && self.width() <= Piece::MAX_WIDTH
    }

    /// The current node, if the colour engine takes it.
    pub fn piece(&self) -> Option<Piece> {
        if !self.is_narrow() {
            return None;
        }
        let Remainder { fixed, rows, columns, .. } = &*self.remainder;
        let mut board = Masks { size: fixed.len(), open: [0; _] };
        for (open, &row) in board.open.iter_mut().zip(fixed) {
            *open = if row == 0 { 0 } else { 1 << (row - 1) };
        }
        for (place, &column) in columns.iter().enumerate() {
            let open = (0..rows.len()).filter(|&row| self.is_open(row, place));
            board.open[column as usize - 1] = open.map(|row| 1 << (rows[row] - 1)).sum();
        }
        Piece::new(board, self.queens())
    }

    /// Puts a queen on `row` of the next column, passing over the rows before it. If that leaves a column without an
    /// open square, it passes over her too.
    fn descend(&mut self, row: usize) {
        let column = self.depth();
        let parent = &mut self.path[column];
        debug_assert!(parent.untried >> row & 1 == 1);
        parent.untried &= u128::MAX << row << 1;
        let children = f64::from(parent.open[column].count_ones());
        let share = (parent.span.end - parent.span.start) / children;
        let end = parent.span.end - share * f64::from(parent.untried.count_ones());
        let mut open = parent.open.clone();
        self.remainder.place(&mut open, row, column);
        if column == 0 {
            self.close_earlier_images(&mut open, row);
        }
        self.is_fresh = !open.contains(&0);
        if self.is_fresh {
            self.path.push(WalkNode::new(open, column + 1, (end - share).max(0.0)..end));
            self.picks.push(row as u16);
        }
    }

    /// For a listing of classes. If some image of a solution had a higher queen in column 1, that image would come
    /// first. So we close every square that a symmetry maps to a higher row of column 1.
    fn close_earlier_images(&self, open: &mut [u128], first_row: usize) {
        let Remainder { rows, columns, fixed, .. } = &*self.remainder;
        if columns[0] != 1 {
            return;
        }
        for symmetry in self.group.besides_identity() {
            for &row in &rows[..first_row] {
                let image = symmetry.apply(Square::new(row, 1), fixed.len() as u32);
                if let (Ok(row), Ok(column)) =
                    (rows.binary_search(&image.row), columns.binary_search(&image.column))
                {
                    open[column] &= !(1 << row);
                }
            }
        }
    }
}

impl WalkNode {
    fn new(open: Vec<u128>, column: usize, span: Range<f64>) -> Self {
        Self { untried: open.get(column).copied().unwrap_or(0), open, span, later_halves: Vec::new() }
    }
}
