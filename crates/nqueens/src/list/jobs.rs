//! The jobs of a listing, in order: from the walk, or from the classes once those are found.

use super::job::{ListJob, Work};
use super::skip::LARGEST_TO_LIST_AND_DROP;
use super::walk::Walk;
use crate::engines::classes::{ClassPass, ClassPlan, Classes, class_passes, prefixes_with};
use crate::engines::listing::boards::PREFIX_LEN;
use crate::error::Result;
use crate::machine::Resources;

/// From this size the classes take long enough to find that the walk gives some jobs first.
const LEAST_SIZE_WITH_A_WAIT: usize = 16;

// Only the walk can start where a skip was counted.
const _: () = assert!(LEAST_SIZE_WITH_A_WAIT <= LARGEST_TO_LIST_AND_DROP + 1);

/// How many jobs those are. They are short, so that the first solutions come at once.
const JOBS_BEFORE_THE_WAIT: usize = 4;

pub(super) enum Jobs {
    Walk(Walk),
    BeforeClasses(Prelude),
    Passes(std::vec::IntoIter<ClassPass>),
}

pub(super) struct Prelude {
    walk: Walk,
    jobs_left: usize,
    /// Where the walk has got to.
    next_prefix: usize,
    plan: ClassPlan,
    resources: Resources,
}

impl Jobs {
    pub fn new(mut walk: Walk, classes: Option<ClassPlan>, resources: &Resources) -> Self {
        let Some(plan) = classes else { return Self::Walk(walk) };
        walk.head_len = PREFIX_LEN;
        let jobs_left = if plan.size >= LEAST_SIZE_WITH_A_WAIT { JOBS_BEFORE_THE_WAIT } else { 0 };
        Self::BeforeClasses(Prelude { walk, jobs_left, next_prefix: 0, plan, resources: resources.clone() })
    }

    pub fn next(&mut self) -> Result<Option<ListJob>> {
        match self {
            Self::Walk(walk) => walk.next_job(),
            Self::BeforeClasses(Prelude { jobs_left: 0, next_prefix, plan, resources, .. }) => {
                *self =
                    Self::Passes(class_passes(Classes::find(*plan, resources)?, *next_prefix).into_iter());
                self.next()
            }
            Self::BeforeClasses(prelude) => {
                let job = prelude.walk.next_job()?;
                if let Some(ListJob { work: Work::Tail(task), .. }) = &job {
                    prelude.next_prefix = prefixes_with(&task.head).end;
                    prelude.jobs_left -= 1;
                }
                Ok(job)
            }
            Self::Passes(passes) => {
                Ok(passes.next().map(|pass| ListJob { progress: pass.progress, work: Work::Pass(pass) }))
            }
        }
    }
}
