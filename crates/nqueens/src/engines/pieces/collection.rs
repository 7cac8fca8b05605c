//! Collecting the solutions of a piece, on all threads.
//!
//! The rows of a solution's first free columns, up to three, are its *prefix* and number its partition. The store has
//! the other free columns, as a tail.

use super::estimate::PieceEstimate;
use super::mirror::Mirror;
use super::piece::Piece;
use super::tuning::{ESTIMATE_MARGIN, LONGEST_PARTITION, SOLUTIONS_PER_PARTITION};
use crate::engines::colours::Finder;
use crate::engines::listing::boards::{MAX_SIZE, PREFIX_LEN};
use crate::engines::listing::store::{Page, Store, Writer};
use crate::engines::listing::tail::Tail;
use crate::error::{Error, Result};
use crate::machine::{LargeBuffer, Resources};
use crate::simd::{Backend, kernel, with_backend};

/// The memory for listing pieces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PiecePlan {
    /// The memory of each thread while it finds solutions.
    pub finder_bytes: u64,
    pub store_bytes: u64,
    /// The longest partition that a thread can sort.
    pub longest_partition: usize,
    /// A pass takes partitions until it has this many solutions.
    pub pass_len: usize,
}

impl PiecePlan {
    /// Whether the piece will probably fit the memory.
    pub fn holds(self, piece: &Piece, estimate: PieceEstimate, threads: usize) -> bool {
        let prefix_len = self.prefix_len(piece, estimate);
        let longest = LONGEST_PARTITION * estimate.solutions / prefixes(piece, prefix_len);
        let solutions = (ESTIMATE_MARGIN * estimate.solutions) as usize;
        longest <= self.longest_partition as f64
            && Store::pages_for(solutions, prefixes(piece, prefix_len) as usize, threads)
                <= self.store_pages()
    }

    fn prefix_len(self, piece: &Piece, estimate: PieceEstimate) -> usize {
        let average = SOLUTIONS_PER_PARTITION.min(self.longest_partition as f64 / LONGEST_PARTITION);
        let shortest = piece.width().saturating_sub(Tail::MAX_WIDTH);
        (shortest..PREFIX_LEN)
            .find(|&len| estimate.solutions <= average * prefixes(piece, len))
            .unwrap_or(PREFIX_LEN)
    }

    fn store_pages(self) -> usize {
        (self.store_bytes / size_of::<Page>() as u64) as usize
    }
}

/// About how many prefixes of this length a piece has. Each queen takes two or three rows from the next column.
fn prefixes(piece: &Piece, len: usize) -> f64 {
    (0..len).map(|place| piece.open_rows(place).count().saturating_sub(2 * place).max(1) as f64).product()
}

/// All solutions of a piece, in no order within each partition.
pub(crate) struct PieceSolutions {
    pub(super) piece: Piece,
    pub(super) prefix_len: usize,
    /// Whether some solutions may be there twice.
    pub(super) has_repeats: bool,
    pub(super) store: Store,
    /// How many there are, with the repeats.
    pub len: usize,
}

impl PieceSolutions {
    /// Fails with [`Error::TooLarge`] if the piece does not fit the plan after all. It takes over the memory of
    /// `earlier`, if that is large enough.
    pub fn find(
        piece: Piece,
        estimate: PieceEstimate,
        plan: PiecePlan,
        earlier: Option<Self>,
        resources: &Resources,
    ) -> Result<Self> {
        let prefix_len = plan.prefix_len(&piece, estimate);
        let partitions = MAX_SIZE.pow(prefix_len as u32);
        // Memory that is never written costs nothing, so there is room for a very poor estimate.
        let pages = Store::pages_for(4 * estimate.solutions as usize, partitions, resources.threads)
            .min(plan.store_pages());
        let memory =
            earlier.map(|earlier| earlier.store.into_memory()).filter(|memory| memory.len() >= pages);
        let memory = memory.unwrap_or_else(|| LargeBuffer::zeroed((4 * pages).min(plan.store_pages())));

        let mirror = Mirror::of(&piece);
        let board = mirror.map_or_else(|| piece.board.clone(), |mirror| mirror.half(&piece));
        let finder = Finder::of_all(&board, &piece.rows, &piece.columns, plan.finder_bytes, resources);
        let store = Store::fill(
            memory,
            partitions,
            resources.threads,
            &|writer| with_backend!(resources.backend, backend => collect(backend, &finder, mirror, prefix_len, writer)),
        )?;

        let lens = Vec::from_iter(store.partitions_in_use().map(|partition| store.len_of(partition)));
        if lens.iter().any(|&len| len > plan.longest_partition) {
            return Err(Error::TooLarge("a partition is too long to sort".into()));
        }
        let has_repeats = mirror.is_some() && piece.board.size % 2 == 1;
        Ok(Self { piece, prefix_len, has_repeats, store, len: lens.iter().sum() })
    }

    /// The queens that all solutions of a partition share, as [`Piece::queens`].
    pub(super) fn head_of(&self, partition: usize) -> Vec<u32> {
        let (mut head, mut digits) = (self.piece.queens.clone(), partition);
        for &column in self.piece.columns[..self.prefix_len].iter().rev() {
            head[column as usize - 1] = self.piece.rows[digits % MAX_SIZE];
            digits /= MAX_SIZE;
        }
        head
    }
}

/// Stores the solutions that this thread finds, and their images in the mirror.
fn collect<B: Backend>(
    backend: B,
    finder: &Finder,
    mirror: Option<Mirror>,
    prefix_len: usize,
    writer: &mut Writer<'_, '_>,
) -> Result<()> {
    finder.work(backend, &mut |[boards, _], len| {
        let mut add = |mirror: Option<Mirror>| {
            kernel!(backend, || {
                let image =
                    boards.image(mirror == Some(Mirror::RightToLeft), mirror == Some(Mirror::UpsideDown));
                writer.add(&image.tails::<PREFIX_LEN>(prefix_len), &image.prefixes(prefix_len), len)
            })
        };
        add(None)?;
        if mirror.is_some() { add(mirror) } else { Ok(()) }
    })
}
