//! The index of a colour's build side: a tree or a trie. It stays for as long as the jobs have the same build side.

use super::budget::Budget;
use super::build_lister::{BuildLister, IndexContents};
use super::kernels::choice::Density;
use super::tree::buffer::BuildBuffer;
use super::tree::builder::build;
use super::tree::shape::Tree;
use super::trie::shape::Trie;
use crate::error::Result;
use crate::simd::Backend;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Tree,
    Trie,
}

pub(super) struct BuildSide<B: Backend> {
    pub tree: Tree<B>,
    pub trie: Trie,
    /// What the index holds. `None` if the last list did not fit.
    held: Option<(IndexContents, Form)>,
}

impl<B: Backend> Default for BuildSide<B> {
    fn default() -> Self {
        Self { tree: Tree::default(), trie: Trie::default(), held: None }
    }
}

/// A list to index, and all that decides between a tree and a trie.
pub(super) struct BuildRequest<'a, B: Backend> {
    pub build_lister: BuildLister<'a, B>,
    pub probe_squares: &'a [u32],
    pub density: Density,
    pub budget: Budget,
}

impl<B: Backend> BuildSide<B> {
    pub fn form(&self) -> Option<Form> {
        self.held.as_ref().map(|&(_, form)| form)
    }

    /// Lists the placements and builds their index, unless it is there already. Returns false if there are too many
    /// placements.
    pub fn build_index(
        &mut self,
        mut request: BuildRequest<'_, B>,
        buffer: &mut BuildBuffer,
    ) -> Result<bool> {
        let contents = request.build_lister.contents();
        if self.held.as_ref().is_none_or(|(held, _)| *held != contents) {
            self.held = None;
            if self.make_tree(&mut request, buffer)? {
                self.held = Some((contents, Form::Tree));
            } else if self.make_trie(&mut request)? {
                self.held = Some((contents, Form::Trie));
            }
        }
        Ok(self.held.is_some())
    }

    fn make_tree(&mut self, request: &mut BuildRequest<'_, B>, buffer: &mut BuildBuffer) -> Result<bool> {
        let BuildRequest { ref mut build_lister, probe_squares, density, budget } = *request;
        let fits = build_lister.fill_buffer(buffer, budget.tree)?;
        if fits {
            build(
                &mut self.tree,
                build_lister.backend,
                buffer,
                density.kernel_in_tree(budget),
                probe_squares,
                build_lister.monitor,
            )?;
        }
        Ok(fits)
    }

    /// All paths in a trie must be on the same rows, so a trie can only take a job with one layer.
    fn make_trie(&mut self, request: &mut BuildRequest<'_, B>) -> Result<bool> {
        let BuildRequest { ref mut build_lister, probe_squares, density, budget } = *request;
        let trie = &mut self.trie;
        let [even] = Vec::from_iter(build_lister.job.layers())[..] else { return Ok(false) };
        if budget.trie == 0 {
            return Ok(false);
        }
        trie.start(build_lister.rows(even), probe_squares);
        let all_fit = build_lister.list(even, &trie.rows.clone(), |list, _| {
            let fits = trie.paths.len() + list.records.len() <= budget.trie;
            if fits {
                trie.add(list);
            }
            fits
        })?;
        if all_fit {
            trie.finish(density.kernel_in_trie(), budget.leaf, build_lister.monitor)?;
        }
        Ok(all_fit)
    }
}
