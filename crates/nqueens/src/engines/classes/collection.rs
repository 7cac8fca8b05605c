//! Collecting the classes of an empty board, on all threads.

use std::sync::{Mutex, PoisonError};

use super::histogram::Histogram;
use super::partition::{PARTITIONS, partitions};
use crate::board::guess_solutions;
use crate::engines::colours::Finder;
use crate::engines::listing::boards::{Boards, PREFIX_LEN};
use crate::engines::listing::store::{Store, Writer};
use crate::error::Result;
use crate::machine::{LargeBuffer, MIB, Resources, lock};
use crate::simd::{Backend, kernel, with_backend};

/// What is listed, and in how much memory.
#[derive(Clone, Copy)]
pub(crate) struct ClassPlan {
    pub size: usize,
    /// Whether the listing has only the first solution of each class.
    pub unique: bool,
    /// The memory of each thread while it finds classes.
    pub finder_bytes: u64,
    /// How many threads sort at once, and how many tails they have room for together.
    pub sorters: usize,
    pub tails: usize,
}

/// The first solution of each class. A few classes are stored twice.
pub(crate) struct Classes {
    pub(super) plan: ClassPlan,
    pub(super) histogram: Histogram,
    pub(super) store: Store,
}

impl Classes {
    /// An upper bound on the memory that the classes of this board take.
    pub fn bytes(size: usize) -> u64 {
        (2.15 * guess_solutions(size as u32)) as u64 + MIB
    }

    pub fn find(plan: ClassPlan, resources: &Resources) -> Result<Self> {
        let finder = Finder::of_classes(plan.size, plan.finder_bytes, resources);
        let pages = Store::pages_for(
            Self::bytes(plan.size) as usize / size_of::<u64>(),
            PARTITIONS,
            resources.threads,
        );
        let total = Mutex::new(Histogram::new());
        let store = Store::fill(LargeBuffer::zeroed(pages), PARTITIONS, resources.threads, &|writer| {
            let histogram =
                with_backend!(resources.backend, backend => collect(backend, plan, &finder, writer))?;
            lock(&total).add(&histogram);
            Ok(())
        })?;
        let histogram = total.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Self { plan, histogram, store })
    }
}

/// Stores the classes that this thread finds, and counts those of their upright images that are listed.
fn collect<B: Backend>(
    backend: B,
    plan: ClassPlan,
    finder: &Finder,
    writer: &mut Writer<'_, '_>,
) -> Result<Histogram> {
    let (mut histogram, mut first) = (Histogram::new(), Boards::new(backend, plan.size));
    finder.work(backend, &mut |[boards, transposed], len| {
        kernel!(backend, || {
            let images = [
                boards.upright(false),
                boards.upright(true),
                transposed.upright(false),
                transposed.upright(true),
            ];
            first.take_earliest(images);
            if plan.unique {
                histogram.count([first.image(false, false).prefixes(PREFIX_LEN)], len);
            } else {
                let [a, b, c, d] = images;
                histogram.count(
                    [
                        a.prefixes(PREFIX_LEN),
                        b.prefixes(PREFIX_LEN),
                        c.prefixes(PREFIX_LEN),
                        d.prefixes(PREFIX_LEN),
                    ],
                    len,
                );
            }
            writer.add(&first.image(false, false).inner_columns(), &partitions(backend, &first), len)
        })
    })?;
    Ok(histogram)
}
