//! Readers, writers and pictures.

use nqueens::{
    Base, By, Clues, Format, List, Monitor, Placement, PlacementReader, Puzzle, PuzzleFormat, PuzzleLines,
    PuzzleReader, Reading, Result, Scheme, Shape, Sheet, Square, Star, Strategy, Summary, Trace,
};

#[test]
fn formats() -> Result<()> {
    assert_eq!(Format::default(), Format::Jsonl);
    for (format, name, expected) in [
        (Format::Jsonl, "jsonl", "[2, 4, 1, 3]\n[3, 1, 4, 2]\n"),
        (Format::Json, "json", "[[2, 4, 1, 3], [3, 1, 4, 2]]\n"),
        (Format::Plain, "plain", "2 4 1 3\n3 1 4 2\n"),
        (Format::Csv, "csv", "2,4,1,3\n3,1,4,2\n"),
        (Format::Grid, "grid", "..Q.\nQ...\n...Q\n.Q..\n\n.Q..\n...Q\nQ...\n..Q.\n"),
        (Format::Bytes, "bytes", "\x02\x04\x01\x03\x03\x01\x04\x02"),
    ] {
        assert_eq!((format.to_string().as_str(), name.parse::<Format>()?), (name, format));
        let mut text = Vec::new();
        List::new(4).write_to(&mut text, format, Base::One)?;
        assert_eq!(text, expected.as_bytes());
    }
    let mut formula = Vec::new();
    let () = nqueens::write_cnf(1, &mut formula)?;
    assert!(formula.ends_with(b"p cnf 1 2\n1 0\n1 0\n"));
    Ok(())
}

#[test]
fn readers() -> Result<()> {
    for name in ["queen", "blocked"] {
        let star: Star = name.parse()?;
        assert_eq!(star.to_string(), name);
        let puzzle: Puzzle = PuzzleReader::new().star(star).read("*.\n..".as_bytes())?;
        let marked: Vec<Square> = match star {
            Star::Queen => puzzle.queens().collect(),
            Star::Blocked => puzzle.blocked().collect(),
        };
        assert_eq!(marked, [Square::new(1, 1)]);
    }
    let banned = PuzzleReader::new().diagonals(1usize).read("n = 8; diags = [[10,0], [0,1]]".as_bytes())?;
    assert_eq!(banned.banned().len(), 1);

    let text = "\n..*.\n*...\n...*\n.*..\n";
    let reader: PlacementReader<&[u8]> = PlacementReader::new(text.as_bytes(), Base::Zero).star(Star::Queen);
    let read: Vec<(u64, Placement)> = reader.collect::<Result<_>>()?;
    assert_eq!(read, [(2, Placement::from_rows(&[2, 4, 1, 3]))]);
    Ok(())
}

#[test]
fn names() -> Result<()> {
    assert_eq!(["column".parse()?, "row".parse::<By>()?], [By::Column, By::Row]);
    assert_eq!("boards".parse::<Format>()?, Format::Boards);
    let clues = [Clues::Queens, Clues::Blocks, Clues::Diagonals];
    assert_eq!(clues.map(|clues| clues.to_string()), ["queens", "blocks", "diagonals"]);
    let formats = [PuzzleFormat::Line, PuzzleFormat::Grid, PuzzleFormat::Fen];
    assert_eq!(formats.map(|format| format.to_string()), ["line", "grid", "fen"]);
    let schemes = [Scheme::Colours1, Scheme::Halves1];
    assert_eq!(schemes.map(|scheme| scheme.to_string()), ["colours-1", "halves-1"]);
    let shapes = [Shape::Lists, Shape::Boards, Shape::Pairs, Shape::Squares, Shape::Fen, Shape::Models];
    assert_eq!(
        shapes.map(|shape| shape.to_string()),
        ["lists", "boards", "pairs", "squares", "fen", "models"]
    );
    let strategies = [Strategy::Backtracking, Strategy::Forward, Strategy::Fewest];
    assert_eq!(strategies.map(|strategy| strategy.to_string()), ["backtracking", "forward", "fewest"]);
    Ok(())
}

#[test]
fn puzzles_as_text() -> Result<()> {
    let mut lines: PuzzleLines<&[u8]> =
        PuzzleReader::new().by(By::Row).each_line("# One\n0 1 0 0".as_bytes());
    let (line, puzzle): (u64, Puzzle) = lines.next().unwrap()?;
    assert_eq!((line, puzzle.to_string().as_str()), (2, "n = 4; init = [[1,0]]"));
    assert_eq!(puzzle.to_text(PuzzleFormat::Fen)?.parse::<Puzzle>()?, puzzle);
    Ok(())
}

#[test]
fn readings() -> Result<()> {
    let mut reader = PlacementReader::new("Title\n3 1 4 2".as_bytes(), Base::One).by(By::Row).size(4u32);
    let (_, placement) = reader.next().unwrap()?;
    assert_eq!(placement, Placement::from_list(&[3, 1, 4, 2], By::Row));
    assert_eq!(nqueens::Audit::new_by(4, By::Row)?.add(&placement)?, None);
    let Reading { shape, left_out, first_left_out, has_transposed_pictures, .. } = reader.reading().clone();
    assert_eq!((shape, left_out, first_left_out), (Some(Shape::Lists), 1u64, vec![1u64]));
    assert!(!has_transposed_pictures);
    Ok(())
}

#[test]
fn captions_and_summaries() -> Result<()> {
    let mut sheet = Sheet::new().columns(1usize).caption("Your turn");
    assert!(sheet.add(&Puzzle::new(4), None)?.to_text(80).ends_with("Your turn\n"));
    let trace = Trace::new(4).strategy(Strategy::Forward).monitor(Monitor::new());
    let Summary { by_depth, placements, solutions, .. } = trace.summary()?;
    assert_eq!((by_depth, placements, solutions), (vec![4u64, 6, 4, 2], 16u64, 2u64));
    Ok(())
}

#[test]
fn sheets() -> Result<()> {
    let mut sheet: Sheet = Sheet::new().base(Base::Zero).chess(true).footnote("one <board>");
    let same: &mut Sheet = sheet.add(&Puzzle::new(4), Some(&Placement::from_rows(&[2, 4, 1, 3])))?;
    let pictures: [String; 3] = [same.to_text(80usize), same.to_coloured_text(80usize), same.to_svg()];
    assert_eq!(pictures[0], "4 . Q . .\n3 . . . Q\n2 Q . . .\n1 . . Q .\n  a b c d\n\none <board>\n");
    assert!(pictures[1].contains('♛'));
    assert!(pictures[2].starts_with("<svg") && pictures[2].contains("one &lt;board"));
    Ok(())
}

#[test]
fn traces() -> Result<()> {
    let trace: Trace = Trace::new(4).base(Base::Zero).limit(1u64);
    let [mut text, mut lines, mut page] = [Vec::new(), Vec::new(), Vec::new()];
    let are_whole: [bool; 3] =
        [trace.write_text(&mut text)?, trace.write_jsonl(&mut lines)?, trace.write_html(&mut page)?];
    assert_eq!(are_whole, [false; 3]);
    assert!(text.starts_with(b"try row 0, column 0\n"));
    assert!(lines.starts_with(br#"{"step": "try", "row": 0, "column": 0}"#));
    assert!(page.to_ascii_lowercase().starts_with(b"<!doctype html>"));
    Ok(())
}
