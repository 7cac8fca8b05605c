//! Checkpoints. Each file is refused or belongs to some count, and a total needs every shard finished.
//!
//! Random bytes never match a checksum, so most files here have random fields and the checksum that fits them.
#![no_main]

use arbitrary::Arbitrary;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

#[derive(Arbitrary, Debug)]
enum File {
    Bytes(Vec<u8>),
    Signed(Fields),
}

#[derive(Arbitrary, Debug)]
struct Fields {
    n: Number,
    unique: bool,
    units: Number,
    divisor: Number,
    shard: (Number, Number),
    done: Vec<Run>,
}

#[derive(Arbitrary, Debug)]
struct Run {
    first: Number,
    stride: Number,
    units: Number,
    sum: Number,
}

/// Small numbers make fields that agree with each other, and those near a power of two make overflows.
#[derive(Arbitrary, Clone, Copy, Debug)]
enum Number {
    Small(u8),
    BelowPowerOfTwo { exponent: u8, by: u8 },
}

impl Number {
    fn value(self) -> u128 {
        match self {
            Self::Small(number) => (number % 8).into(),
            Self::BelowPowerOfTwo { exponent, by } => {
                1u128.unbounded_shl(u32::from(exponent) % 129).wrapping_sub((by % 4).into())
            }
        }
    }

    fn json(self) -> Value {
        json!(self.value() as u64)
    }
}

impl Fields {
    /// As docs/checkpoints.md describes version 1.
    fn signed(&self) -> Vec<u8> {
        let run = |run: &Run| {
            let sum = run.sum.value().to_string();
            json!({ "first": run.first.json(), "stride": run.stride.json(), "units": run.units.json(), "sum": sum })
        };
        let mut file = json!({
            "format": "nqueens-checkpoint",
            "version": 1,
            "count": {
                "n": self.n.json(),
                "unique": self.unique,
                "puzzle": "any",
                "scheme": "halves-1",
                "units": self.units.json(),
                "divisor": self.divisor.json(),
            },
            "shard": format!("{}/{}", self.shard.0.value(), self.shard.1.value()),
            "done": self.done.iter().map(run).collect::<Value>(),
        });
        file["checksum"] = json!(format!("{:x}", Sha256::digest(file.to_string())));
        file.to_string().into_bytes()
    }
}

libfuzzer_sys::fuzz_target!(|files: Vec<File>| {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<_> = (0..files.len()).map(|index| folder.path().join(index.to_string())).collect();
    for (file, path) in files.iter().zip(&paths) {
        match file {
            File::Bytes(bytes) => std::fs::write(path, bytes).unwrap(),
            File::Signed(fields) => std::fs::write(path, fields.signed()).unwrap(),
        }
    }
    let merged = nqueens::merge(&paths);

    assert!(merged.size.is_some() || merged.refused.len() == files.len());
    if merged.total.is_some() {
        assert!(merged.refused.is_empty() && merged.missing.is_empty() && merged.unfinished.is_empty());
        assert!(merged.shards as usize <= files.len());
    }
    // If this fails, the fuzzer has stopped reaching the checks behind the checksum.
    for (file, path) in files.iter().zip(&paths).filter(|(file, _)| matches!(file, File::Signed(_))) {
        let mut problems = merged.refused.iter().filter(|(refused, _)| refused == path);
        assert!(!problems.any(|(_, problem)| problem.contains("its checksum")), "{file:?}");
    }
});
