use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::file::{LockedFile, load};
use super::merge::merge;
use super::resume::Checkpoint;
use super::saved::SavedCount;
use crate::board::{Puzzle, Square};
use crate::count::finished::FinishedUnits;
use crate::count::request::Count;
use crate::count::shard::Shard;
use crate::count::testing::FaultyEngine;
use crate::engines::counting::units::Scheme;
use crate::error::{Error, Result};
use crate::generate::{Clues, Generate};
use crate::machine::{Device, Settings};
use crate::reference;
use crate::testing::every_backend;

const HALF_OF_12: &str = include_str!("stored/v1-even.json");

fn shards(count: &Count, parts: u32, folder: &Path) -> Vec<PathBuf> {
    let run = |index| {
        let path = folder.join(format!("{index}-of-{parts}"));
        count.resume(&Checkpoint::new(&path).shard(Shard::new(index, parts).unwrap())).unwrap();
        path
    };
    (1..=parts).map(run).collect()
}

/// Changes a checkpoint and gives it a checksum to match.
fn rewrite(path: &Path, change: impl FnOnce(&mut SavedCount)) {
    let mut saved = load(path).unwrap().unwrap();
    change(&mut saved);
    fs::write(path, saved.to_json()).unwrap();
}

fn only_run(positions: std::ops::Range<u64>, sum: u128) -> FinishedUnits {
    let mut finished = FinishedUnits::default();
    finished.add(positions, sum);
    finished
}

fn with_queen() -> Puzzle {
    Puzzle::new(12).add_queen(Square::new(3, 5)).unwrap().block(Square::new(1, 1)).unwrap().clone()
}

/// These files hold every other range of seven units. Never change them: add new ones.
#[test]
fn stored_checkpoints_of_version_1_still_finish() {
    let of_puzzle = reference::solutions(&with_queen()).unwrap().len() as u128;
    for (stored, count, expected) in [
        (HALF_OF_12, Count::new(12), 14200),
        (include_str!("stored/v1-odd-unique.json"), Count::new(11).unique(true), 341),
        (include_str!("stored/v1-puzzle.json"), Count::new(with_queen()), of_puzzle),
        (include_str!("stored/v1-puzzle.json"), Count::new(with_queen()).scheme(Scheme::Halves1), of_puzzle),
        (include_str!("stored/colours-1-even.json"), Count::new(14), 365_596),
        (include_str!("stored/colours-1-twins-unique.json"), Count::new(12).unique(true), 1787),
        (include_str!("stored/colours-1-odd.json"), Count::new(13), 73712),
        (include_str!("stored/colours-1-puzzle.json"), Count::new(with_queen()), of_puzzle),
        (
            include_str!("stored/colours-1-puzzle.json"),
            Count::new(with_queen()).scheme(Scheme::Colours1),
            of_puzzle,
        ),
    ] {
        for settings in every_backend() {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("checkpoint");
            fs::write(&path, stored).unwrap();
            let before = load(&path).unwrap().unwrap();
            assert!(before.finished.sum() > 0 && !before.is_finished());
            assert_eq!(
                count.clone().settings(settings).resume(&Checkpoint::new(&path)).unwrap(),
                Some(expected)
            );
            assert_eq!(merge([path]).total, Some(expected));
        }
    }
}

#[test]
fn shards_add_up() {
    let mut contradictory = Puzzle::new(6);
    contradictory.add_queen(Square::new(1, 1)).unwrap().add_queen(Square::new(1, 2)).unwrap();
    let boards = [0, 1, 3, 4, 9, 10].map(Puzzle::new).into_iter().chain([with_queen(), contradictory]);
    for (puzzle, unique) in boards.flat_map(|puzzle| [(puzzle.clone(), false), (puzzle, true)]) {
        let count = Count::new(puzzle).unique(unique);
        for scheme in [Scheme::Colours1, Scheme::Halves1] {
            let folder = tempfile::tempdir().unwrap();
            let merged = merge(shards(&count.clone().scheme(scheme), 5, folder.path()));
            assert_eq!(
                (merged.total, merged.scheme),
                (Some(count.run().unwrap()), Some(scheme)),
                "{count:?}"
            );
        }
    }
}

