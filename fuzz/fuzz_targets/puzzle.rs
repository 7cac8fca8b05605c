//! Every puzzle format. What is read, if small, must come back from its line, and count as the reference does.
#![no_main]

use nqueens::{Puzzle, PuzzleReader, Star};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(puzzle) = PuzzleReader::new().star(Star::Blocked).read(bytes)
        && puzzle.size() <= 6
    {
        assert_eq!(puzzle.to_string().parse::<Puzzle>().unwrap(), puzzle);
        let expected = nqueens::reference::solutions(&puzzle).unwrap().len();
        assert_eq!(nqueens::count(&puzzle).unwrap(), expected as u128);
        assert_eq!(nqueens::solve(&puzzle).unwrap().is_some(), expected > 0);
    }
});
