use std::fs;
use std::io::{BufRead, BufReader};
use std::iter::repeat;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::{files_in, nqueens, run, run_in, shell, signal, wait_until};

const FOUR: &str = "[2, 4, 1, 3]\n[3, 1, 4, 2]\n";

/// On Linux the file that it writes has no name yet.
fn is_writing_in(child: &Child, folder: &Path) -> bool {
    let open = fs::read_dir(format!("/proc/{}/fd", child.id())).into_iter().flatten().flatten();
    let mut targets = open.filter_map(|file| fs::read_link(file.path()).ok());
    let is_hidden = |name: &String| name.starts_with('.');
    targets.any(|target| target.starts_with(folder.canonicalize().unwrap()))
        || files_in(folder).iter().any(is_hidden)
}

#[test]
fn a_file_is_replaced_behind_its_link_and_keeps_its_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("file", folder.path().join("link")).unwrap();
    assert_eq!(run_in(folder.path(), "4 --output link", "").answer(), "");
    assert_eq!(fs::read_to_string(&file).unwrap(), FOUR);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(files_in(folder.path()), ["file", "link"]);
}

#[test]
fn devices_are_written_directly() {
    assert_eq!(run("4 --output /dev/stdout").answer(), FOUR);
    assert_eq!(run("4 --output -").answer(), FOUR);
}

#[test]
fn failed_writes_are_reported() {
    run("8 --output /dev/full").refused("No space left");
    run("8 --output /no/such/folder/file").refused("cannot write to /no/such/folder/file");
    run("8 --output /").refused("directory");
    for args in ["8", "info", "completions bash"] {
        let output = nqueens(args).stdout(fs::File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("standard output: No space left"));
    }
}

#[test]
fn a_write_that_fails_midway_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "old").unwrap();
    shell(folder.path(), "ulimit -f 8; nqueens 12 --output file")
        .refused("cannot write to file: File too large");
    assert_eq!(files_in(folder.path()), ["file"]);
    assert_eq!(fs::read_to_string(folder.path().join("file")).unwrap(), "old");
}

#[test]
fn a_signal_keeps_the_old_file_and_leaves_nothing_behind() {
    // The others end it as if it had not caught them.
    let deadly = ["USR1", "ALRM", "XCPU"].into_iter().chain(cfg!(target_os = "linux").then_some("KILL"));
    for (name, status) in
        [("INT", Some(130)), ("TERM", Some(143))].into_iter().chain(deadly.zip(repeat(None)))
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("file"), "old").unwrap();
        let mut child = nqueens("20 --output file").current_dir(&folder).spawn().unwrap();
        wait_until(|| is_writing_in(&child, folder.path()));
        signal(&child, name);
        assert_eq!(child.wait().unwrap().code(), status);
        assert_eq!(files_in(folder.path()), ["file"]);
        assert_eq!(fs::read_to_string(folder.path().join("file")).unwrap(), "old");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = nqueens("20").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with("[1, 3, 5, 2, 4, 13, 15, 12,"), "{first}");
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_closed_pipe_ends_a_search_that_has_nothing_to_write_yet() {
    for (args, said) in [("count 30", ""), ("100 --limit 1", "`nqueens solve` is the quick way")] {
        let mut child = nqueens(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stderr).contains(said),
            "{output:?}"
        );
    }
}

/// What the command writes into the file of this name, without a note.
fn written(args: &str, name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("{args} -o {name}"), "3\n4\n").answer();
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn the_name_picks_the_format() {
    for command in ["list 6", "solve 6", "sample 6 --seed 1 --limit 2"] {
        for (name, format) in [
            ("a.CSV", "csv"),
            ("a.json", "json"),
            ("a.ndjson", "jsonl"),
            ("a.grid", "grid"),
            ("a.txt", "jsonl"),
        ] {
            assert_eq!(written(command, name), run(&format!("{command} --format {format}")).answer());
        }
    }
    for (command, name, option) in [
        ("generate 6 --seed 1", "a.fen", "--format fen"),
        ("generate 6 --seed 1", "a.grid", "--format grid"),
        ("trace 4", "a.ndjson", "--format jsonl"),
        ("trace 4", "a.htm", "--format html"),
        ("trace 4 --summary", "a.json", "--json"),
        ("show 4", "a.svg", "--format svg"),
        ("count 4", "a.json", "--json"),
        ("count 4..6", "a.jsonl", "--json"),
    ] {
        assert_eq!(written(command, name), run(&format!("{command} {option}")).answer());
    }
}

