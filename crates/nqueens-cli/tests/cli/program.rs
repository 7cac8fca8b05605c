use crate::support::{piped, run, run_in};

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
    run("list 33").refused("or to 128 with --limit;");
    run("check --complete --puzzle 33").refused("`check --complete` goes up to");
    for command in ["solve -", "check", "show"] {
        piped("..\n.*", command).refused("say which with --star");
    }
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |args| run_in(folder.path(), args, "");
    in_folder("count 6 --checkpoint all").answer();
    in_folder("count 6 --checkpoint classes --unique").answer();
    in_folder("count 6 --checkpoint all --unique").refused("for a count without --unique");
    in_folder("merge all classes").refused(" --unique");
    assert!(in_folder("merge all classes --json").out.contains(" --unique"));
    if cfg!(not(feature = "gpu")) {
        assert!(run("info").answer().contains("build it with `--features gpu`"));
    }
}
