//! The vector passes over one board. [`super::lines`] draws its words.

use super::lines::{LineMasks, UNFILLED};
use crate::simd::{Backend, MAX_LANES, Vector};

/// The shape of a board. A `STRIDE` other than 0 promises one plane of that many words, which lets the
/// compiler unroll every pass.
#[derive(Clone, Copy)]
pub(super) struct Passes<'a, B, const STRIDE: usize> {
    pub backend: B,
    pub lines: &'a LineMasks,
}

impl<B: Backend, const STRIDE: usize> Passes<'_, B, STRIDE> {
    #[inline(always)]
    pub fn stride(self) -> usize {
        if STRIDE == 0 { self.lines.stride } else { STRIDE }
    }

    #[inline(always)]
    fn planes(self) -> usize {
        if STRIDE == 0 { self.lines.planes } else { 1 }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.stride() * self.planes()
    }

    /// Puts a queen on an open square.
    #[inline(always)]
    pub fn place(self, board: &mut [u32], square: usize) {
        debug_assert!(
            self.lines.squares[square].bits.iter().all(|bit| board[bit.word as usize] & bit.mask != 0)
        );
        let board = &mut board[..self.len()];
        let mask = &self.lines.masks[square * self.len()..][..self.len()];
        for at in (0..self.len() / B::LANES).map(|vector| vector * B::LANES) {
            (self.backend.load(&board[at..]) & self.backend.load(&mask[at..])).store(&mut board[at..]);
        }
    }

    /// Among the 64 lines from `first` on, the unfilled ones with at most one open square, and those with none.
    #[inline(always)]
    pub fn forced_and_closed(self, board: &[u32], first: usize) -> (u64, u64) {
        debug_assert!(first < self.stride() && board.len() == self.len());
        let backend = self.backend;
        let unfilled = backend.splat(UNFILLED);
        let minus_one = backend.splat(u32::MAX);
        let mut forced = 0;
        let mut closed = 0;
        for offset in (0..(self.stride() - first).min(64) / B::LANES).map(|vector| vector * B::LANES) {
            let words = backend.load(&board[first + offset..]);
            // The first vector is zero in just the forced lines, and the second in just the closed lines.
            let (unless_forced, unless_closed) = if self.planes() == 1 {
                let open = words ^ unfilled;
                // After the XOR, a filled line has two bits: its queen's and the top one. So it counts as neither
                // forced nor closed.
                (open & (open + minus_one), open)
            } else {
                let choices = self.choices(board, first + offset);
                let filled = words & unfilled ^ unfilled;
                (choices >> 1 | filled, choices | filled)
            };
            forced |= u64::from(unless_forced.zero_lanes()) << offset;
            closed |= u64::from(unless_closed.zero_lanes()) << offset;
        }
        (forced, closed)
    }

    /// The smallest score of any unfilled line, if there is such a line. A line's score is its number of open squares
    /// times its weight, plus its number.
    #[inline(always)]
    pub fn least_score(self, board: &[u32], weights: &[u32], numbers: &[u32]) -> Option<u32> {
        let backend = self.backend;
        let weights = &weights[..self.stride()];
        let numbers = &numbers[..self.stride()];
        let unfilled = backend.splat(UNFILLED);
        let mut least = backend.splat(u32::MAX);
        for at in (0..self.stride() / B::LANES).map(|vector| vector * B::LANES) {
            let score = self.choices(board, at) * backend.load(&weights[at..]) + backend.load(&numbers[at..]);
            least = least.min(score | backend.load(&board[at..]) & unfilled ^ unfilled);
        }
        let mut scores = [u32::MAX; MAX_LANES];
        least.store(&mut scores);
        scores[..B::LANES].iter().copied().min().filter(|&score| score < UNFILLED)
    }

    /// The number of open squares on the lines from `first` on.
    #[inline(always)]
    fn choices(self, board: &[u32], first: usize) -> B::Vector {
        let mut choices = (self.backend.load(&board[first..]) << 1).count_ones();
        for plane in 1..self.planes() {
            choices = choices + self.backend.load(&board[plane * self.stride() + first..]).count_ones();
        }
        choices
    }

    /// The first open square of a line. For a filled line, that is the square of its queen.
    #[inline(always)]
    pub fn first_open_on(self, board: &[u32], line: usize) -> Option<usize> {
        (0..self.planes()).map(|plane| plane * self.stride() + line).find_map(|word| {
            let open = board[word] & !UNFILLED;
            (open != 0).then(|| self.lines.square_at[word][open.trailing_zeros() as usize] as usize)
        })
    }
}
