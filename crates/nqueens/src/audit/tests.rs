use proptest::prelude::*;

use super::completeness::{Audit, Completeness};
use super::findings::Findings;
use super::hint::Hint;
use super::review::Review;
use crate::board::{Base, By, Placement, Puzzle, Solution, Square};
use crate::format::Shape;
use crate::list::List;
use crate::machine::Settings;
use crate::reference;
use crate::testing::{puzzles, seeded};

#[test]
fn an_audit_keeps_order_apart_from_completeness() {
    let all = reference::solutions(&6.into()).unwrap();
    let audit = |order: &[usize]| {
        let mut audit = Audit::new(6).unwrap();
        order.iter().for_each(|&index| assert_eq!(audit.add(&(&all[index]).into()).unwrap(), None));
        audit.finish(Settings::new()).unwrap()
    };
    assert_eq!(audit(&[0, 1, 2, 3]), Completeness::default());
    assert_eq!(
        audit(&[0, 2, 1, 3]),
        Completeness { first_out_of_order: Some(all[1].clone()), ..Completeness::default() }
    );
    let found = audit(&[0, 2, 2, 2]);
    assert_eq!((found.missing, found.first_missing), (2, vec![all[1].clone(), all[3].clone()]));
    assert_eq!(
        (found.repeated, found.first_repeated, found.first_out_of_order),
        (2, vec![all[2].clone()], None)
    );
    assert!(Audit::new(26).unwrap().finish(Settings::new()).unwrap().more_are_missing);
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn solutions_of_several_words_are_told_apart() {
    for size in [17, 24] {
        let first: Vec<_> = List::new(size).limit(3).solutions().unwrap().collect();
        let mut audit = Audit::new(size).unwrap();
        [2, 0, 2].into_iter().for_each(|index| assert_eq!(audit.add(&(&first[index]).into()).unwrap(), None));
        let found = audit.finish(Settings::new()).unwrap();
        assert_eq!((&found.first_missing[0], &found.first_repeated[..]), (&first[1], &first[2..]));
        assert_eq!(found.first_out_of_order.as_ref(), Some(&first[0]));
    }
}

fn review(
    puzzle: &Puzzle,
    shape: Shape,
    by: By,
    placements: impl IntoIterator<Item = Placement>,
) -> Findings {
    let mut review = Review::new(puzzle.clone(), shape, Base::One, by, true).unwrap();
    placements.into_iter().for_each(|placement| review.add(1, placement).unwrap());
    review.finish(Settings::new()).unwrap()
}

#[test]
fn the_other_way_through_the_board_is_suggested_when_it_is_right() {
    let mut puzzle = Puzzle::new(8);
    puzzle.block(Square::new(1, 2)).unwrap();
    let by_row: Vec<_> = List::new(&puzzle).by(By::Row).solutions().unwrap().collect();
    let read = |by| by_row.iter().map(move |list| Placement::from_list(list.rows(), by));
    assert_eq!(
        review(&puzzle, Shape::Lists, By::Column, read(By::Column)).hint,
        Some(Hint::ValidBy(By::Row))
    );
    assert_eq!(review(&puzzle, Shape::Pairs, By::Column, read(By::Column)).hint, Some(Hint::ColumnFirst));
    assert_eq!(
        review(&puzzle, Shape::Boards, By::Column, read(By::Row)).hint,
        Some(Hint::InOrderBy(By::Row))
    );
    let right = review(&puzzle, Shape::Lists, By::Row, read(By::Row));
    assert_eq!((right.hint, right.completeness), (None, Some(Completeness::default())));

    let with_a_wrong_one = read(By::Column).chain([Placement::from_rows(&[1; 8])]);
    assert_eq!(review(&puzzle, Shape::Lists, By::Column, with_a_wrong_one).hint, None);
    assert_eq!(review(&puzzle, Shape::Boards, By::Column, read(By::Row).rev()).hint, None);
}

#[test]
fn many_faults_are_summed_up() {
    let common = |lists: &[([u32; 4], usize)]| {
        let all = lists.iter().flat_map(|(rows, copies)| vec![Placement::from_rows(rows); *copies]);
        review(&4.into(), Shape::Lists, By::Column, all).common
    };
    assert_eq!(common(&[([4, 3, 2, 1], 10)]), None);
    assert_eq!(common(&[([4, 3, 2, 1], 2021)]).unwrap(), "all 2,021 clash on a rising diagonal");
    assert_eq!(
        common(&[([1, 2, 3, 4], 1), ([2, 4, 1, 3], 5), ([1, 1, 1, 1], 11)]).unwrap(),
        "of the 12, 11 clash in a row; 1 clashes on a falling diagonal"
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_audit_finds_what_a_comparison_with_the_reference_does(
        puzzle in puzzles(1..=8),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..12),
        by in prop::sample::select(&[By::Column, By::Row][..]),
    ) {
        let listed = if by == By::Row { puzzle.transposed() } else { puzzle.clone() };
        let all = reference::solutions(&listed).unwrap();
        let picked: Vec<&Solution> = picks.iter().take(12 * all.len()).map(|pick| pick.get(&all)).collect();
        let mut audit = Audit::new_by(&puzzle, by).unwrap();
        for solution in &picked {
            prop_assert_eq!(audit.add(&Placement::from_list(solution.rows(), by)).unwrap(), None);
        }
        let found = audit.finish(Settings::new().threads(1)).unwrap();
        let copies = |solution: &&Solution| picked.iter().filter(|other| *other == solution).count();
        let missing = Vec::from_iter(all.iter().filter(|solution| copies(solution) == 0).cloned());
        prop_assert_eq!(found.missing as usize, missing.len());
        prop_assert_eq!(found.repeated as usize, picked.len() + missing.len() - all.len());
        prop_assert_eq!(&found.first_missing[..], &missing[..missing.len().min(10)]);
        prop_assert!(found.first_repeated.iter().eq(all.iter().filter(|solution| copies(solution) > 1)));
        let first_smaller = picked.windows(2).find(|pair| pair[1].rows() < pair[0].rows()).map(|pair| pair[1]);
        prop_assert_eq!(found.first_out_of_order.as_ref(), first_smaller);
    }
}
