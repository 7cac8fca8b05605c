use crate::board::{Base, By, Placement};
use crate::draw::Sheet;
use crate::format::read::solutions::{PlacementReader, Shape};
use crate::format::testing::{as_saved, assert_malformed, placements};
use crate::format::write::Format;
use crate::list::{List, solutions};

#[test]
fn solutions_are_read_as_programs_print_them() {
    let expected = [[2, 4, 1, 3], [3, 1, 4, 2]].map(|rows| Placement::from_rows(&rows));
    for text in [
        "[2 4 1 3 ] [3 1 4 2 ]",
        "2\n2. 4. 1. 3.\n[3. 1. 4. 2.]",
        "(2, 4, 1, 3)\n(3, 1, 4, 2,)",
        "c1;c2;c3;c4\n2;4;1;3;\n\"3\"\t1.0\t4\t2",
        "N-Queens, n = 4 (2 solutions)\n-------\nSolution 1: 2 4 1 3\nSolution #2: [3, 1, 4, 2]\nTotal: 2",
        "# 4 queens 1 2 3 4\n1. 2 4 1 3 # first\n2) 3 1 4 2 // second\n2 solutions",
        "{\"n\": 4, \"solutions\": [\n[\n2,\n4,\n1,\n3\n],\n[3, 1, 4, 2]]}",
        "0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n\n0100\n0001\n1000\n0010",
        "[[[0,0,1,0],[1,0,0,0],[0,0,0,1],[0,1,0,0]], [[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]]]",
        "[[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"],[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]",
        "Board 1\n. . Q .\nQ . . .\n. . . Q\n. Q . .\nBoard 2\n- Q - -\n- - - Q\nQ - - -\n- - Q -",
        "1\n2 4 1 3\n2\n3 1 4 2",
        "In [3]: solve(4)\nOut[3]: [2, 4, 1, 3]\nOut[4]: [3, 1, 4, 2]\nOut[5]: 92",
        "solution[0] = [2, 4, 1, 3]\nsolution[1] = [3, 1, 4, 2]\n2 solution(s)",
        "INFO:root:Starting\nINFO:root:[2, 4, 1, 3]\nINFO:root:[3, 1, 4, 2]\nINFO:root:Done",
        "Queens: 4\nBoard: 4x4\nQueens: 2 4 1 3\nQueens: 3 1 4 2\n12 ms\n...Program finished with code 0",
        "id,q1,q2,q3,q4\n1,2,4,1,3\n2,3,1,4,2\n,,,,",
        "-  -  -  -\n2  4  1  3\n3  1  4  2\n-  -  -  -",
        "letting q be [2, 4, 1, 3;int(1..4)]\n{\"1\": 3, \"2\": 1, \"3\": 4, \"4\": 2}",
        "[| 1: 2: 3: 4:\n | 1: 0, 0, 1, 0\n | 2: 1, 0, 0, 0\n | 3: 0, 0, 0, 1\n | 4: 0, 1, 0, 0\n |]\n第2种：3 1 4 2",
        "..Q.\nQ...\n...Q\n.Q..\n-\n.Q..\n...Q\nQ...\n..Q.\nTrue",
        "| ?- queens(4,Q).\nQ = [2,4,1,3] ? ;\nQ = [3,1,4,2] ? ;\nno",
        "Enter choice (1-3): 1\nSolving . . .\n*** 1 ***\n2 4 1 3\n*** 2 ***\n3 1 4 2\nTime (ms): 153",
        "{\"times\": [11, 12, 12, 15, 15], \"queens\": [[2, 1]], \"solutions\": [[2, 4, 1, 3], [3, 1, 4, 2]], \"start\": [2, 1]}",
        "Solutions: [2, 4, 1, 3] [OK] [3, 1, 4, 2] [12 steps]\nSolutions: 2\nFixed queen: [1, 2]",
        "12:30:01\n1 -\n..Q.\nQ...\n...Q\n.Q..\n2 -\n _ _ _ _\n|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|\n[-] Done",
        "4\n2 4 1 3\n4\n3 1 4 2",
        "{2, 4, 1, 3}\n{3, 1, 4, 2}",
        "[1] 2 4 1 3\n[1] 3 1 4 2",
        "[(1, [2, 4, 1, 3]), (2, [3, 1, 4, 2])]",
        "{1: 2, 2: 4, 3: 1, 4: 3}\n{4: 2, 3: 4, 2: 1, 1: 3}",
        "q = array1d(1..4, [2, 4, 1, 3]);\nq = [1: 3, 2: 1, 3: 4, 4: 2];",
        "q = array2d(1..4, 1..4, [0,0,1,0, 1,0,0,0, 0,0,0,1, 0,1,0,0]);\n[0 1 0 0; 0 0 0 1; 1 0 0 0; 0 0 1 0]",
        "[\"2 4 1 3\", \"3 1 4 2\"]",
        ",c1,c2,c3,c4\n0,2,4,1,3\n1,3,1,4,2",
        "|    | 0 | 1 | 2 | 3 |\n|---:|--:|--:|--:|--:|\n|  0 | 2 | 4 | 1 | 3 |\n|  1 | 3 | 1 | 4 | 2 |",
        "Searching ...\n[INFO] 2 4 1 3 (valid)\n3 1 4 2 (0.1 ms)\nFound 14,772,512 nodes at 12:30:05\nsize: (4, 4)",
        "1,3 2,1 3,4 4,2\nqueen(1,2). queen(2,4). queen(3,1). queen(4,3).",
        "[ ][ ][Q][ ]\n[Q][ ][ ][ ]\n[ ][ ][ ][Q]\n[ ][Q][ ][ ]\n0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0",
        "o o x o\nx o o o\no o o x\no x o o\n----\n⬜👑⬜⬛\n⬛⬜⬛👑\n👑⬛⬜⬛\n⬛⬜👑⬜",
        "4 | . Q . . | 4\n3 | . . . Q | 3\n2 | Q . . . | 2\n1 | . . Q . | 1\n2Q1/Q3/3Q/1Q2",
        "2 4 1 3\n..Q.\nQ...\n...Q\n.Q..\n3 1 4 2\n.Q..\n...Q\nQ...\n..Q.",
        // Cells count, and the punctuation and names between them do not.
        "first 2 4 1 3\n<answer>3 1 4 2</answer>",
        "The answer is **2, 4, 1, 3**.\nOr else: $\\boxed{3, 1, 4, 2}$ for a 4 x 4 board",
        "Use rows 2, 4, 1, and 3.\nRow 1, Column 2\nRow 2, Column 4\nRow 3, Column 1\nRow 4, Column 3",
        "1. Queen at (2, 1)\n2. Queen at (4, 2)\n3. Queen at (1, 3)\n4. Queen at (3, 4)\n### Other\n3 1 4 2",
        "### Solution 1\n..Q.\nQ...\n...Q\n.Q..\n### Solution 2\n.Q..\n...Q\nQ...\n..Q.",
        "- 2-4-1-3\n2 - 3 1 4 2 - valid",
        "[2/1, 4/2, 1/3, 3/4]\n3-1, 1-2, 4-3, 2-4, .",
        "(2,1), (4,2), (1,3) and (3,4)\n[Point(x=1, y=3), Point(x=2, y=1), Point(x=3, y=4), Point(x=4, y=2)]",
        "[Q_3 = 1, Q_1 = 2, Q_4 = 3, Q_2 = 4]\nq[0] = 3\nq[1] = 1\nq[2] = 4\nq[3] = 2",
        "Queen 1 is in row 2\nQueen 2 is in row 4\nQueen 3 is in row 1\nQueen 4 is in row 3\nrow: 1 2 3 4\ncol: 2 4 1 3",
        "solution,row,col\n1,1,3\n1,2,1\n1,3,4\n1,4,2\n2,1,2\n2,2,4\n2,3,1\n2,4,3",
        "run,n,q1,q2,q3,q4,ms\n1,4,2.0,4.0,1.0,3.0,0.3\n2,4,3.0,1.0,4.0,2.0,0.4",
        "id;solution;note\n1;\"2, 4, 1, 3\";\"a \"\"b\"\"; c\"\n2;[3 1 4 2];",
        "[Some(2), Some(4), Some(1), Some(3)]\n[\" Q  \", \"   Q\", \"Q   \", \"  Q \"]",
        "F F T F\nT F F F\nF F F T\nF T F F\n\n. 1 . .\n. . . 1\n1 . . .\n. . 1 .",
        "0 0 1 0    0 1 0 0\n1 0 0 0    0 0 0 1\n0 0 0 1    1 0 0 0\n0 1 0 0    0 0 1 0",
        "2027-01-02 12:00:01,123 - INFO - [2, 4, 1, 3]\n2027-01-02 12:00:01,124 - INFO - [3, 1, 4, 2]",
    ] {
        for bytes in as_saved(text) {
            let read = placements(&bytes).map_err(|error| error.to_string());
            assert_eq!(read, Ok(expected.to_vec()), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn damaged_solutions_are_never_passed_over() {
    for (text, line, cause) in [
        ("2 4 1 3\n2 4 x 3", 2, "\"x\""),
        ("2 4 1 3\n2 o 1 3", 2, "\"o\""),
        ("2 4 1 3\n\n-2 4 1 3", 3, "\"-2\""),
        ("[[null,2,3,4],[2,4,1,3]]", 1, "cell 1 is \"null\""),
        ("2 4 1 3\nNaN 2 3 4", 2, "cell 1 is \"NaN\""),
        ("2,4,1,3\n#REF!,2,3,4", 2, "#REF!"),
        ("2,4,1,3\n2,n/a,3,4", 2, "cell 2 is \"n/a\""),
        ("2 4 1 3\n_ 2 3 4", 2, "cell 1"),
        ("2 4 1 3\n１ ２ ３ ４", 2, "cell 1"),
        ("2,,4,1,3", 1, "blank"),
        ("2,4,1,3\n,4,1,3", 2, "blank"),
        (".*..\n...*\n*...\n..*.", 1, "Reader::star`"),
        ("2.5 4 1 3", 1, "\"2.5\""),
        ("2 4 1 99999999999", 1, "cell 4"),
        ("[[2, 4, 1, 3],\n[3, 1", 2, "cut short"),
        ("..Q.\nQ...\n...Q", 3, "after 3 of its 4"),
        ("..Q.\nQ..\n...Q\n.Q..", 2, "should have 4"),
        ("2 4 1 3\n-1", 2, "\"-1\""),
        ("2 4 1 3\nNone\n3 1 4 2", 2, "\"None\""),
        ("[[2, 4, 1, 3], null]", 1, "\"null\""),
        ("[2, 4, 1, 3]\n\"error\"\n[3, 1, 4, 2]", 2, "\"error\""),
        ("\"unknown\"\n2 4 1 3", 1, "\"unknown\""),
        ("{\"q\": [2, 4, 1, 3]}\n{\"q\": null}", 2, "\"null\""),
        ("[[2, 4, 1, 3], ..., [3, 1, 4, 2]]", 1, "cut short"),
        ("2 4 1 3\n3142", 2, "digits joined"),
        ("2 4 1 3\n2\n3 1 4 2", 2, "stands alone"),
        ("Solution 1: 2 4 1 3\nSolution 2:", 2, "this title"),
        ("Solution 1\n2 4 1 3\nSolution 2\nSolution 3\n3 1 4 2", 3, "this title"),
        ("..Q.\nQ...\n..Z.\n.Q..", 3, "'Z'"),
        ("[[\"..Q.\", \"Q...\", \"...Q\"], [\".Q..\", \".Q..\"]]", 1, "after 3 of its 4"),
        ("s SATISFIABLE\nv -1 -2 3 -4", 2, "does not end with 0"),
        ("v -1 -2 3 -4 5 0", 1, "5 variables"),
        ("{0: 1, 1: 3, 3: 0, 4: 2}", 1, "index 2"),
        ("[2, 4, 1, 3]\n[1.5, 2.5, 3.5, 0.5]", 2, "cell 1 is \"1.5\""),
        ("2 4 1 3\n3 x y 2", 2, "cell 2"),
        ("2 4 1 3\n32767 -12 foo 21845", 2, "cell 2"),
        ("[2, 4, 1, 3]\n[_12, _34, _56, _78]", 2, "cell 1"),
        ("1 5 8 6 3 7 2 4\n1 6 8 Segmentation fault (core dumped)", 2, "part of an answer"),
        ("1\n2 4 x 3", 2, "cell 3"),
        ("[1] 2 4 x 3", 1, "cell 3"),
        ("{1: 2, 2: 4, 3: 1, 4: 3}\n{1: None, 2: 1, 3: 4, 4: 2}", 2, "cell 1"),
        ("Enter n: Solution 1: 2 4 1 3\nSolution 2: oops", 2, "oops"),
        ("Answer: 1 (Time: 0s)\nq(1,3) q(2,1) q(3,4) q(4,2)\nAnswer: 2 (Time: 0s)", 3, "this title"),
        ("0100\n0001\n1000\n0010\n\n0001", 6, "cut short"),
        (". Q . O\n. . . Q\nQ . . .\n. . Q .", 1, "cell 4 is 'O'"),
        ("1Q2/3Q/Q3/2Q1\n2K1/K3/3K/1K2", 2, "FEN"),
        ("(1,2) (2,4) (3,1) (3,1)", 1, "twice"),
        ("2 4 1 3\n\x1b[31m3 1 4 2", 2, "colour"),
        ("Enter n: 2 4 1 3\n3\n3 1 4 2", 2, "stands alone"),
        ("a2 b4 c1 d3\na-1 b-1 c-1 d-1", 2, "enough numbers"),
        ("{q(1,None), q(2,None)}\n{q(1,3), q(2,1), q(3,4), q(4,2)}", 1, "cell 2"),
        (". Q . ♚\n. . . Q\nQ . . .\n. . Q .", 1, "cell 4"),
        ("q = [2, 4, 1, 3];\nq =", 2, "should be here"),
        ("Solutions: 2 4\n3 1 4 2", 1, "part of an answer"),
        ("Solution A: 2 4 1 3\nSolution B: 1 1 1", 2, "part of an answer"),
        ("Enter N: 2 4 1\n3 1 4 2", 1, "part of an answer"),
        ("[2]\n[3, 1, 4, 2]", 1, "n = 1"),
        ("2 4 1 3\n3 1 4 2\n1", 3, "stands alone"),
        ("2 4 6 1 3 5\nl 6\n4 1 5 2 6 3", 2, "\"l\""),
        ("best: 2 4 1 3\nother: 1 2 3 4 5", 2, "n = 5"),
        ("2 4 1 3\nIn row 1, then row 2, then row 3, and last in row 4", 2, "enough numbers"),
        ("2 4 1 3\nTry 1\nTry 2\nTry 3\nTry 4", 2, "enough numbers"),
        ("2 4 1 3\nQ\n Q\n  Q\n   Q", 2, "enough"),
        ("x0=2 x1=4 x2=1 x3=3\nx0=-1 x1=-1 x2=-1 x3=-1", 2, "-1"),
        (",0,1,2,3\n0,2,4,1,3\n1,", 3, "header has 5"),
        ("Answer: 2 4 1 3\nAnswer: no idea", 2, "no idea"),
        ("{\"a\": \"It is 2 4 1 3\"}\n{\"a\": \"no idea.\\nSorry\"}", 2, "no idea"),
        ("{\"a\": \"It is 2 4 1 3\"}\n{\"a\": null}", 2, "null"),
        ("{\"solution\": [2, 4, 1, 3]}\n{\"verdict\": \"error\"}", 2, "error"),
        ("id,solution\n1,\"2,4,1,3\"\n2,none found", 3, "none"),
        (",0,1,2,3\n0,3,1,4,2\n2,4,1,3", 3, "header has 5"),
        ("2 4 1 3\nRows 2, 4, 1, 3, and 5.", 2, "n = 5"),
        ("2 -> 4\n3 -> 1 -> 4 -> 2", 1, "cut short"),
        ("2 4 1 3\n3 1 x 1", 2, "\"x\""),
        ("2 4 1 3\n3 1a 4", 2, "enough"),
        ("2 4 1 3\nA: 1\nB: 2\nC: 3\nD: 4", 2, "enough"),
        ("2 4 1 3\na1b2c3d4", 2, "enough"),
        ("2 4 1 3\n1.2.3.4", 2, "enough"),
        ("2 4 1 3\nq_1_1 q_2_2 q_3_3 q_4_4", 2, "enough"),
        ("2 4 1 3\nThe answer is 1234", 2, "joined"),
        ("2 4 1 3\nTFFF\nFTFF\nFFTF\nFFFT", 2, "TFFF"),
        ("[[2,4,1,3],\n{\"rows\":null}]", 2, "null"),
        ("1Q2/3Q/Q3/2Q1 w 1 2 3 4", 1, "\"w\""),
        ("{\"solution\": null, \"error\": \"timeout\"}", 1, "not known"),
        ("{\"solutions\": [], \"count\": 7}", 1, "counts solutions"),
        ("1,3,5,2,4\n#N/A,1,#N/A,1", 2, "#N/A"),
        (&"[".repeat(100_000), 1, "nested"),
        ("\x02\x04\x01\x03", 1, "binary"),
    ] {
        assert_malformed(placements(text), line, cause);
    }
}

#[test]
fn a_wrong_solution_is_read_wherever_it_stands() {
    for text in [
        "Solution A: (1,2) (2,4) (3,1) (4,3)\nSolution B: (1,1) (2,2) (3,3) (4,4)",
        "{\"first\": [[1,2],[2,4],[3,1],[4,3]], \"second\": [[1,1],[2,2],[3,3],[4,4]]}",
        "1 2 3 4\n1 2 4 1 3",
        "1 2 3 4\n2: 2 4 1 3",
        "(2, 4, 1, 3)\n()",
        "2 4 1 3\n## Answer: 1 2 3 4",
        "array([2, 4, 1, 3])\narray([3])",
        "{\"a\": \"It is [2, 4, 1, 3].\"}\n{\"a\": \"It is [3, 1].\"}",
        "2. 4. 1. 3.\n-1. -1. -1. -1.",
        "2 4 1 3\n1 2 3 4 Total solutions: 2",
        "{1: 2, 2: 4, 3: 1, 4: 3}\n{1: 3, 2: 1}",
        "a1,a2,a3,a4\na2,b4,c1,d3",
        "Answer: [1, 2, 3, 4]\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .",
        "1 2 3 4\n\n1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .",
        "1 . Q . .\n2 . . . Q\n3 Q . . .\n4 . . Q .\n\nSolution 2: 1 2 3 4",
        "id,,solution\n1,1 2 3 4,2 4 1 3",
        "1 2 3 4 wrong\n2 4 1 3 right",
        "[(1,2), (2,4), (3,1), (4,3)]\n[]",
    ] {
        let read = placements(text).unwrap();
        assert_eq!(read.len(), 2, "{text}");
        assert!(read.iter().any(|placement| placement.check(&4.into()).unwrap().is_some()), "{text}");
    }
}

#[test]
fn a_file_without_solutions_says_so_or_is_refused() {
    for none in [
        "",
        "# no",
        "No solutions exist for n = 3.",
        "n = 3\nTotal: 0",
        "Solutions:",
        "=====UNSATISFIABLE=====",
    ] {
        assert!(placements(none).unwrap().is_empty(), "{none}");
    }
    for text in [
        "no idea",
        "No solution was found within the time limit",
        "Error: None",
        "one, three, two",
        "No solution\nBut perhaps one, three, two",
        "Solution 1:",
        "Models: 1\nCalls: 1",
        "n = int(sys.argv[1])",
        "make[1]: *** [Makefile:3: run] Error",
        "[1]+ Killed",
    ] {
        assert!(placements(text).is_err(), "{text}");
    }
}

#[test]
fn a_table_of_pairs_has_an_index() {
    assert_eq!(
        placements(",row,col\n0,1,3\n1,2,1\n2,3,4\n3,4,2").unwrap(),
        [Placement::from_rows(&[2, 4, 1, 3])]
    );
}

#[test]
fn a_picture_of_a_list_by_row_is_told() {
    let text = "3 1 4 2\n..Q.\nQ...\n...Q\n.Q..\n2 4 1 3\n.Q..\n...Q\nQ...\n..Q.";
    for (by, solutions) in [(By::Column, 4), (By::Row, 2)] {
        let mut reader = PlacementReader::new(text.as_bytes(), Base::One).by(by);
        assert_eq!(reader.by_ref().map(Result::unwrap).count(), solutions);
        assert_eq!(reader.reading().has_transposed_pictures, by == By::Column);
    }
}

#[test]
fn other_files_are_named() {
    for (text, line, cause) in [
        ("0 1\n1 1\n2 0\n3 0\n4 2\n5 10", 1, "b-file"),
        ("2413\n3142", 1, "digits joined"),
        ("2\n4\n1\n3", 1, "one on each line"),
        ("92", 1, "lone number"),
        ("c a formula\np cnf 16 80\n1 2 3 4 0", 2, "formula"),
        ("letting n = 8\nletting init = [[3,1], [4,3]]", 2, "a puzzle"),
        ("<html>\n</html>", 1, "HTML"),
        ("  Q \nQ   \n   Q\n Q  ", 2, "spaces for squares"),
        ("8 92\n1 5 8 6 3 7 2 4", 1, "n = 2"),
        ("n = 8\n1", 1, "n = 1"),
    ] {
        assert_malformed(placements(text), line, cause);
    }
    let header_or_not =
        PlacementReader::new(&b"0,1,2,3\n1,3,0,2"[..], Base::Zero).collect::<Result<Vec<_>, _>>();
    assert_malformed(header_or_not, 1, "a header or a wrong solution");
}

#[test]
fn the_smallest_boards_are_read_by_their_stated_size() {
    let sizes = |text: &str, size| {
        let reader = PlacementReader::new(text.as_bytes(), Base::One).size(size);
        Vec::from_iter(reader.map(|entry| entry.unwrap().1.size()))
    };
    for none in [
        "",
        "[]",
        "-1",
        "[-1]",
        "0",
        "3\n0",
        "None",
        "[1] \"No solution\"",
        "No solution for (3, 3)",
        "s UNSATISFIABLE",
        "{\"q\": []}",
    ] {
        assert!(sizes(none, 3).is_empty(), "{none}");
    }
    assert_eq!(sizes("[]", 0), [0]);
    assert_eq!(sizes("q = [1, 3, 2]", 3), [3]);
    for one in
        ["1", "[1]", "Q", "a1", "queen(1,1)", "Solution 1: 1", "v 1 0", "+---+\n| Q |\n+---+", "  1\n1 Q"]
    {
        assert_eq!(placements(one).unwrap(), [Placement::from_rows(&[1])], "{one}");
    }
}

#[test]
fn the_models_of_the_smallest_boards_are_no_lists() {
    for (text, size, queens) in [
        ("SAT\n1 0", 1, 1),
        ("SAT\n-1 0", 1, 0),
        ("SAT\n 0", 0, 0),
        ("s SATISFIABLE\nv 0", 0, 0),
        ("SAT\n1 2 3 -4 0", 2, 3),
        ("1 0", 2, 2),
        ("SAT\n2 4 1 3", 4, 4),
    ] {
        let read =
            Vec::from_iter(placements(text).unwrap().iter().map(|one| (one.size(), one.queens().len())));
        assert_eq!(read, [(size, queens)], "{text}");
    }
    assert!(placements("SAT\n1 0\n\n1 0").is_err(), "an announcement is for one model");
}

#[test]
fn a_board_without_queens_is_not_passed_over() {
    for blank in ["----\n----\n----\n----", "....\n....\n....\n....", "0000\n0000\n0000\n0000"] {
        let read = placements(format!("--Q-\nQ---\n---Q\n-Q--\n\n{blank}")).unwrap();
        assert_eq!((read.len(), read[1].queens()), (2, &[][..]), "{blank}");
    }
}

#[test]
fn what_is_left_out_is_told() {
    let text = "Four queens\n# a comment\n\n[2, 4, 1, 3] (valid)\n-----\n{\"n\": 4, \"q\": [3, 1, 4, 2]}\nTotal: 2\nNone";
    let mut reader = PlacementReader::new(text.as_bytes(), Base::One);
    assert_eq!(Vec::from_iter(reader.by_ref().map(|entry| entry.unwrap().0)), [4, 6]);
    let reading = reader.reading();
    assert_eq!((reading.shape, reading.left_out), (Some(Shape::Lists), 5));
    assert_eq!(reading.first_left_out, [1, 2, 5, 7, 8]);

    let long = "words\n".repeat(25_000) + "2 4 1 3";
    let mut reader = PlacementReader::new(long.as_bytes(), Base::One);
    assert_eq!(reader.next().unwrap().unwrap().0, 25_001);
    assert_eq!((reader.reading().left_out, reader.reading().first_left_out.len()), (25_000, 1000));
}

#[test]
fn only_lists_are_read_by_row() {
    let by_row =
        |text: &str| PlacementReader::new(text.as_bytes(), Base::One).by(By::Row).next().unwrap().unwrap().1;
    for text in ["3 1 4 2", "..Q.\nQ...\n...Q\n.Q..", "a2 b4 c1 d3", "(1,3) (2,1) (3,4) (4,2)"] {
        assert_eq!(by_row(text), Placement::from_rows(&[2, 4, 1, 3]), "{text}");
    }
}

#[test]
fn our_own_pictures_are_read_back() {
    for (size, chess, base) in
        [(5, false, Base::One), (6, true, Base::One), (6, false, Base::Zero), (11, true, Base::One)]
    {
        let mut drawn: Vec<_> =
            solutions(size).unwrap().take(7).map(|solution| Placement::from(&solution)).collect();
        drawn
            .push(Placement::from_rows(&Vec::from_iter((1..=size).map(|column| column * column % size + 1))));
        let mut sheet = Sheet::new().chess(chess).base(base).footnote("only the first 8 boards are shown");
        drawn.iter().for_each(|placement| _ = sheet.add(&size.into(), Some(placement)).unwrap());
        assert_eq!(placements(sheet.to_text(80)).unwrap(), drawn, "{}", sheet.to_text(80));
    }
}

#[test]
fn the_line_between_two_queens_in_a_column_is_no_frame() {
    let column = Placement::from_list(&[1; 4], By::Row);
    let picture = Sheet::new().add(&4.into(), Some(&column)).unwrap().to_text(80);
    let ends = "1 ! . . .\n2 | . . .\n3 | . Q .\n4 ! . . .";
    assert_eq!(placements(picture).unwrap(), [column]);
    assert_eq!(placements(ends).unwrap()[0].queens().len(), 3);
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn the_quick_way_reads_what_the_stages_do() {
    let listing = |format| {
        let mut listing = Vec::new();
        List::new(12).write_to(&mut listing, format, Base::Zero).unwrap();
        String::from_utf8(listing).unwrap().replace("11", "1")
    };
    let labelled = |label: &str| {
        let line =
            |(list, serial): (&str, u32)| label.replace("{i}", &serial.to_string()).replace("{list}", list);
        listing(Format::Jsonl).lines().zip(1..).map(line).collect()
    };
    let spaced = listing(Format::Grid).replace('.', ". ").replace('Q', "Q ");
    let formats = [Format::Jsonl, Format::Json, Format::Plain, Format::Csv, Format::Grid].map(listing);
    let labels =
        ["Solution #{i}: {list}\n", "Found solution {i}: {list}\n", "q = {list};\n", "{\"rows\": {list}}\n"]
            .map(labelled);
    let read = |text: &str| {
        let mut reader = PlacementReader::new(text.as_bytes(), Base::Zero).by(By::Row);
        (Vec::from_iter(reader.by_ref().map(Result::unwrap)), reader.reading().clone())
    };
    // The listings are longer than the reader's buffer. A space after a bracket or a line end keeps off the quick way.
    for text in formats.into_iter().chain(labels).chain([spaced]) {
        let slowly = read(&text.replace('[', "[ ").replace('\n', "\n "));
        assert_eq!(slowly.0.len(), 14_200);
        assert!(read(&text) == slowly && read(&text.replace('\n', "\r\n")) == slowly, "{}", &text[..40]);
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn an_endless_listing_is_read_as_far_as_asked() {
    struct Endless(&'static str);
    impl std::io::Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.as_bytes().read(buffer)
        }
    }
    for (start, solution) in [
        ("\n\n[", "[2, 4, 1, 3], "),
        ("\n\n[", "2 4 1 3;\n"),
        ("\n\n[", "\"2 4 1 3\", "),
        ("\n\n[", "'..Q.', 'Q...', '...Q', '.Q..', "),
        ("\n\n\n", "..Q.\nQ...\n...Q\n.Q..\n"),
        ("\n\n\n", "(1,3) (2,1) (3,4) (4,2)\n"),
    ] {
        // The first read takes three bytes, to look for a byte-order mark.
        let input = std::io::Read::chain(start.as_bytes(), Endless(solution));
        let read = PlacementReader::new(input, Base::One).take(20_000).map(|entry| entry.unwrap().1);
        assert!(read.eq(vec![Placement::from_rows(&[2, 4, 1, 3]); 20_000]), "{solution}");
    }
}

#[test]
fn a_long_line_is_one_list_with_any_separator() {
    let rows = Vec::from_iter(1..=40_000);
    for separator in [" ", ",", "\t", ";", "; "] {
        let text = Vec::from_iter(rows.iter().map(u32::to_string)).join(separator);
        let read: Vec<_> = PlacementReader::new(text.as_bytes(), Base::One).map(Result::unwrap).collect();
        assert!(read == [(1, Placement::from_rows(&rows))], "{separator:?}");
    }
}
