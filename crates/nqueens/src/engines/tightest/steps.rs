//! The steps of the search, each as a vector loop over one board. [`super::lines`] draws its words.

use super::lines::{LineMasks, UNFILLED};
use crate::simd::{Backend, MAX_LANES, Vector};

/// The shape of a board. A `STRIDE` other than 0 promises that many lines of one word each, which lets the
/// compiler unroll every loop.
#[derive(Clone, Copy)]
pub(super) struct Steps<'a, B, const STRIDE: usize> {
    pub backend: B,
    pub lines: &'a LineMasks,
}

impl<B: Backend, const STRIDE: usize> Steps<'_, B, STRIDE> {
    #[inline(always)]
    pub fn stride(self) -> usize {
        if STRIDE == 0 { self.lines.stride } else { STRIDE }
    }

    #[inline(always)]
    fn words_per_line(self) -> usize {
        if STRIDE == 0 { self.lines.words_per_line } else { 1 }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.stride() * self.words_per_line()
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

    /// Returns two masks for the 64 lines from `first` on. A *forced* line is unfilled and has at most one open square,
    /// and a *dead* line has none.
    #[inline(always)]
    pub fn forced_and_dead(self, board: &[u32], first: usize) -> (u64, u64) {
        debug_assert!(first < self.stride() && board.len() == self.len());
        let backend = self.backend;
        let unfilled = backend.splat(UNFILLED);
        let minus_one = backend.splat(u32::MAX);
        let mut forced = 0;
        let mut dead = 0;
        for offset in (0..(self.stride() - first).min(64) / B::LANES).map(|vector| vector * B::LANES) {
            let words = backend.load(&board[first + offset..]);
            // The first vector is zero in just the forced lines, and the second in just the dead lines.
            let (unless_forced, unless_dead) = if self.words_per_line() == 1 {
                let open = words ^ unfilled;
                // After the XOR, a filled line has two bits: its queen's and the top one. So it counts as neither
                // forced nor dead.
                (open & (open + minus_one), open)
            } else {
                let open_squares = self.open_squares(board, first + offset);
                let filled = words & unfilled ^ unfilled;
                (open_squares >> 1 | filled, open_squares | filled)
            };
            forced |= u64::from(unless_forced.zero_lanes()) << offset;
            dead |= u64::from(unless_dead.zero_lanes()) << offset;
        }
        (forced, dead)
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
            let score =
                self.open_squares(board, at) * backend.load(&weights[at..]) + backend.load(&numbers[at..]);
            least = least.min(score | backend.load(&board[at..]) & unfilled ^ unfilled);
        }
        let mut scores = [u32::MAX; MAX_LANES];
        least.store(&mut scores);
        scores[..B::LANES].iter().copied().min().filter(|&score| score < UNFILLED)
    }

    /// The number of open squares on the lines from `first` on.
    #[inline(always)]
    fn open_squares(self, board: &[u32], first: usize) -> B::Vector {
        let mut open_squares = (self.backend.load(&board[first..]) << 1).count_ones();
        for nth in 1..self.words_per_line() {
            open_squares =
                open_squares + self.backend.load(&board[nth * self.stride() + first..]).count_ones();
        }
        open_squares
    }

    /// The first open square of a line. For a filled line, that is the square of its queen.
    #[inline(always)]
    pub fn first_open_on(self, board: &[u32], line: usize) -> Option<usize> {
        (0..self.words_per_line()).map(|nth| nth * self.stride() + line).find_map(|word| {
            let open = board[word] & !UNFILLED;
            (open != 0).then(|| self.lines.square_at[word][open.trailing_zeros() as usize] as usize)
        })
    }
}
