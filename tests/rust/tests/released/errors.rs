//! Which error each failure is. The words of a message may change.

use nqueens::{
    Base, Count, Error, Format, List, Monitor, PlacementReader, Puzzle, PuzzleReader, Result, Settings,
    Square,
};

#[test]
fn errors_that_hold_text_can_be_made_and_taken_apart() {
    let makers: [fn(String) -> Error; 4] =
        [Error::Invalid, Error::TooLarge, Error::Unavailable, Error::Miscounted];
    for make in makers {
        assert_eq!(make("why".to_owned()).to_string(), "why");
    }
    let _with_another_error: Result<(), u8> = Ok(());
}

#[test]
fn failures_keep_their_kind() {
    assert!(matches!(Puzzle::new(4).block(Square::new(5, 1)), Err(Error::Invalid(_))));
    assert!(matches!(Count::new(8).settings(Settings::new().threads(0)).run(), Err(Error::Invalid(_))));
    assert!(matches!(Count::new(8).settings(Settings::new().memory(1)).run(), Err(Error::Invalid(_))));
    assert!(matches!(nqueens::count(u32::MAX), Err(Error::TooLarge(_))));
    assert!(matches!(nqueens::solutions(u32::MAX), Err(Error::TooLarge(_))));
    assert!(matches!(nqueens::solve(u32::MAX), Err(Error::TooLarge(_))));
    assert!(matches!(nqueens::Audit::new(u32::MAX), Err(Error::TooLarge(_))));

    let Err(Error::Malformed { line, problem, .. }) = PuzzleReader::new().read("..\n.*".as_bytes()) else {
        panic!("a star is ambiguous")
    };
    let problem: String = problem;
    assert!(line == 2u64 && problem.contains('*'));
    let mut entries = PlacementReader::new("2 4 1 3.5".as_bytes(), Base::One);
    assert!(matches!(entries.next(), Some(Err(Error::Malformed { line: 1, .. }))));

    let no_room: &mut [u8] = &mut [];
    let Err(Error::Io(error)) = List::new(4).write_to(no_room, Format::Plain, Base::One) else {
        panic!("nothing fits")
    };
    assert_eq!(error.kind(), std::io::ErrorKind::WriteZero);

    let monitor = Monitor::new();
    monitor.cancel();
    assert!(matches!(Count::new(20).settings(Settings::new().monitor(monitor)).run(), Err(Error::Cancelled)));
}
