//! The content of a checkpoint. docs/records/checkpoints.md describes it, and **every release must read version 1**.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::advice::Advice;
use crate::board::{Diagonal, Puzzle};
use crate::count::finished::FinishedUnits;
use crate::count::shard::Shard;
use crate::engines::counting::units::{Scheme, Units};

const FORMAT: &str = "nqueens-checkpoint";
const VERSION: u32 = 1;

/// No count comes near this, and sums below it cannot overflow however many there are.
const MAX_SUM: u128 = 1 << 96;

/// Which count a checkpoint belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Identity {
    pub n: u32,
    pub unique: bool,
    /// The fingerprint of the size and the constraints.
    puzzle: String,
    pub scheme: String,
    pub units: u64,
    pub divisor: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct SavedCount {
    pub identity: Identity,
    pub shard: Shard,
    pub finished: FinishedUnits,
}

/// Read first, so that a later version gets its own message.
#[derive(Deserialize)]
struct VersionHeader {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCount {
    format: String,
    version: u32,
    count: Identity,
    shard: String,
    done: Vec<StoredRun>,
    /// Covers the compact JSON of the other fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

/// The units `first`, `first + stride` and so on.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRun {
    first: u64,
    stride: u32,
    units: u64,
    sum: String,
}

fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Identity {
    pub fn of(puzzle: &Puzzle, unique: bool, units: &Units<'_>) -> Self {
        let mut text = format!("n {}\n", puzzle.size());
        text.extend(puzzle.queens().map(|queen| format!("queen {} {}\n", queen.row, queen.column)));
        text.extend(puzzle.blocked().map(|square| format!("block {} {}\n", square.row, square.column)));
        text.extend(puzzle.banned().map(|diagonal| match diagonal {
            Diagonal::Rising(sum) => format!("rising {sum}\n"),
            Diagonal::Falling(difference) => format!("falling {difference}\n"),
        }));
        Self {
            n: puzzle.size(),
            unique,
            puzzle: sha256(&text),
            scheme: units.scheme.to_string(),
            units: units.len,
            divisor: units.divisor as u32,
        }
    }

    /// `None` if it is from a later release.
    pub fn scheme(&self) -> Option<Scheme> {
        self.scheme.parse().ok()
    }

    /// How this differs from `other`, in words that follow "it is". The Slurm script looks for their start.
    pub fn difference(&self, other: &Self) -> Option<String> {
        self.other_question(other).or_else(|| (self != other).then(|| "cut into units in another way".into()))
    }

    /// The option that would turn the count `asked` into this one, if one would.
    pub fn advice_for(&self, asked: &Self) -> Option<Advice> {
        let advice = if self.unique { Advice::SetUnique } else { Advice::LeaveOutUnique };
        (self.puzzle == asked.puzzle && self.unique != asked.unique).then_some(advice)
    }

    /// As [`Self::difference`], whatever the units.
    pub fn other_question(&self, other: &Self) -> Option<String> {
        if self.n != other.n {
            Some(format!("for n = {}, not {}", self.n, other.n))
        } else if self.puzzle != other.puzzle {
            Some("for another puzzle of that size".into())
        } else if self.unique != other.unique {
            Some(format!("for a count of {} solutions", if self.unique { "only the unique" } else { "all" }))
        } else {
            None
        }
    }
}

impl SavedCount {
    pub fn is_finished(&self) -> bool {
        self.finished.done() == self.shard.len(self.identity.units)
    }

    pub fn to_json(&self) -> String {
        let run = |(positions, sum): (std::ops::Range<u64>, u128)| StoredRun {
            first: self.shard.unit(positions.start),
            stride: self.shard.parts(),
            units: positions.end - positions.start,
            sum: sum.to_string(),
        };
        let mut stored = StoredCount {
            format: FORMAT.into(),
            version: VERSION,
            count: self.identity.clone(),
            shard: self.shard.to_string(),
            done: self.finished.runs().map(run).collect(),
            checksum: None,
        };
        stored.checksum = Some(stored.checksum());
        serde_json::to_string_pretty(&stored).expect("plain data always serialises") + "\n"
    }

    /// The error says what is wrong, in words that follow the file's name.
    pub fn from_json(bytes: &[u8]) -> Result<Self, String> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let unreadable = |error| format!("it is damaged, or no checkpoint: {error}");
        let VersionHeader { format, version } = serde_json::from_slice(bytes).map_err(unreadable)?;
        if format != FORMAT {
            return Err("it is no checkpoint".into());
        }
        if version != VERSION {
            return Err(format!(
                "it has format version {version}, and this release reads version {VERSION}; upgrade nqueens"
            ));
        }
        let mut stored: StoredCount = serde_json::from_slice(bytes).map_err(unreadable)?;
        if stored.checksum.take() != Some(stored.checksum()) {
            return Err("it is damaged: its checksum does not match".into());
        }
        stored.validate().ok_or_else(|| "it is damaged: its numbers contradict each other".into())
    }
}

impl StoredCount {
    fn checksum(&self) -> String {
        sha256(&serde_json::to_string(self).expect("plain data always serialises"))
    }

    fn validate(self) -> Option<SavedCount> {
        let shard: Shard = self.shard.parse().ok()?;
        let mut finished = FinishedUnits::default();
        let mut previous_end = 0;
        for run in self.done {
            let start = run.first / u64::from(shard.parts());
            let end = start
                .checked_add(run.units)
                .filter(|&end| start < end && end <= shard.len(self.count.units))?;
            let sum = run.sum.parse().ok().filter(|&sum| sum < MAX_SUM - finished.sum())?;
            if run.stride != shard.parts() || run.first != shard.unit(start) || start < previous_end {
                return None;
            }
            finished.add(start..end, sum);
            previous_end = end;
        }
        (self.count.divisor > 0).then_some(SavedCount { identity: self.count, shard, finished })
    }
}
