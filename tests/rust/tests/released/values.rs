//! Squares, puzzles, solutions and the verdicts on them.

use nqueens::{
    Audit, Base, Completeness, Diagonal, Fault, Placement, Puzzle, Result, Settings, Solution, Square,
};

const B4: Square = Square::new(4, 2);

#[test]
fn squares() -> Result<()> {
    let Square { row, column } = B4;
    assert_eq!([row, column], [4u32, 2]);
    assert_eq!(Square::parse("b4", Base::Zero, 8u32)?, Square { row: 4, column: 2 });
    assert_eq!(Square::parse("3,1", Base::Zero, 8)?, B4);
    assert_eq!(B4.to_string(), "row 4, column 2");
    assert!(B4.attacks(Square::new(5, 3)) && !B4.attacks(B4));
    assert!(B4 < Square::new(1, 3));

    let diagonals: [Diagonal; 2] = B4.diagonals();
    let named = diagonals.map(|diagonal| match diagonal {
        Diagonal::Rising(sum) => ("rising", sum),
        Diagonal::Falling(difference) => ("falling", difference),
    });
    assert_eq!(named, [("rising", 6i64), ("falling", 2)]);

    for first in [0u32, 1] {
        let spelled = match Base::try_from(first)? {
            Base::Zero => 0,
            Base::One => 1,
        };
        assert_eq!(spelled, first);
    }
    assert_eq!((Base::default(), Base::Zero.offset()), (Base::One, 1u32));
    Ok(())
}

#[test]
fn limits_are_never_lowered() {
    use nqueens::limits::*;
    let sizes: [(u32, u32); 17] = [
        (MAX_EMPTY_BOARD, 32),
        (MAX_FREE_COLUMNS, 128),
        (MAX_BY_SQUARE, 1000),
        (MAX_MINIMAL_WITH_QUEENS, 128),
        (MAX_MINIMAL_WITH_BLOCKS, 40),
        (MAX_MINIMAL_WITH_DIAGONALS, 24),
        (MAX_RANDOMLY_CLOSED, 1000),
        (MAX_PUZZLE, 1_000_000),
        (MAX_SOLVED, 1_000_000_000),
        (MAX_SEEDED, 100_000_000),
        (MAX_CHECKED, 100_000_000),
        (MAX_REFERENCE, 1000),
        (MAX_CNF, 1000),
        (MAX_AS_BYTES, 255),
        (MAX_AS_GRID, 4096),
        (MAX_DRAWN, 200),
        (MAX_TRACED, 32),
    ];
    assert!(sizes.iter().all(|(now, then)| now >= then));
    const { assert!(MAX_PAGE_STEPS >= 5_000_000u64) };
}

#[test]
fn puzzles() -> Result<()> {
    fn all<T>(items: impl ExactSizeIterator<Item = T> + Send + Sync) -> Vec<T> {
        items.collect()
    }
    let mut puzzle: Puzzle = Puzzle::new(8u32);
    assert!(puzzle.is_unconstrained());
    let same: &mut Puzzle = puzzle.add_queen(B4)?.block(Square::new(1, 1))?.ban(Diagonal::Falling(7))?;
    assert_eq!(same.size(), 8u32);
    let queens = puzzle.queens();
    assert_eq!((all::<Square>(queens.clone()), queens.len()), (vec![B4], 1));
    assert_eq!(all::<Square>(puzzle.blocked()), [Square::new(1, 1)]);
    assert_eq!(all::<Diagonal>(puzzle.banned()), [Diagonal::Falling(7)]);
    assert!(puzzle.allows(Square::new(2, 1)) && !puzzle.allows(Square::new(8, 1)));
    assert_eq!(Puzzle::default(), Puzzle::from(0));
    Ok(())
}

#[test]
fn solutions_and_placements() -> Result<()> {
    let solution: Solution = nqueens::solutions(4)?.next().unwrap();
    let rows: &[u32] = solution.rows();
    assert_eq!(rows, solution.as_ref());
    assert_eq!(solution, [2, 4, 1, 3]);
    assert_eq!(format!("{solution} {solution:?}"), "[2, 4, 1, 3] [2, 4, 1, 3]");

    let placement = Placement::from(&solution);
    assert_eq!(placement, Placement::from_rows(&Vec::from(solution)));
    let queens: &[Square] = placement.queens();
    assert_eq!((placement.size(), queens[1]), (4u32, B4));
    assert_eq!(placement.check(&Puzzle::new(4))?, None::<Fault>);
    Ok(())
}

#[test]
fn faults() -> Result<()> {
    let at = Square::new;
    let fault = |puzzle: &Puzzle, rows: &[u32]| nqueens::check(puzzle, rows).unwrap().unwrap();
    let (empty, right) = (Puzzle::new(4), [2, 4, 1, 3]);
    assert_eq!(nqueens::check(4, &right)?, None);
    assert_eq!(fault(&empty, &[1]), Fault::WrongSize { found: 1usize, expected: 4u32 });
    assert_eq!(fault(&empty, &[1, 3, 0, 2]), Fault::OffBoard(at(0, 3)));
    assert_eq!(fault(&empty, &[1, 2, 3, 4]), Fault::Attack(at(1, 1), at(2, 2)));
    assert_eq!(fault(empty.clone().block(B4)?, &right), Fault::Blocked(B4));
    assert_eq!(fault(empty.clone().ban(Diagonal::Rising(6))?, &right), Fault::Banned(B4));
    assert_eq!(fault(empty.clone().add_queen(at(1, 2))?, &right), Fault::MissingQueen(at(1, 2)));
    let described: String = Fault::EmptyColumn(2u32).describe(Base::Zero);
    assert_eq!(described, "column 1 has no queen");
    assert_eq!(Fault::EmptyColumn(2).to_string(), "column 2 has no queen");
    Ok(())
}

#[test]
fn audits() -> Result<()> {
    let all: Vec<Solution> = nqueens::solutions(6)?.collect();
    let mut audit: Audit = Audit::new(6)?;
    for index in [2, 0, 2, 3] {
        assert_eq!(audit.add(&Placement::from(&all[index]))?, None::<Fault>);
    }
    let shared: &Audit = &audit;
    let found: Completeness = shared.finish(Settings::new())?;
    assert_eq!((found.missing, found.more_are_missing, found.repeated), (1u64, false, 1u64));
    let named: [Vec<Solution>; 2] = [found.first_missing, found.first_repeated];
    assert_eq!(named, [[all[1].clone()], [all[2].clone()]]);
    assert_eq!(found.first_out_of_order, Some(all[0].clone()));
    Ok(())
}
