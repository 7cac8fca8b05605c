use super::{Puzzle, Square};
use crate::error::{Error, Result};
use crate::{Audit, Count, Scheme, Sheet, Trace};

/// What each call makes of a board.
fn outcomes(board: &Puzzle) -> [Result<()>; 10] {
    [
        crate::count(board).map(drop),
        Count::new(board).scheme(Scheme::Halves1).run().map(drop),
        crate::solutions(board).map(drop),
        crate::solve(board).map(drop),
        crate::sample(board, 1).map(drop),
        crate::check(board, &[1]).map(drop),
        crate::write_cnf(board, std::io::sink()),
        Audit::new(board).map(drop),
        Sheet::new().add(board, None).map(drop),
        Trace::new(board).summary().map(drop),
    ]
}

#[test]
fn a_size_may_be_any_of_the_usual_integers() {
    assert_eq!([Puzzle::from(8_usize), Puzzle::from(8_i32)], [Puzzle::new(8), Puzzle::new(8)]);
    assert!(outcomes(&1.into()).iter().all(Result::is_ok));
}

#[test]
fn every_call_refuses_a_number_that_is_no_size() {
    for outcome in outcomes(&(-8).into()) {
        assert!(matches!(&outcome, Err(Error::Invalid(text)) if text == "n = -8 is negative"), "{outcome:?}");
    }
    assert!(Puzzle::from(-8).to_text(crate::PuzzleFormat::Line).is_err());
    assert!(Puzzle::from(-8).add_queen(Square::new(1, 1)).is_err());
    // Cut to 32 bits, this would be the board of n = 8.
    #[cfg(target_pointer_width = "64")]
    for outcome in outcomes(&((1_usize << 32) + 8).into()) {
        assert!(matches!(&outcome, Err(Error::TooLarge(text)) if text.contains("4294967304")), "{outcome:?}");
    }
}

#[test]
fn a_square_is_parsed_without_a_board() {
    assert_eq!(["b4", " B4 ", "4,2"].map(|text| text.parse().ok()), [Some(Square::new(4, 2)); 3]);
    assert_eq!("aa100".parse::<Square>().unwrap(), Square::new(100, 27));
    for text in ["", "4", "b", "b0", "0,1", "b4294967296"] {
        assert!(matches!(text.parse::<Square>(), Err(Error::Invalid(_))), "{text}");
    }
}
