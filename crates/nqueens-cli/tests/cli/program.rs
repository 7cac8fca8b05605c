use crate::support::{Outcome, files_in, nqueens, piped, run, run_in};

#[test]
fn info_names_the_instructions_in_use() {
    let info: serde_json::Value = serde_json::from_str(&run("info --json").answer()).unwrap();
    let simd = info["simd"].as_str().unwrap();
    assert_eq!(simd, nqueens::Simd::available()[0].to_string());
    assert!(run("info").answer().contains(simd));
}

#[test]
fn every_command_has_help_with_an_example_and_is_completed() {
    let (help, completions) = (run("--help").answer(), run("completions bash").answer());
    let commands = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names: Vec<_> = commands.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"list"));
    for name in names.into_iter().filter(|&name| name != "help") {
        assert!(run(&format!("{name} --help")).answer().contains("Example"), "{name}");
        assert!(completions.contains(&format!("nqueens,{name})")), "{name}");
    }
}

#[test]
fn a_mistyped_command_gets_a_suggestion() {
    run("lsit 8").refused("'list'");
    run("cuont 8").refused("'count'");
}

#[test]
fn the_time_goes_to_standard_error() {
    let outcome = run("1 --time");
    assert_eq!(outcome.out, "[1]\n");
    assert!(outcome.err.strip_suffix(" s\n").unwrap().parse::<f64>().is_ok());
}

#[test]
fn control_characters_in_a_message_stay_text() {
    run("4 --output '/no/\x1b[2J/file'").refused("/no/\\u{1b}[2J/file");
}

#[test]
fn the_advice_in_a_message_names_the_flag() {
    run("list 33").refused("in order, pass --limit");
    run("check --complete --puzzle 33").refused("without --complete, `check`");
    for command in ["solve -", "check", "show"] {
        piped("..\n.*", command).refused("say which with --star");
    }
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |args| run_in(folder.path(), args, "");
    in_folder("count 6 --checkpoint all").answer();
    in_folder("count 6 --checkpoint classes --unique").answer();
    in_folder("count 6 --checkpoint all --unique").refused("to resume this one, leave out --unique");
    in_folder("count 6 --checkpoint classes").refused("to resume this one, pass --unique");
    in_folder("merge all classes").refused("for a count of only the unique solutions");
    run("generate 8 --with blocks --random 1 --min-open 9").refused("lower --min-open");
    assert!(piped("4\nb2 c4", "solve - --each-line").err.contains("each queen with --queen"));
    if cfg!(not(feature = "gpu")) {
        assert!(run("info").answer().contains("build it with the Cargo feature `gpu`"));
    }
}

#[test]
fn a_file_name_is_not_taken_for_advice() {
    run("solve '`List::limit`'").refused("`List::limit`");
}

#[test]
fn the_options_for_experts_have_their_own_heading() {
    let help = run("count --help").answer();
    let section = help.split("For experts:").nth(1).unwrap().split("Reporting:").next().unwrap();
    let flags = section.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
    assert_eq!(Vec::from_iter(flags), ["simd", "scheme", "shard"]);
}

#[test]
fn output_goes_to_a_file_or_a_device_on_every_system() {
    let folder = tempfile::tempdir().unwrap();
    let here = |args: &str| run_in(folder.path(), args, "");
    for size in [6, 4] {
        here(&format!("{size} --output all.json")).answer();
    }
    assert_eq!(std::fs::read(folder.path().join("all.json")).unwrap(), b"[[2, 4, 1, 3], [3, 1, 4, 2]]\n");
    let nowhere = if cfg!(windows) { "NUL" } else { "/dev/null" };
    assert_eq!(here(&format!("4 --output {nowhere}")).answer(), "");
    here(&format!("count 4 --checkpoint {nowhere}")).refused("not an ordinary file");
    assert_eq!(files_in(folder.path()), ["all.json"]);
}

#[test]
fn a_program_is_tested_on_every_system() {
    let test = |options: &[&str]| {
        let mut test = nqueens("test 1..6 --");
        Outcome::of(test.args([env!("CARGO_BIN_EXE_nqueens"), "{n}"]).args(options).output().unwrap())
    };
    assert_eq!(test(&[]).answer().matches(" ok ").count(), 6);
    assert_eq!(test(&["--limit", "1"]).status, 1);
}
