use crate::support::{piped, run, run_in};

#[test]
fn show_takes_solutions_first_and_then_puzzles() {
    assert_eq!(piped(run("6").answer(), "show").answer().matches('Q').count(), 24);
    for puzzle in [
        "0 4 0 0",
        "....\n....\n....\n.Q..",
        "4\n....\n....\n....\n.Q..",
        "1Q2/4/4/4",
        "[[0,0,0,0], [0,0,0,0], [0,0,0,0], [0,1,0,0]]",
        "n = 8 init = [[3, 1], [0, 0], [6, 2], [1, 5]]",
        "n = 4 init = [[3, 1]]",
    ] {
        assert!(piped(puzzle, "show").answer().contains("4 . F . ."), "{puzzle}");
    }
    assert!(run("show 4 --queen b4 --chess").answer().starts_with("4 . F . .\n"));
    assert!(piped("2 4 1 3", "show --puzzle 4 --queen b4 --block 1,1").answer().contains("1 x . Q .\n"));
    assert!(piped("1 3 0 2", "show --base 0").answer().starts_with("  0 1 2 3\n0 . . Q ."));
    piped("2 4 1 3", "show --base 0").refused("leave out --base 0");
    piped("1 3 0 2", "show").refused("--base 0");
    piped("2 4 1 9", "show").refused("line 1: the queen on row 9, column 4 is off the board");
    piped("", "show").refused("no solutions");
    assert!(piped("x...\n.x..\n..x.\n...x", "show").answer().ends_with("x blocked\n"));
    assert_eq!(piped("3 1 4 2", "show --by row").answer(), piped("a2 b4 c1 d3", "show").answer());
    run("show 8 --puzzle 5").refused("--puzzle goes with a file of solutions");
}

#[test]
fn a_long_sheet_is_cut_and_says_so() {
    let (folder, all) = (tempfile::tempdir().unwrap(), run("9").answer());
    assert!(
        piped(&all, "show").answer().ends_with("only the first 100 boards are shown; --limit changes that\n")
    );
    assert!(run_in(folder.path(), "show --limit 2 --output two.SVG", &all).err.contains("first 2 boards"));
    let svg = std::fs::read_to_string(folder.path().join("two.SVG")).unwrap();
    assert!(svg.starts_with("<svg") && svg.matches("<use").count() == 18 && svg.contains("first 2 boards"));
}

#[test]
fn the_format_is_chosen_by_the_flag_before_the_name() {
    let folder = tempfile::tempdir().unwrap();
    let written = |args: &str| {
        let outcome = run_in(folder.path(), &format!("show 4 {args}"), "");
        let name = args.rsplit(' ').next().unwrap();
        (std::fs::read_to_string(folder.path().join(name)).unwrap(), outcome.err)
    };
    assert_eq!(written("-o a.svg"), (run("show 4 --format svg").answer(), String::new()));
    assert_eq!(written("-f svg -o a.txt"), written("-o a.svg"));
    let (text, warning) = written("-f text -o a.svg");
    assert!(text == run("show 4").answer() && warning.contains("its format is text"));
    run_in(folder.path(), "show 4 -f svg -o a.png", "").refused("not .png");
}

#[test]
fn show_takes_whatever_generate_prints() {
    for (clues, formats) in
        [("", "line grid fen"), ("--with blocks --random 8", "line grid"), ("--with diagonals", "line")]
    {
        let made = |format| run(&format!("generate 8 --limit 5 --seed 1 {clues} --format {format}")).answer();
        let expected = piped(made("line"), "show --each-line").answer();
        assert!(expected.contains("# 5\n") && !expected.contains('Q'));
        for format in formats.split(' ') {
            assert_eq!(piped(made(format), "show").answer(), expected, "{clues} {format}");
        }
    }
}

#[test]
fn show_takes_the_answers_for_several_sizes() {
    let shown = |sizes: &str| piped(piped(sizes, "solve - --each-line").answer(), "show");
    assert_eq!(shown("1\n4\n").answer().matches('Q').count(), 5);
    shown("3\n2\n").refused("no solution: board 1, 2");
}

#[test]
fn an_answer_key_keeps_the_numbers_and_marks_the_given_queens() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |args: &str, input: &str| run_in(folder.path(), args, input);
    std::fs::write(folder.path().join("puzzles"), "1 0 0 0\n2 0 0 0\n1 1 0 0\n0 0 0 2\n").unwrap();
    in_folder("solve puzzles --each-line --output key.json", "").answer();
    let formats = ["", "--json", "--format plain", "--format csv", "--format boards", "--format json"];
    let batches =
        formats.map(|format| in_folder(&format!("solve puzzles --each-line {format}"), "").answer());
    for batch in batches.into_iter().chain(std::fs::read_to_string(folder.path().join("key.json"))) {
        let alone = in_folder("show", &batch).answer();
        assert!(
            alone.starts_with("# 2         # 4\n") && alone.ends_with("no solution: board 1, 3\n"),
            "{alone}"
        );
        let key = in_folder("show --puzzle puzzles", &batch).answer();
        assert!(key.contains("\n2 . . . .   2 F . . .   2 . . . .   2 . . . F\n"), "{key}");
        assert!(in_folder("show --puzzle puzzles --format svg", &batch).answer().contains(">fixed queen<"));
    }
    assert!(piped("[2, 4, 1, 3]\n\"unknown\"", "show").answer().ends_with("not known: board 2\n"));
}

#[test]
fn a_sheet_of_puzzles_has_its_columns_and_its_caption() {
    let puzzles = "# three\nn = 2; init = [[0,1]]\n\n2\n_ _\n";
    let expected = "# 1     # 2\n  1 2     1 2\n1 . F   1 . .\n2 x .   2 x .\n\n# 3\n  1 2\n1 . .\n2 x .\n\n\
                    F fixed queen   x blocked\n\n<b>\n";
    assert_eq!(piped(puzzles, "show --each-line --columns 2 --block a2 --caption <b>").answer(), expected);
    let cut = piped(puzzles, "show --each-line --limit 2 --caption <b> --format svg").answer();
    assert!(
        cut.contains(">&lt;b&gt;<") && cut.contains("first 2 boards") && cut.matches("bold").count() == 2
    );
    assert!(!piped(puzzles, "show --each-line --limit 3").answer().contains("first"));

    for (bad, cause) in [("n = 4; init = [[9,9]]", "off the"), ("201", "up to n = 200"), ("4", "--queen h8")]
    {
        let outcome = piped(format!("8\n{bad}\n9"), "show --each-line --queen h8");
        let others = piped("8\n9", "show --each-line --queen h8").answer().replace("# 2", "# 3");
        assert!(outcome.status == 2 && outcome.out.starts_with(&others), "{outcome:?}");
        assert!(outcome.out.ends_with("left out for an error: line 2\n"), "{outcome:?}");
        assert!(
            outcome.err.contains("standard input: line 2: ") && outcome.err.contains(cause),
            "{outcome:?}"
        );
    }
    piped("# none", "show --each-line").refused("no puzzles");
    piped("n = 4\nn = 5", "count -").refused("--each-line");
    run("show 8 --each-line").refused("takes a file");
    run("show 8 --columns 0").refused("--columns");
}
