use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::support::{files_in, nqueens, piped, run, run_in, wait_until};
#[cfg(unix)]
use crate::support::{shell, signal};

/// How many units the checkpoint has done, and how many there are.
pub fn progress(folder: &Path) -> (u64, u64) {
    let mut read = Ok(Vec::new());
    // Windows denies access while the file is being replaced.
    wait_until(|| {
        read = fs::read(folder.join("saved"));
        read.as_ref().err().is_none_or(|error| error.kind() == ErrorKind::NotFound)
    });
    let Ok(bytes) = read else { return (0, u64::MAX) };
    let saved: Value = serde_json::from_slice(&bytes).expect("a checkpoint is always whole");
    let done = saved["done"].as_array().unwrap().iter().map(|run| run["units"].as_u64().unwrap()).sum();
    (done, saved["count"]["units"].as_u64().unwrap())
}

#[test]
fn fifty_kills_lose_nothing() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut kills_in_mid_count = 0;
    // A fast machine may finish a count between kills, and then starts another.
    while kills_in_mid_count < 50 {
        let folder = tempfile::tempdir().unwrap();
        let (mut done, mut units) = progress(folder.path());
        while done < units && kills_in_mid_count < 50 {
            let simd = if kills_in_mid_count % 25 == 1 { "portable" } else { "auto" };
            let args = format!(
                "count 18 --scheme colours-1 --checkpoint saved --checkpoint-every 0.001 -t {} --simd {simd}",
                random.u8(1..3)
            );
            let mut child = nqueens(&args).current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
            wait_until(|| {
                let now = progress(folder.path()).0;
                assert!(now >= done, "the resumed count dropped saved progress");
                now > done
            });
            std::thread::sleep(Duration::from_micros(random.u64(..4000)));
            child.kill().unwrap();
            child.wait().unwrap();
            (done, units) = progress(folder.path());
            kills_in_mid_count += u32::from(done < units);
        }
        assert_eq!(run_in(folder.path(), "count 18 --checkpoint saved", "").answer(), "666090624\n");
        assert_eq!(progress(folder.path()).0, units);
        // On Windows the lock's file stays.
        let left: &[&str] = if cfg!(windows) { &[".saved.lock", "saved"] } else { &["saved"] };
        assert_eq!(files_in(folder.path()), left);
    }
}

#[test]
#[cfg(unix)]
fn a_signal_saves_and_a_second_process_is_refused() {
    for (name, status) in [("INT", 130), ("TERM", 143)] {
        // Repeated until the signal comes after the first unit: nothing else can have saved it.
        let mut pause = Duration::from_millis(100);
        wait_until(|| {
            let folder = tempfile::tempdir().unwrap();
            let args = "count 21 --scheme halves-1 --checkpoint saved --checkpoint-every 9999";
            let child = nqueens(args).current_dir(&folder).stdout(Stdio::piped()).spawn().unwrap();
            wait_until(|| folder.path().join("saved").exists());
            run_in(folder.path(), args, "").refused("another process");
            std::thread::sleep(pause);
            pause *= 2;
            signal(&child, name);
            let output = child.wait_with_output().unwrap();
            assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0));
            assert_eq!(files_in(folder.path()), ["saved"]);
            progress(folder.path()).0 > 0
        });
    }
}

#[test]
#[cfg(unix)]
fn a_failed_save_keeps_the_last_good_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let args = "count 21 --scheme halves-1 --checkpoint saved --checkpoint-every 0.01";
    let mut child = nqueens(args).current_dir(&folder).spawn().unwrap();
    wait_until(|| progress(folder.path()).0 > 0);
    child.kill().unwrap();
    child.wait().unwrap();
    let good = fs::read(folder.path().join("saved")).unwrap();

    // With no room for any file, as on a full disk.
    shell(folder.path(), &format!("ulimit -f 0; nqueens {args}")).refused("saved: it cannot be saved");
    assert_eq!(fs::read(folder.path().join("saved")).unwrap(), good);

    fs::write(folder.path().join("saved"), &good[..good.len() / 2]).unwrap();
    run_in(folder.path(), args, "").refused("saved: it is damaged");
    assert_eq!(fs::read(folder.path().join("saved")).unwrap(), good[..good.len() / 2]);
}

#[test]
fn shards_merge_or_say_what_to_resubmit() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| run_in(folder.path(), args, "");
    for index in 1..=5 {
        let said = here(&format!("count 12 --unique --shard {index}/5 --checkpoint {index}")).answer();
        assert!(said.starts_with(&format!("shard {index}/5 is finished")));
    }
    assert_eq!(here("merge 5 4 3 2 1 1").answer(), "1787\n");
    let lacking = here("merge 2");
    assert_eq!(
        (lacking.status, &*lacking.out, &*lacking.err),
        (3, "", "missing shard numbers: 1,3-5\nresubmit: 1,3-5\n")
    );
    assert_eq!(serde_json::from_str::<Value>(&here("merge 2 --json").out).unwrap()["count"], Value::Null);
    here("count 9 --checkpoint other").answer();
    here("merge 1 2 3 4 5 other").refused("other: it is for n = 9");
}