/// Unit by unit, each of these would take days.
#[test]
fn a_tight_puzzle_is_searched_under_a_checkpoint_too() {
    let tight =
        Generate::new(30).with(Clues::Blocks).random(700).min_open(3).seed(1).run().unwrap().remove(0);
    let mut open_but_for_a_row = Puzzle::new(30);
    (1..=30).for_each(|column| _ = open_but_for_a_row.block(Square::new(9, column)).unwrap());
    for (puzzle, scheme) in [(tight, Scheme::Halves1), (open_but_for_a_row, Scheme::Colours1)] {
        for parts in [1, 3] {
            let (count, folder) = (Count::new(&puzzle), tempfile::tempdir().unwrap());
            let merged = merge(shards(&count, parts, folder.path()));
            assert_eq!((merged.total, merged.scheme), (Some(count.run().unwrap()), Some(scheme)));
        }
    }
}

#[test]
fn a_checkpoint_keeps_its_scheme() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("checkpoint"));
    assert_eq!(checkpoint.scheme(), None);
    fs::write(&checkpoint.path, HALF_OF_12).unwrap();
    assert_eq!(Count::new(12).scheme(Scheme::Colours1).resume(&checkpoint).unwrap(), Some(14200));
    assert_eq!(checkpoint.scheme(), Some(Scheme::Halves1));

    // No card is opened for the halves.
    fs::write(&checkpoint.path, HALF_OF_12).unwrap();
    let on_card = Count::new(12).device(Device::Adapter("none such".into()));
    assert_eq!(on_card.resume(&checkpoint).unwrap(), Some(14200));

    fs::write(&checkpoint.path, include_str!("stored/colours-1-odd.json")).unwrap();
    assert_eq!(Count::new(13).scheme(Scheme::Halves1).resume(&checkpoint).unwrap(), Some(73712));
    assert_eq!(checkpoint.scheme(), Some(Scheme::Colours1));

    rewrite(&checkpoint.path, |saved| saved.identity.scheme = "colours-99".into());
    assert!(Count::new(13).resume(&checkpoint).unwrap_err().to_string().contains("upgrade"));
    assert_eq!((checkpoint.scheme(), merge([&checkpoint.path]).total), (None, Some(73712)));
}

#[test]
fn sets_of_two_schemes_confirm_each_other_and_never_mix() {
    let folder = tempfile::tempdir().unwrap();
    let colours = shards(&Count::new(10).scheme(Scheme::Colours1), 3, folder.path());
    let halves = shards(&Count::new(10).scheme(Scheme::Halves1), 2, folder.path());
    let totals = |colours: &[PathBuf], halves: &[PathBuf]| {
        let merged = merge(colours.iter().chain(halves));
        (merged.total, merged.scheme.unwrap(), merged.other_scheme.map(|other| (other.total, other.missing)))
    };
    assert_eq!(totals(&colours, &halves), (Some(724), Scheme::Colours1, Some((Some(724), vec![]))));
    assert_eq!(totals(&colours, &halves[..1]), (Some(724), Scheme::Colours1, Some((None, vec![2]))));
    assert_eq!(totals(&colours[1..], &halves), (Some(724), Scheme::Halves1, Some((None, vec![1]))));

    let mixed = merge(colours[1..].iter().chain(&halves[..1]));
    assert!(mixed.total.is_none() && mixed.refused[0].0 == halves[0], "{mixed:?}");
    assert!(
        mixed.refused[0].1.contains("halves-1, and does not add up with shards of colours-1"),
        "{mixed:?}"
    );

    rewrite(&halves[1], |saved| {
        saved.finished = only_run(0..saved.finished.done(), saved.finished.sum() + 1);
    });
    let differing = merge(colours.iter().chain(&halves));
    assert!(
        differing.total.is_none() && differing.refused[0].1.contains("725, and that of colours-1 to 724")
    );
}

