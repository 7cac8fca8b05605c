//! Adding up the checkpoints of a count's shards.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::file::load;
use super::saved::SavedCount;
use crate::engines::counting::units::Scheme;

type File = (PathBuf, SavedCount);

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
    /// The scheme of the shards that the fields above describe, if this release knows it.
    pub scheme: Option<Scheme>,
    /// The shards of the same count under another scheme, if there are any. If they have a total too, it is the same,
    /// and the two sets confirm each other.
    pub other_scheme: Option<Box<Merged>>,
}

/// Adds up shards, each once. The count in question is the one that most of the files belong to.
///
/// A folder stands for the files in it whose names end in `.json`, except the hidden ones.
///
/// Shards of different schemes do not add up, so each scheme's are a set of their own. One whole set gives the total,
/// and two must agree.
pub fn merge(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Merged {
    let mut unread = Merged::default();
    let mut files = Vec::new();
    let mut names = Vec::new();
    for path in paths.into_iter().map(|path| path.as_ref().to_owned()) {
        match path.is_dir().then(|| checkpoints_in(&path)) {
            None => names.push(path),
            Some(Ok(found)) if found.is_empty() => unread.absent.push(path.join("*.json")),
            Some(Ok(found)) => names.extend(found),
            Some(Err(error)) => unread.refused.push((path, format!("it cannot be read: {error}"))),
        }
    }
    for path in names {
        match load(&path) {
            Ok(Some(saved)) => files.push((path, saved)),
            Ok(None) => unread.absent.push(path),
            Err(problem) => unread.refused.push((path, problem)),
        }
    }
    let Some(usual) = most_usual(&files).map(|saved| saved.identity.clone()) else { return unread };
    let (others, files): (Vec<_>, Vec<_>) = files.into_iter().partition(|(_, saved)| {
        let schemes = saved.identity.scheme().zip(usual.scheme());
        saved.identity.other_question(&usual).is_none() && schemes.is_some_and(|(one, other)| one != other)
    });
    let mut merged = if others.is_empty() { add_up(&files) } else { add_up_both(&files, &others) };
    merged.absent = unread.absent;
    merged.refused.splice(..0, unread.refused);
    if !merged.refused.is_empty() {
        merged.total = None;
        if let Some(other) = &mut merged.other_scheme {
            other.total = None;
        }
    }
    merged
}

/// What a shell makes of `folder/*.json`. On a share, macOS keeps a hidden `._1.json` beside `1.json`.
fn checkpoints_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir()? {
        let name = entry?.file_name();
        if name.as_encoded_bytes().ends_with(b".json") && !name.as_encoded_bytes().starts_with(b".") {
            found.push(folder.join(name));
        }
    }
    found.sort();
    Ok(found)
}

/// The shards of one scheme. It may have a total although files are refused.
fn add_up(files: &[File]) -> Merged {
    let mut merged = Merged::default();
    let Some(usual) = most_usual(files) else { return merged };
    merged.size = Some(usual.identity.n);
    merged.unique = usual.identity.unique;
    merged.scheme = usual.identity.scheme();
    merged.shards = usual.shard.parts();
    let mut copies = BTreeMap::<_, Vec<_>>::new();
    for entry @ (path, saved) in files {
        match foreignness(saved, usual) {
            Some(difference) => merged.refused.push((path.clone(), format!("it is {difference}"))),
            None => copies.entry(saved.shard.index()).or_default().push(entry),
        }
    }
    let sum: u128 = (1..=merged.shards)
        .filter_map(|index| merged.add(index, copies.get(&index).map_or(&[], Vec::as_slice)))
        .sum();
    let is_whole = merged.missing.is_empty() && merged.unfinished.is_empty();
    merged.total = is_whole.then_some(sum / u128::from(usual.identity.divisor));
    merged
}

/// `files` have the scheme of most, and `others` are for the same count under another.
fn add_up_both(files: &[File], others: &[File]) -> Merged {
    let (mut merged, mut second) = (add_up(files), add_up(others));
    let name = |set: &Merged| set.scheme.map(|scheme| scheme.to_string()).unwrap_or_default();
    let (usual, other) = (name(&merged), name(&second));
    let problem = match (merged.total, second.total) {
        (None, None) => Some(format!(
            "it is of the scheme {other}, and does not add up with shards of {usual}; finish either set under its \
             own scheme. A file keeps its scheme, so delete it or name a new one"
        )),
        (Some(total), Some(other_total)) if total != other_total => Some(format!(
            "its set, of the scheme {other}, adds up to {other_total}, and that of {usual} to {total}; one is wrong, \
             so count both again on other machines and merge each with its copy"
        )),
        (None, Some(_)) => {
            std::mem::swap(&mut merged, &mut second);
            None
        }
        (Some(_), _) => None,
    };
    merged.refused.append(&mut second.refused);
    if let Some(problem) = problem {
        merged.refused.extend(others.iter().map(|(path, _)| (path.clone(), problem.clone())));
    }
    merged.other_scheme = Some(Box::new(second));
    merged
}

fn foreignness(saved: &SavedCount, usual: &SavedCount) -> Option<String> {
    let (parts, usual_parts) = (saved.shard.parts(), usual.shard.parts());
    let other_parts = (parts != usual_parts).then(|| format!("one of {parts} shards, not of {usual_parts}"));
    saved.identity.difference(&usual.identity).or(other_parts)
}

/// A file of the count that has the most files, the earliest if that is a tie.
fn most_usual(files: &[File]) -> Option<&SavedCount> {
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
    fn add(&mut self, index: u32, copies: &[&File]) -> Option<u128> {
        let Some((best_path, best)) = copies.iter().max_by_key(|(_, saved)| saved.finished.done()) else {
            self.missing.push(index);
            return None;
        };
        let refused_before = self.refused.len();
        for (path, _) in copies.iter().filter(|(_, saved)| saved.finished.contradicts(&best.finished)) {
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
            return Some(best.finished.sum());
        } else {
            self.unfinished.push(index);
        }
        None
    }
}
