//! Samples, new puzzles and batches.

use std::ops::ControlFlow;

use nqueens::{
    Base, By, Clues, Count, Error, Format, Generate, Puzzle, PuzzleFormat, Result, Sample, Settings, Solution,
};

#[test]
fn sampling() -> Result<()> {
    let drawn: Vec<Solution> = nqueens::sample(8, 3u64)?;
    assert_eq!(drawn.len(), 3);

    let puzzle: Puzzle = "2 0 0 0".parse()?;
    let sample: Sample = Sample::new(puzzle).limit(2u64).seed(1u64).by(By::Row).settings(Settings::new());
    assert_eq!(sample.run()?, [[3, 1, 4, 2]; 2]);
    let mut seen = Vec::new();
    let () = sample.for_each(|rows: &[u32]| {
        seen.extend_from_slice(rows);
        ControlFlow::Break(())
    })?;
    assert_eq!(seen, [3, 1, 4, 2]);
    let mut text = Vec::new();
    assert_eq!(sample.write_to(&mut text, Format::Csv, Base::Zero)?, 2u64);
    assert_eq!(text, b"2,0,3,1\n2,0,3,1\n");
    Ok(())
}

#[test]
fn generating() -> Result<()> {
    let puzzles: Vec<Puzzle> = nqueens::generate(8u32, 2u64)?;
    assert_eq!((puzzles.len(), nqueens::count(&puzzles[1])?), (2, 1));
    assert!(matches!(nqueens::generate(3, 1), Err(Error::Invalid(_))));

    let random: Generate = Generate::new(8u32).with(Clues::Blocks).random(9u64).min_open(2u32);
    let generate = random.limit(2u64).seed(1u64).settings(Settings::new());
    let mut each = Vec::new();
    let () = generate.for_each(|puzzle: Puzzle| {
        each.push(puzzle);
        Ok(())
    })?;
    assert_eq!((&each, each[0].blocked().len()), (&generate.run()?, 9));
    let mut text = Vec::new();
    let () = generate.write_to(&mut text, PuzzleFormat::Line)?;
    assert_eq!(text, format!("{}\n{}\n", each[0], each[1]).as_bytes());
    Ok(())
}

#[test]
fn batches() -> Result<()> {
    let mut counts = Vec::new();
    let count = |size: u32, share: &Settings| Count::new(size).settings(share.clone()).run();
    let () = nqueens::answer_each((4..=6).map(Ok), &Settings::new(), count, |count: u128| {
        counts.push(count);
        Ok(())
    })?;
    assert_eq!(counts, [2, 10, 4]);
    Ok(())
}
