//! What a count prints, as text and as JSON.

use std::path::Path;

use nqueens::Shard;
use serde_json::{Value, json};

use crate::terminal::harmless;

pub struct Reply {
    /// Whole lines.
    pub text: String,
    /// An object.
    pub details: Value,
}

impl Reply {
    pub fn total(total: u128) -> Self {
        Self { text: format!("{total}\n"), details: json!({ "count": total.to_string() }) }
    }

    pub fn finished_shard(shard: Option<Shard>, checkpoint: &Path) -> Self {
        let shard = shard.map(|shard| shard.to_string()).unwrap_or_default();
        let text = format!(
            "shard {shard} is finished and saved in {}; `nqueens merge` adds up all shards",
            checkpoint.display()
        );
        Self { text: harmless(text) + "\n", details: json!({ "shard": shard, "finished": true }) }
    }

    pub fn by_square(counts: &[Vec<u128>], separator: &str) -> Self {
        // The board of n = 0 has one solution, and no row to show it.
        let total: u128 = counts.first().map_or(1, |row| row.iter().sum());
        let digits = Vec::from_iter(counts.iter().map(|row| Vec::from_iter(row.iter().map(u128::to_string))));
        Self {
            text: digits.iter().map(|row| row.join(separator) + "\n").collect(),
            details: json!({ "count": total.to_string(), "by_square": digits }),
        }
    }

    /// One line, with the fields of the `question` first.
    pub fn into_json(self, mut question: Value) -> String {
        for (key, value) in self.details.as_object().into_iter().flatten() {
            question[key] = value.clone();
        }
        format!("{question}\n")
    }
}
