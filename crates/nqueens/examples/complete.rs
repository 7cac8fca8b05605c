//! Completes a board that already has two queens, and then shows why a third leaves no solution.
//!
//! Run it with `cargo run --release --example complete`.

use nqueens::{Answer, Puzzle, Solve};

fn main() -> Result<(), nqueens::Error> {
    let mut puzzle = Puzzle::new(8);
    puzzle.add_queen("b4".parse()?)?.add_queen("d5".parse()?)?;

    let solution = nqueens::solve(&puzzle)?.expect("this puzzle has a solution");
    println!("with b4 and d5: {solution}");
    assert_eq!(nqueens::check(&puzzle, &solution)?, None);

    puzzle.add_queen("a1".parse()?)?;
    let Answer::No(proof) = Solve::new(&puzzle).run()? else { panic!("this puzzle has no solution") };
    println!("with a1 too, there is no solution: {proof}");
    Ok(())
}