#[test]
fn a_folder_stands_for_its_checkpoints() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| run_in(folder.path(), args, "");
    let empty = here("merge .");
    assert!(empty.status == 3 && empty.err.ends_with("*.json\n"), "{empty:?}");

    fs::create_dir(folder.path().join("logs")).unwrap();
    for other in ["total.txt", "._1.json", "logs/3.json"] {
        fs::write(folder.path().join(other), "no checkpoint").unwrap();
    }
    here("count 9 --shard 1/2 --checkpoint 1.json").answer();
    assert!(here("merge .").err.ends_with("resubmit: 2\n"));
    here("count 9 --shard 2/2 --checkpoint 2.json").answer();
    assert_eq!(here("merge .").answer(), "352\n");
    let named_twice = here("merge . 1.json --json").answer();
    assert!(named_twice.contains(r#""count":"352","shards":2,"confirmed":0"#), "{named_twice}");
    here("merge . logs").refused("3.json: it is");

    fs::create_dir(folder.path().join("again")).unwrap();
    here("count 9 --shard 2/2 --checkpoint again/2.json").answer();
    assert_eq!(here("merge . again").err, "1 of 2 shards were given twice, and agree\n");
}

#[test]
fn options_are_checked() {
    run("count 8 --shard 1/2").refused("--checkpoint");
    run("count 8 --shard 0/2 --checkpoint x").refused("no shard 0/2");
    run("count 8 --scheme thirds-1").refused("choose from colours-1, halves-1");
    run("count 33 --queen a1 --scheme halves-1").refused("n = 32");
    run("count 33 --queen a1 --estimate").refused("n = 32");
    run("count 8 --checkpoint /no/such/file").refused("cannot be written");
}

#[test]
fn an_estimate_of_a_shard_is_for_its_units() {
    let json = |args| serde_json::from_str::<Value>(&run(args).answer()).unwrap();
    let (whole, shard) = (json("count 12 --estimate --json"), json("count 12 --estimate --shard 1/3 --json"));
    let units = |estimate: &Value| estimate["units"].as_str().unwrap().parse::<u64>().unwrap();
    assert_eq!((units(&shard), &shard["shard"]), (units(&whole).div_ceil(3), &"1/3".into()));
    assert!(run("count 12 --estimate --shard 1/3").answer().contains("for shard 1/3"));
}

#[test]
fn an_estimate_of_a_tight_puzzle_is_for_its_search() {
    let tight = run("generate 30 --with blocks --random 700 --min-open 3 --seed 1").answer();
    assert!(piped(&tight, "count - --estimate").answer().contains("from a whole search"));
    assert!(run("count 14 --block a1 --estimate").answer().contains("random samples"));
}

#[test]
fn an_estimate_is_for_the_threads_that_the_budget_feeds() {
    let all = run("count 16 --estimate --threads 8").answer();
    assert!(all.contains("of one core") && all.contains("on 8 threads") && !all.contains("only"), "{all}");
    let few = run("count 16 --estimate --threads 8 --memory 16MiB").answer();
    assert!(few.contains("on 2 threads") && few.contains("only 2 of the 8 threads"), "{few}");
}

#[test]
fn shards_of_two_schemes_are_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| run_in(folder.path(), args, "");
    here("count 12 --shard 1/2 --checkpoint old1 --scheme halves-1").answer();
    assert!(
        here("merge old1")
            .err
            .ends_with("resubmit: 2\ncount those with --scheme halves-1, as the others were\n")
    );
    here("count 12 --shard 2/2 --checkpoint new2").answer();
    here("merge old1 new2")
        .refused("halves-1 has 2 shards, and lacks number 2; count those with --scheme halves-1");

    let kept = here("count 12 --shard 2/2 --checkpoint new2 --scheme halves-1");
    assert_eq!((kept.status, &*kept.err), (0, "the checkpoint is of the scheme colours-1, and keeps it\n"));
    here("count 12 --shard 2/2 --checkpoint old2 --scheme halves-1").answer();
    let one_set = here("merge old1 old2 new2");
    assert!(
        one_set.out == "14200\n"
            && one_set.err.ends_with("lacks number 1; count those with --scheme colours-1\n")
    );

    here("count 12 --shard 1/2 --checkpoint new1").answer();
    let both = here("merge old1 old2 new1 new2");
    assert_eq!(
        (both.status, &*both.out, &*both.err),
        (0, "14200\n", "the schemes halves-1 and colours-1 agree\n")
    );
    let json: Value = serde_json::from_str(&here("merge old1 old2 new1 new2 --json").out).unwrap();
    assert!(json["scheme"] == "halves-1" && json["other_scheme"]["count"] == "14200");
}
