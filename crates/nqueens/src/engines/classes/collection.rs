//! Collecting the classes of an empty board, on all threads.

use std::sync::{Mutex, PoisonError};

use super::histogram::Histogram;
use super::store::ClassStore;
use crate::board::guess_solutions;
use crate::engines::colours::ClassFinder;
use crate::engines::listing::boards::Boards;
use crate::error::Result;
use crate::machine::{MIB, Resources, lock, on_threads};
use crate::simd::{Backend, kernel, with_backend};

/// What is listed, and in how much memory.
#[derive(Clone, Copy)]
pub(crate) struct ClassPlan {
    pub size: usize,
    /// Whether the listing has only the first solution of each class.
    pub unique: bool,
    /// How many threads sort at once, and how many tails they have room for together.
    pub sorters: usize,
    pub tails: usize,
}

/// The first solution of each class. A few classes are stored twice.
pub(crate) struct Classes {
    pub(super) plan: ClassPlan,
    pub(super) histogram: Histogram,
    pub(super) stores: Vec<ClassStore>,
}

impl Classes {
    /// An upper bound on the memory that the classes of this board take.
    pub fn bytes(size: usize) -> u64 {
        (2.15 * guess_solutions(size as u32)) as u64 + MIB
    }

    pub fn find(plan: ClassPlan, resources: &Resources) -> Result<Self> {
        with_backend!(resources.backend, backend => Self::find_with(backend, plan, resources))
    }

    fn find_with<B: Backend>(backend: B, plan: ClassPlan, resources: &Resources) -> Result<Self> {
        let search = ClassFinder::new(backend, plan.size);
        let all = Mutex::new(Self { plan, histogram: Histogram::new(), stores: Vec::new() });
        on_threads(resources.threads, &|| {
            let mut collector = Collector::new(backend, plan.size, plan.unique);
            search.work(&resources.monitor, &mut |boards, len| {
                kernel!(backend, || collector.add(backend, boards, len));
            })?;
            let mut all = lock(&all);
            all.histogram.add(&collector.histogram);
            all.stores.push(collector.store);
            Ok(())
        })?;
        Ok(all.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

struct Collector<B: Backend> {
    unique: bool,
    store: ClassStore,
    histogram: Histogram,
    first: Boards<B>,
}

impl<B: Backend> Collector<B> {
    fn new(backend: B, size: usize, unique: bool) -> Self {
        Self {
            unique,
            store: ClassStore::new(size),
            histogram: Histogram::new(),
            first: Boards::new(backend, size),
        }
    }

    /// Stores the classes of the first `len` boards, and counts those of their upright images that are listed.
    #[inline(always)]
    fn add(&mut self, backend: B, [boards, transposed]: &[Boards<B>; 2], len: usize) {
        let Self { unique, store, histogram, first } = self;
        let images = [
            boards.upright(false),
            boards.upright(true),
            transposed.upright(false),
            transposed.upright(true),
        ];
        first.take_earliest(images);
        store.add(backend, first, len);
        if *unique {
            histogram.count([first.upright(false).prefixes()], len);
        } else {
            let [a, b, c, d] = images;
            histogram.count([a.prefixes(), b.prefixes(), c.prefixes(), d.prefixes()], len);
        }
    }
}
