//! Adding up the checkpoints of a count's shards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::file::load;
use super::saved::SavedCount;

/// What [`merge`] found. Shards go by their index, from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Merged {
    /// The count, if every shard is finished and no file was refused.
    pub total: Option<u128>,
    /// The size of the board, if any file could be read.
    pub size: Option<u32>,
    /// Whether classes of solutions were counted.
    pub unique: bool,
    /// How many shards the count has, or 0 if no file could be read.
    pub shards: u32,
    /// Shards with no usable file.
    pub missing: Vec<u32>,
    /// Shards that still have units to count.
    pub unfinished: Vec<u32>,
    /// How many shards are finished in more than one file, with the same result.
    pub confirmed: u32,
    /// Files that do not exist.
    pub absent: Vec<PathBuf>,
    /// Files that are damaged, belong to another count, or contradict a copy, each with the reason.
    pub refused: Vec<(PathBuf, String)>,
}

/// Adds up shards, each once. The count in question is the one that most of the files belong to.
pub fn merge(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Merged {
    let mut merged = Merged::default();
    let mut files = Vec::new();
    for path in paths.into_iter().map(|path| path.as_ref().to_owned()) {
        match load(&path) {
            Ok(Some(saved)) => files.push((path, saved)),
            Ok(None) => merged.absent.push(path),
            Err(problem) => merged.refused.push((path, problem)),
        }
    }
    let Some(usual) = most_usual(&files) else { return merged };
    merged.size = Some(usual.identity.n);
    merged.unique = usual.identity.unique;
    merged.shards = usual.shard.parts();
    let mut copies = BTreeMap::<_, Vec<_>>::new();
    for entry @ (path, saved) in &files {
        match foreignness(saved, usual) {
            Some(difference) => merged.refused.push((path.clone(), format!("it is {difference}"))),
            None => copies.entry(saved.shard.index()).or_default().push(entry),
        }
    }
    let sum: u128 = (1..=merged.shards)
        .filter_map(|index| merged.add(index, copies.get(&index).map_or(&[], Vec::as_slice)))
        .sum();
    let is_whole = merged.missing.is_empty() && merged.unfinished.is_empty() && merged.refused.is_empty();
    merged.total = is_whole.then_some(sum / u128::from(usual.identity.divisor));
    merged
}

fn foreignness(saved: &SavedCount, usual: &SavedCount) -> Option<String> {
    let (parts, usual_parts) = (saved.shard.parts(), usual.shard.parts());
    let other_parts = (parts != usual_parts).then(|| format!("one of {parts} shards, not of {usual_parts}"));
    saved.identity.difference(&usual.identity).or(other_parts)
}

/// A file of the count that has the most files, the earliest if that is a tie.
fn most_usual(files: &[(PathBuf, SavedCount)]) -> Option<&SavedCount> {
    let mut counts: Vec<(&SavedCount, usize)> = Vec::new();
    for (_, saved) in files {
        match counts.iter_mut().find(|(known, _)| foreignness(saved, known).is_none()) {
            Some((_, files)) => *files += 1,
            None => counts.push((saved, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|&(_, files)| files).map(|(saved, _)| saved)
}

impl Merged {
    /// The shard's sum, if its copies settle it.
    fn add(&mut self, index: u32, copies: &[&(PathBuf, SavedCount)]) -> Option<u128> {
        let Some((best_path, best)) = copies.iter().max_by_key(|(_, saved)| saved.ledger.done()) else {
            self.missing.push(index);
            return None;
        };
        let refused_before = self.refused.len();
        for (path, _) in copies.iter().filter(|(_, saved)| saved.ledger.contradicts(&best.ledger)) {
            let problem = format!(
                "it disagrees with {} on shard {index}; delete both and count it again",
                best_path.display()
            );
            self.refused.push((path.clone(), problem));
        }
        if self.refused.len() > refused_before {
            self.missing.push(index);
        } else if best.is_finished() {
            self.confirmed += u32::from(copies.iter().any(|(path, saved)| {
                saved.is_finished() && path.canonicalize().ok() != best_path.canonicalize().ok()
            }));
            return Some(best.ledger.sum());
        } else {
            self.unfinished.push(index);
        }
        None
    }
}
