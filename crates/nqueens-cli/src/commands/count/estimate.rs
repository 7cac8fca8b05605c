//! What `--estimate` prints.

use nqueens::Estimate;
use serde_json::json;

use super::reply::Reply;
use crate::terminal::duration;

/// `allowed_threads` is `None` for a GPU.
pub fn describe_estimate(estimate: Estimate, allowed_threads: Option<usize>) -> Reply {
    let Estimate { core_seconds, low, high, units, samples, extrapolated, threads, .. } = estimate;
    let device = if allowed_threads.is_some() { "one core" } else { "this GPU" };
    let mut text = format!(
        "about {} of {device} (95 % range: {} to {})",
        duration(core_seconds),
        duration(low),
        duration(high)
    );
    if allowed_threads.is_some() && threads > 1 {
        text += &format!("\nabout {} on {threads} threads", duration(core_seconds / threads as f64));
    }
    if let Some(allowed) = allowed_threads.filter(|&allowed| allowed > threads) {
        text += &format!(
            "\nonly {threads} of the {allowed} threads would count: the board is small, or the others need more --memory"
        );
    }
    text += &format!("\nfrom {samples} random samples of {units} units");
    if extrapolated {
        text +=
            "\nextrapolated: the units are too long to time whole, so a random part of each was scaled up";
    }
    let details = json!({
        "core_seconds": core_seconds,
        "low": low,
        "high": high,
        "units": units.to_string(),
        "samples": samples,
        "extrapolated": extrapolated,
        "threads": threads,
    });
    Reply { text: text + "\n", details }
}