#[test]
fn no_cut_or_changed_byte_goes_unnoticed() {
    let good = HALF_OF_12.trim_end().as_bytes();
    for at in 0..good.len() {
        assert!(SavedCount::from_json(&good[..at]).is_err());
        let mut changed = good.to_vec();
        changed[at] ^= 1;
        assert!(SavedCount::from_json(&changed).is_err(), "byte {at}");
    }
    let later = String::from_utf8_lossy(good).replace("\"version\": 1", "\"version\": 2");
    assert!(SavedCount::from_json(later.as_bytes()).unwrap_err().contains("version 2"));
    let mut saved = SavedCount::from_json(good).unwrap();
    saved.finished = only_run(0..saved.identity.units + 1, 0);
    assert!(SavedCount::from_json(saved.to_json().as_bytes()).unwrap_err().contains("contradict"));
}

#[test]
fn a_file_for_another_count_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("checkpoint"));
    Count::new(12).resume(&checkpoint).unwrap();
    let before = fs::read(&checkpoint.path).unwrap();
    let refused = |count: Count, checkpoint: &Checkpoint, cause| {
        let error = count.resume(checkpoint).unwrap_err();
        assert!(matches!(error, Error::Checkpoint { .. }) && error.to_string().contains(cause), "{error}");
        assert_eq!(fs::read(&checkpoint.path).unwrap(), before);
    };
    refused(Count::new(11), &checkpoint, "n = 12, not 11");
    refused(Count::new(with_queen()), &checkpoint, "another puzzle");
    refused(Count::new(12).unique(true), &checkpoint, "leave out `Count::unique`");
    refused(Count::new(12), &checkpoint.clone().shard(Shard::new(2, 3).unwrap()), "shard 1/1, not 2/3");
    let other_shard = checkpoint.clone().shard(Shard::new(2, 3).unwrap());
    let error = Count::new(12).unique(true).resume(&other_shard).unwrap_err();
    assert!(error.to_string().ends_with("name another file"), "one option would not mend it: {error}");
    let _held = LockedFile::lock(&checkpoint.path).unwrap();
    refused(Count::new(12), &checkpoint, "another process");
}

#[test]
#[cfg(unix)]
fn a_save_goes_behind_a_link_and_keeps_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [link, file] = ["link", "file"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    Count::new(8).resume(&Checkpoint::new(&link)).unwrap();
    assert!(link.is_symlink() && merge([&file]).total == Some(92));

    fs::write(&file, HALF_OF_12).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    Count::new(12).resume(&Checkpoint::new(&link)).unwrap();
    assert!(link.is_symlink() && merge([&file]).total == Some(14200));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o440);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_writer_that_is_behind_leaves_the_progress_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    fs::write(&path, HALF_OF_12).unwrap();
    let half = load(&path).unwrap().unwrap();
    Count::new(12).resume(&Checkpoint::new(&path)).unwrap();
    LockedFile::lock(&path).unwrap().save_progress(&half).unwrap();
    assert_eq!(merge([&path]).total, Some(14200));
}

#[test]
fn a_writer_that_was_replaced_leaves_another_count_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let half = SavedCount::from_json(HALF_OF_12.as_bytes()).unwrap();
    Count::new(8).resume(&Checkpoint::new(&path)).unwrap();
    let error = LockedFile::lock(&path).unwrap().save_progress(&half).unwrap_err();
    assert!(error.to_string().contains("another count"), "{error}");
    assert_eq!(merge([&path]).total, Some(92));
}