#[test]
fn several_answers_in_a_json_file_are_one_array() {
    let read = |args| serde_json::from_str::<Value>(&written(args, "a.json")).unwrap();
    assert_eq!(read("solve - --each-line"), json!([null, [2, 4, 1, 3]]));
    assert_eq!(read("solve /dev/null --each-line"), json!([]));
    assert_eq!(read("count - --each-line")[1], json!({ "line": 2, "n": 4, "unique": false, "count": "2" }));
    assert_eq!(read("count 4..6")[2], json!({ "n": 6, "unique": false, "count": "4" }));
}

#[test]
fn a_count_spares_the_checkpoint_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args| run_in(folder.path(), args, "");
    here("count 12 --checkpoint first.json").answer();
    here("count 13 --checkpoint second.json -o first.json").refused("would overwrite a checkpoint");
    assert_eq!(here("merge first.json").answer(), "14200\n");
    here("show 4 -o 4").answer();
}

#[test]
fn a_name_that_suggests_another_format_gets_a_note() {
    let folder = tempfile::tempdir().unwrap();
    for (args, format) in [
        ("solve 4 --format plain -o a.json", "plain"),
        ("4 -o a.svg", "jsonl"),
        ("trace 4 -o a.png", "text"),
        ("trace 4 -o a.json", "text"),
        ("trace 4 --summary --json -o a.svg", "json"),
        ("generate 4 -f line -o a.fen", "line"),
        ("generate 4 -f grid -o a.svg", "grid"),
        ("4 -o a.csv.gz", "jsonl"),
        ("cnf 4 -o a.json", "DIMACS"),
        ("show 4 -o a.csv", "text"),
        ("solve 4 --json -o a.csv", "json"),
        ("solve - --each-line -f json -o a.json", "jsonl"),
        ("count 4 --json -o a.csv", "json"),
        ("count 4..5 --json -o a.json", "jsonl"),
        ("count 4 --estimate -o a.csv", "text"),
    ] {
        let note = run_in(folder.path(), args, "").err;
        assert!(note.ends_with(&format!("but its format is {format}\n")), "{args}");
    }
    assert_eq!(written("4 --format jsonl --quiet", "a.csv"), FOUR);
    assert!(written("4 --format boards", "a.json").contains('Q'));
}

#[test]
fn an_input_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    shell(folder.path(), "echo 2 0 0 0 > in; ln -s in soft; ln in hard; mkdir sub").answer();
    let commands = ["list", "count", "solve", "sample", "show", "trace", "cnf"];
    for command in commands.into_iter().chain(["count --each-line", "show - --puzzle"]) {
        for files in ["in -o in", "in -o soft", "soft -o sub/../in", "in -o hard", "- -o in < in", "in >> in"]
        {
            shell(folder.path(), &format!("nqueens {command} {files}")).refused("would overwrite the input");
        }
    }
    assert_eq!(fs::read_to_string(folder.path().join("in")).unwrap(), "2 0 0 0\n");
    // A size is no file, and a device may be both.
    shell(
        folder.path(),
        "nqueens 4 -o 4 && nqueens 4 -o 4 && nqueens count /dev/null --each-line -o /dev/null",
    )
    .answer();
}

#[test]
fn a_checkpoint_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    shell(folder.path(), "ln -s saved link; ln -s . here").answer();
    let count = |files| shell(folder.path(), &format!("nqueens count 12 --shard 1/2 --checkpoint {files}"));
    // First while the checkpoint does not exist, and then with a finished one.
    for _ in 0..2 {
        for files in ["saved -o saved", "saved -o link", "link -o ./saved", "here/saved -o saved"] {
            count(files).refused("would overwrite the checkpoint");
        }
        count("saved -o other").answer();
    }
    count("saved >> saved").refused("would overwrite the checkpoint");
    assert!(run_in(folder.path(), "merge saved", "").err.ends_with("resubmit: 2\n"));
}

#[test]
fn a_name_that_can_be_no_file_is_refused_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["new/", "new/.", "new/..", "new/file", ".", &"long".repeat(100)] {
        // Neither count would ever end.
        run_in(folder.path(), &format!("count 32 -o {name}"), "").refused("cannot write to");
        run_in(folder.path(), &format!("count 32 --checkpoint {name}"), "").refused(name);
    }
    assert!(files_in(folder.path()).is_empty());
}

#[test]
fn a_file_gets_what_standard_output_would_whatever_the_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    for question in ["solve 3", "sample 3", "list 3", "solve 100000 --seed 1 --timeout 0"] {
        for args in ["jsonl", "json"].map(|format| format!("{question} --format {format}")) {
            fs::write(&file, FOUR).unwrap();
            let (printed, written) = (run(&args), run_in(folder.path(), &format!("{args} -o file"), ""));
            assert_eq!((written.status, fs::read_to_string(&file).unwrap()), (printed.status, printed.out));
        }
    }
}
