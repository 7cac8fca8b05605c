//! With the feature `gpu`, these need an adapter.

#[cfg(all(feature = "gpu", target_os = "linux"))]
mod mock_driver;

use crate::support::{run, run_in};

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_the_engine_says_so() {
    run("count 8 --device gpu").refused("the Cargo feature `gpu`");
    // No build could do these on a card.
    run("count 40 --device gpu").refused("32");
    run("count 1..3 --device gpu --queen a1").refused("empty boards");
}

#[cfg(feature = "gpu")]
#[test]
fn shards_from_both_devices_merge() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| run_in(folder.path(), &format!("{args} --quiet"), "").answer();
    here("count 13 --shard 1/2 --checkpoint 1 --device gpu --adapter 1");
    here("count 13 --shard 2/2 --checkpoint 2");
    here("count 13 --shard 2/2 --checkpoint again --device gpu --scheme colours-1");
    assert_eq!(here("merge 1 2 again"), "73712\n");
    assert!(here("count 13 --estimate --device gpu").contains("of this GPU"));
    assert!(here("info").contains("gpu 1 "));
}

#[cfg(all(feature = "gpu", target_os = "linux"))]
#[test]
fn there_is_no_silent_fall_back() {
    run("count 8 --device gpu --queen a1").refused("empty boards");
    run("count 8 --device gpu --adapter nonesuch").refused("no GPU adapter matches");
    run("count 8 --device gpu --adapter 0").refused("no GPU adapter matches");
    run("count 8 --device gpu --memory 1MiB").refused("too small");
    run("count 8 --adapter 1").refused("--device gpu");
    let without_drivers =
        crate::support::nqueens("count 8 --device gpu").env("VK_ICD_FILENAMES", "none").output();
    crate::support::Outcome::of(without_drivers.unwrap()).refused("no GPU adapter was found");

    // Standard error is no terminal here, as in a job's log.
    let in_software = run("count 8 --device gpu --adapter llvmpipe");
    assert!(in_software.out == "92\n" && in_software.err.contains("software); --device cpu is much faster"));
}

#[test]
fn the_processor_counts_the_halves_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let on_processor = |args: &str| {
        let outcome = run_in(folder.path(), &format!("count 9 --device gpu {args}"), "");
        assert!(
            outcome.status == 0 && outcome.err.contains("halves-1, so the processor does"),
            "{outcome:?}"
        );
        outcome.out
    };
    assert_eq!(on_processor("--scheme halves-1"), "352\n");
    assert_eq!(on_processor("--scheme halves-1 --checkpoint saved"), "352\n");
    assert_eq!(on_processor("--checkpoint saved --adapter 1"), "352\n");
    assert!(on_processor("--scheme halves-1 --estimate").contains("of one core"));
    run("count 9 --device gpu --scheme halves-1 --queen a1").refused("empty boards");
}
