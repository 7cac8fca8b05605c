//! What takes a real card or its failure, with a driver that pretends. These need lavapipe and a C compiler.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::checkpoints::progress;
use crate::support::{Outcome, nqueens, run_in, wait_until};

/// Builds a driver for a card on each of these PCI buses, and returns what names them to Vulkan. Bus 0 is no address.
fn install(folder: &Path, buses: &[u8]) -> String {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/gpu/mock_driver.c");
    let manifests = buses.iter().enumerate().map(|(card, bus)| {
        let [library, manifest] = ["so", "json"].map(|kind| folder.join(format!("card{card}.{kind}")));
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", &format!("-DBUS={bus}"), source, "-o"]).arg(&library);
        assert!(compiler.status().unwrap().success());
        let driver = json!({ "library_path": library, "api_version": "1.3.0" });
        fs::write(&manifest, json!({ "file_format_version": "1.0.0", "ICD": driver }).to_string()).unwrap();
        manifest.display().to_string()
    });
    Vec::from_iter(manifests).join(":")
}

#[test]
fn a_driver_reset_ends_the_count_with_its_checkpoint_good() {
    // It may show while a thread waits, or when it submits.
    for failing_calls in ["Semaphore", "Submit"] {
        let folder = tempfile::tempdir().unwrap();
        let mut count = nqueens("count 19 --checkpoint saved --checkpoint-every 0.01 --device gpu --quiet");
        count.env("VK_ICD_FILENAMES", install(folder.path(), &[1])).env("FAILING_CALLS", failing_calls);
        let child = count.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| progress(folder.path()).0 > 0);
        fs::write(folder.path().join("reset"), "").unwrap();
        let outcome = Outcome::of(child.wait_with_output().unwrap());
        assert_eq!(outcome.err.lines().count(), 1, "{outcome:?}");
        outcome.refused("the device was lost");
        assert!(progress(folder.path()).0 > 0);
        assert_eq!(run_in(folder.path(), "count 19 --checkpoint saved", "").answer(), "4968057848\n");
    }
}

#[test]
fn software_does_not_stand_in_for_an_assigned_card() {
    let count = |variable: &str, options: &str| {
        let mut count = nqueens(&format!("count 6 --device gpu --quiet {options}"));
        count.env("VK_LOADER_DRIVERS_SELECT", "lvp*").env_remove("NVIDIA_DRIVER_CAPABILITIES");
        Outcome::of(count.env(variable, "0").output().unwrap())
    };
    count("ROCR_VISIBLE_DEVICES", "").refused("ROCR_VISIBLE_DEVICES is set, but no card");
    count("NVIDIA_VISIBLE_DEVICES", "").refused("`graphics` in NVIDIA_DRIVER_CAPABILITIES");
    assert_eq!(count("ROCR_VISIBLE_DEVICES", "--adapter llvmpipe").answer(), "4\n");
}

/// Runs `count` on a machine with cards on these buses. Also returns the buses of the cards that it opened.
fn count_with(buses: &[u8], assigned: &str, options: &str) -> (Outcome, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut count = nqueens(&format!("count {options} --device gpu --quiet"));
    count.env("VK_ICD_FILENAMES", install(folder.path(), buses)).env("CUDA_VISIBLE_DEVICES", assigned);
    let outcome = Outcome::of(count.current_dir(&folder).output().unwrap());
    (outcome, fs::read_to_string(folder.path().join("opened")).unwrap_or_default())
}

#[test]
fn the_assigned_card_counts() {
    for (buses, assigned, options, bus) in [
        (&[7][..], "3", "6", "7\n"),
        (&[7, 7], "0", "6", "7\n"),
        (&[9, 5, 9, 5], "1", "6", "9\n"),
        (&[9, 5, 9, 5], "0", "6 --adapter llvmpipe", "5\n"),
        (&[0, 0], "0,1", "6", "0\n"),
        (&[5, 9], "0", "6 --adapter 2", "9\n"),
    ] {
        let (outcome, opened) = count_with(buses, assigned, options);
        assert_eq!((&*outcome.answer(), &*opened), ("4\n", bus), "{buses:?} {assigned} {options}");
    }
}

#[test]
fn an_assignment_that_cannot_be_followed_is_refused() {
    count_with(&[7], "NoDevFiles", "6").0.refused("assigns no card");
    count_with(&[5, 9], "GPU-5a1f0c7e", "6").0.refused("which of 2 cards");
    count_with(&[0, 9], "1", "6 --adapter llvmpipe").0.refused("which of 2 cards");
}

#[test]
fn a_run_opens_the_card_once() {
    for options in ["4..9", "9 --by-symmetry", "9 --checkpoint saved", "12 --estimate"] {
        let (outcome, opened) = count_with(&[7], "0", options);
        outcome.answer();
        assert_eq!(opened, "7\n", "{options}");
    }
}
