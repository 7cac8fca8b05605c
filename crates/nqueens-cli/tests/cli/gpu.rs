//! With the feature `gpu`, these need an adapter.

use crate::support::run;

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_the_engine_says_so() {
    run("count 8 --device gpu").refused("--features gpu");
}

#[cfg(feature = "gpu")]
#[test]
fn shards_from_both_devices_merge() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| crate::support::run_in(folder.path(), args, "").answer();
    here("count 13 --shard 1/2 --checkpoint 1 --device gpu --adapter 1");
    here("count 13 --shard 2/2 --checkpoint 2 --scheme halves-1");
    here("count 13 --shard 2/2 --checkpoint again --device gpu");
    assert_eq!(here("merge 1 2 again"), "73712\n");
    assert!(here("count 13 --estimate --device gpu").contains("of this GPU"));
    assert!(here("info").contains("gpu 1 "));
}

#[cfg(all(feature = "gpu", target_os = "linux"))]
#[test]
fn there_is_no_silent_fall_back() {
    run("count 8 --device gpu --queen a1").refused("empty boards");
    run("count 8 --device gpu --adapter nonesuch").refused("no GPU adapter matches");
    run("count 8 --device gpu --memory 1MiB").refused("too small");
    run("count 8 --adapter 1").refused("--device gpu");
    let output =
        crate::support::nqueens("count 8 --device gpu").env("VK_ICD_FILENAMES", "none").output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("no GPU adapter was found")
    );
}

#[test]
fn the_processor_finishes_a_checkpoint_that_no_gpu_counts() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args| crate::support::run_in(folder.path(), args, "");
    here("count 9 --checkpoint saved").answer();
    let resumed = here("count 9 --checkpoint saved --device gpu --adapter 1");
    assert!(resumed.out == "352\n" && resumed.err.contains("colours-1, which only the processor counts"));
}
