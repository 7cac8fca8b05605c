//! Checkpoints. Each file is refused or belongs to some count, and a total needs every shard finished.
//!
//! Random bytes never match a checksum, so most files here have random fields and the checksum that fits them.
#![no_main]

use arbitrary::{Arbitrary, Unstructured};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// Files for `merge`. They belong together except where a [`Rarely`] says otherwise.
#[derive(Arbitrary, Debug)]
struct Input {
    count: Count,
    files: Vec<File>,
}

#[derive(Arbitrary, Debug)]
struct File {
    shard: Shard,
    bytes_instead: Rarely<Vec<u8>>,
}

#[derive(Arbitrary, Debug)]
struct Count {
    n: Number,
    unique: bool,
    units: Number,
    divisor: Number,
    shards: Number,
}

#[derive(Arbitrary, Debug)]
struct Shard {
    of_another_count: Rarely<Count>,
    /// From 0.
    index: Number,
    done: Vec<Run>,
}

#[derive(Arbitrary, Debug)]
struct Run {
    /// Of its first unit, within the shard.
    position: Number,
    units: Number,
    sum: Number,
    other_first_and_stride: Rarely<(Number, Number)>,
}

/// Seldom there, so that most files make sense and are read to the end.
#[derive(Clone, Copy, Debug)]
struct Rarely<T>(Option<T>);

impl<'a, T: Arbitrary<'a>> Arbitrary<'a> for Rarely<T> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(if bytes.ratio(15u8, 16)? { None } else { Some(bytes.arbitrary()?) }))
    }
}

/// Small numbers make fields that agree with each other, and those just below a power of two make overflows.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Number {
    small: u8,
    below_two_to_the: Rarely<u8>,
}

impl Number {
    fn value(self) -> u128 {
        let small = u128::from(self.small % 4);
        match self.below_two_to_the.0 {
            Some(exponent) => 1u128.unbounded_shl(u32::from(exponent) % 129).wrapping_sub(small),
            None => small,
        }
    }

    fn word(self) -> u64 {
        self.value() as u64
    }
}

impl Shard {
    /// As docs/records/checkpoints.md describes version 1.
    fn signed(&self, usual: &Count) -> Vec<u8> {
        let count = self.of_another_count.0.as_ref().unwrap_or(usual);
        let (index, shards) = (self.index.word(), count.shards.word());
        let run = |run: &Run| {
            let (first, stride) = match run.other_first_and_stride.0 {
                Some((first, stride)) => (first.word(), stride.word()),
                None => (run.position.word().wrapping_mul(shards).wrapping_add(index), shards),
            };
            let sum = run.sum.value().to_string();
            json!({ "first": first, "stride": stride, "units": run.units.word(), "sum": sum })
        };
        let mut file = json!({
            "format": "nqueens-checkpoint",
            "version": 1,
            "count": {
                "n": count.n.word(),
                "unique": count.unique,
                "puzzle": "any",
                "scheme": "halves-1",
                "units": count.units.word(),
                "divisor": count.divisor.word(),
            },
            "shard": format!("{}/{shards}", index.wrapping_add(1)),
            "done": self.done.iter().map(run).collect::<Value>(),
        });
        file["checksum"] = json!(format!("{:x}", Sha256::digest(file.to_string())));
        file.to_string().into_bytes()
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let Input { count, files } = input;
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<_> = (0..files.len()).map(|index| folder.path().join(index.to_string())).collect();
    for (file, path) in files.iter().zip(&paths) {
        let bytes = file.bytes_instead.0.clone().unwrap_or_else(|| file.shard.signed(&count));
        std::fs::write(path, bytes).unwrap();
    }
    let merged = nqueens::merge(&paths);

    assert!(merged.size.is_some() || merged.refused.len() == files.len());
    if merged.total.is_some() {
        assert!(merged.refused.is_empty() && merged.missing.is_empty() && merged.unfinished.is_empty());
        assert!(merged.shards as usize <= files.len());
    }
    // If this fails, the fuzzer has stopped reaching the checks behind the checksum.
    for (file, path) in files.iter().zip(&paths).filter(|(file, _)| file.bytes_instead.0.is_none()) {
        let mut problems = merged.refused.iter().filter(|(refused, _)| refused == path);
        assert!(!problems.any(|(_, problem)| problem.contains("its checksum")), "{file:?}");
    }
});