/// Resumes the stored count of n = 12 on a faulty engine, and returns the error and what the file then holds.
fn resume_stored(tamper: impl Fn(&Path, u32, u128) -> Result<u128> + Sync) -> (Error, String) {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("checkpoint")).every(Duration::ZERO);
    fs::write(&checkpoint.path, HALF_OF_12).unwrap();
    let tamper = |size, sum| tamper(&checkpoint.path, size, sum);
    let error = Count::new(12)
        .resume_on(&FaultyEngine::new(&tamper), &checkpoint, &Settings::new().resolve().unwrap())
        .unwrap_err();
    let left = fs::read_to_string(&checkpoint.path).unwrap();
    assert_eq!(Count::new(12).resume(&checkpoint).unwrap(), Some(14200));
    (error, left)
}

/// Counts one unit, with `excess` too much. Once that is in the file, it fails with `error`.
fn fails_after_a_save(excess: u128, error: fn(String) -> Error) -> impl Fn(&Path, u32, u128) -> Result<u128> {
    let has_begun = AtomicBool::new(false);
    move |path, size, sum| {
        if size != 12 {
            return Ok(sum);
        }
        if !has_begun.swap(true, Ordering::Relaxed) {
            return Ok(sum + excess);
        }
        // The deadline only turns a hang into a failure.
        let start = Instant::now();
        while fs::read_to_string(path).unwrap() == HALF_OF_12 {
            assert!(start.elapsed() < Duration::from_secs(120), "nothing was saved");
            std::thread::yield_now();
        }
        Err(error("the card is at fault".into()))
    }
}

#[test]
fn a_failed_self_check_adds_nothing_to_a_checkpoint() {
    let (error, left) = resume_stored(|_, _, sum| Ok(sum + 1));
    assert!(matches!(error, Error::Miscounted(_)) && left == HALF_OF_12, "{error}");
}

#[test]
fn a_miscount_takes_back_what_the_run_has_saved() {
    let (error, left) = resume_stored(fails_after_a_save(1, Error::Miscounted));
    assert!(matches!(error, Error::Miscounted(_)) && left == HALF_OF_12, "{error}");
}

#[test]
fn any_other_failure_keeps_what_the_run_has_saved() {
    let (error, left) = resume_stored(fails_after_a_save(0, Error::Unavailable));
    let done = |json: &str| SavedCount::from_json(json.as_bytes()).unwrap().finished.done();
    assert!(matches!(error, Error::Unavailable(_)), "{error}");
    assert_eq!(done(&left), done(HALF_OF_12) + 1);
}

#[test]
fn merge_names_what_is_wrong() {
    let (folder, other) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (files, again) =
        (shards(&Count::new(10), 4, folder.path()), shards(&Count::new(10), 4, other.path()));
    let with = |extra: &PathBuf| merge([extra].into_iter().chain(&files));
    assert_eq!(
        (
            with(&again[1]).total,
            with(&again[1]).confirmed,
            with(&files[1].with_file_name("..").join(folder.path().file_name().unwrap()).join("2-of-4"))
                .confirmed
        ),
        (Some(724), 1, 0)
    );
    assert_eq!((merge(&files[1..3]).total, merge(&files[1..3]).missing), (None, vec![1, 4]));

    rewrite(&again[0], |saved| saved.finished = only_run(0..1, 0));
    assert_eq!(with(&again[0]).total, Some(724));
    assert_eq!(merge(&again).unfinished, [1]);

    rewrite(&again[1], |saved| saved.finished = only_run(0..saved.finished.done(), saved.finished.sum() + 1));
    rewrite(&again[2], |saved| saved.finished = only_run(0..2, saved.finished.sum() + 1));
    fs::write(&again[3], "{").unwrap();
    let (foreign, recut) =
        (shards(&Count::new(9), 1, other.path()), shards(&Count::new(10), 2, other.path()));
    for (extra, cause) in [
        (&again[1], "disagrees"),
        (&again[2], "disagrees"),
        (&again[3], "damaged"),
        (&foreign[0], "n = 9"),
        (&recut[0], "one of 2 shards"),
    ] {
        let merged = with(extra);
        assert!(
            merged.total.is_none() && merged.refused[0].0 == *extra && merged.refused[0].1.contains(cause),
            "{merged:?}"
        );
    }
}
