use std::ops::ControlFlow;
use std::sync::Arc;

use proptest::prelude::*;

use super::batch::Batch;
use super::encode::{Encoder, SLACK};
use super::head::Head;
use super::jobs::Jobs;
use super::memory_plan::MemoryPlan;
use super::request::List;
use super::rows::RowEncoder;
use super::runner::{Chunk, JobRunner, SharedListing};
use super::skip::{WORTH_COUNTING, is_plainly_past_the_end, is_worth_counting, locate};
use super::text::TextEncoder;
use super::walk::Walk;
use crate::board::{Base, By, Group, Masks, Puzzle, Remainder, Solution, Square, inverse};
use crate::check::check;
use crate::engines::listing::tail::Tail;
use crate::error::Error;
use crate::format::{Format, Layout};
use crate::machine::{MIB, Monitor, Settings};
use crate::reference;
use crate::simd::Simd;
use crate::testing::{
    every_backend, first_of_each_class, puzzles, quick_or_thorough, seeded, staircase, with_blocked,
    with_freed,
};

fn listed(list: List) -> Vec<Solution> {
    list.solutions().unwrap().collect()
}

fn text(list: &List, format: Format, base: Base) -> Vec<u8> {
    let mut text = Vec::new();
    list.write_to(&mut text, format, base).unwrap();
    text
}

#[test]
fn empty_boards_agree_with_the_reference() {
    for size in 0..=11 {
        let expected = reference::solutions(&size.into()).unwrap();
        for settings in every_backend() {
            assert_eq!(listed(List::new(size).settings(settings.clone())), expected, "{size} {settings:?}");
        }
    }
}

#[test]
fn listings_have_their_known_digests() {
    let digests = [
        (8, "8f90acd4af036ea073c494298466af83"),
        (12, "21ab55c2fa12a1c5d632c0695c0c61be"),
        (13, "65e6ab4f6f6255acda3eda43fefad92b"),
        (14, "2aa6da2f6ae31652f5a19d8621acbdd2"),
        (15, "788c338d327b66b7066b7c4fafb21064"),
    ];
    for (size, expected) in digests.into_iter().take(quick_or_thorough(4, 5)) {
        for (settings, threads) in every_backend().flat_map(|settings| [(settings.clone(), 1), (settings, 3)])
        {
            let list = List::new(size).settings(settings.threads(threads));
            assert_eq!(digest(&list), expected, "{list:?}");
        }
    }
}

fn digest(list: &List) -> String {
    let mut digest = md5::Context::new();
    list.write_to(&mut digest, Format::Plain, Base::One).unwrap();
    format!("{:x}", digest.finalize())
}

fn plan(list: &List, settings: Settings) -> MemoryPlan {
    MemoryPlan::of(&list.selection, 64, &settings.resolve().unwrap()).unwrap()
}

/// The first solutions come from small pieces, and the classes give the rest.
#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn pieces_and_classes_meet_without_a_seam() {
    assert_eq!(digest(&List::new(16)), "9ca7d62b8cf189424ce25d631b8fa002");
    let in_pieces = Settings::new().threads(1).memory(22 * MIB);
    for list in [List::new(16).unique(true).limit(200_000), List::new(16).skip(12_000_000)] {
        assert!(
            plan(&list, Settings::new()).classes.is_some()
                && plan(&list, in_pieces.clone()).classes.is_none()
        );
        assert_eq!(digest(&list), digest(&list.clone().settings(in_pieces.clone())), "{list:?}");
    }
}

fn with_first_rows(size: u32, rows: &[u32]) -> Puzzle {
    let mut puzzle = Puzzle::new(size);
    for (&row, column) in rows.iter().zip(1..) {
        puzzle.add_queen(Square::new(row, column)).unwrap();
    }
    puzzle
}

#[test]
#[ignore = "takes a minute"]
fn large_puzzles_have_their_known_digests_under_any_budget() {
    for (puzzle, expected) in [
        (with_first_rows(18, &[5]), "c1de70e5f6dfb4a999beafca49cb7066"),
        (with_first_rows(20, &[1, 3]), "b3daeea5ca99488dcf06e2b1bed755d6"),
        (with_first_rows(22, &[9, 3, 14, 20]), "0557dbe9ecd2f8b1bea0dfe0997f5397"),
        (with_blocked(16, &[(2, 1)]), "0d655359f19fc1890b1f73e87f283607"),
    ] {
        for settings in [Settings::new(), Settings::new().threads(3).memory(64 * MIB)] {
            let list = List::new(&puzzle).settings(settings);
            assert_eq!(digest(&list), expected, "{list:?}");
        }
    }
}

/// A small budget makes the walk halve its nodes, and a limit makes it take smaller pieces towards the end.
#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn a_puzzle_has_the_solutions_of_the_empty_board_that_fit_it() {
    let all = text(&List::new(15), Format::Bytes, Base::One);
    let mut with_a_late_queen = Puzzle::new(15);
    with_a_late_queen.add_queen(Square::new(4, 11)).unwrap();
    for puzzle in [with_blocked(15, &[(2, 1)]), with_blocked(15, &[(3, 4), (13, 4)]), with_a_late_queen] {
        let open = Masks::of(&puzzle).unwrap().open;
        let fits = |rows: &&[u8]| rows.iter().zip(open).all(|(row, open)| open >> (row - 1) & 1 == 1);
        let expected = Vec::from_iter(all.chunks(15).filter(fits)).concat();
        for (threads, mib, share) in [(1, 21, 1.0), (3, 256, 1.0), (2, 256, 0.4)] {
            let limit = (share * (expected.len() / 15) as f64) as usize;
            let list = List::new(&puzzle).settings(Settings::new().threads(threads).memory(mib * MIB));
            let list = if share < 1.0 { list.limit(limit as u64) } else { list };
            assert!(text(&list, Format::Bytes, Base::One) == expected[..15 * limit], "{list:?}");
        }
    }
}

/// The budget decides which nodes are halved, and whether the classes take over from the pieces.
#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn any_budget_gives_the_same_part_of_a_listing() {
    let mut random = fastrand::Rng::with_seed(1);
    for unique in [false, true] {
        let list = List::new(15).unique(unique);
        let all = text(&list, Format::Bytes, Base::One);
        for mib in (24..=64).step_by(quick_or_thorough(8, 1)) {
            let list = list.clone().settings(Settings::new().threads(random.usize(1..=3)).memory(mib * MIB));
            let len = all.len() / 15;
            let (skip, limit) = (random.usize(..len / 2), random.usize(..2 * len));
            let list = list.skip(skip as u128).limit(limit as u64);
            assert!(
                text(&list, Format::Bytes, Base::One) == all[15 * skip..15 * len.min(skip + limit)],
                "{list:?}"
            );
        }
    }
}

#[test]
fn pieces_that_turn_out_too_large_give_way_to_smaller_ones() {
    let (list, resources) =
        (List::new(with_blocked(12, &[(2, 1)])), Settings::new().threads(1).resolve().unwrap());
    let mut plan = plan(&list, Settings::new());
    // Nothing foresees that the placements will not fit.
    plan.pieces.finder_bytes = 10_000;
    let remainder = Arc::new(Remainder::of(&list.selection.puzzle).unwrap());
    let walk = Walk::new(remainder.clone(), Group::default());
    let mut jobs = Jobs::new(walk, &plan, f64::INFINITY, true, resources.clone()).unwrap();
    let encoder = RowEncoder::new(12, resources.backend);
    let listing = SharedListing { remainder, group: Group::default(), resources, chunk_bytes: 1 << 20 };
    let (mut runner, mut chunk) = (JobRunner::new(Arc::new(listing), encoder), Chunk::default());
    let mut rows = Vec::new();
    while let Some(job) = jobs.next().unwrap() {
        runner.start(job).unwrap();
        runner.fill(&mut chunk);
        rows.extend_from_slice(&chunk.words[..12 * chunk.solutions]);
    }
    assert!(rows == Vec::from_iter(listed(list).into_iter().flatten()));
}

#[test]
fn the_first_solutions_do_not_wait_for_the_classes() {
    let monitor = Monitor::new();
    let list = List::new(17).settings(Settings::new().threads(1).monitor(monitor.clone()));
    let mut solutions = list.solutions().unwrap();
    assert!(solutions.nth(100_000).is_some());
    // The search for the classes is more than half of the progress.
    assert!(monitor.progress() < 0.1);
}

#[test]
fn a_listing_that_is_read_at_the_end_takes_its_largest_piece_at_once() {
    for list in [List::new(15), List::new(with_blocked(14, &[(2, 1)])).skip(1000)] {
        let progress_at_the_first = |list: &List| {
            let monitor = Monitor::new();
            let settings = Settings::new().threads(1).monitor(monitor.clone());
            assert!(list.clone().skip(0).settings(settings).solutions().unwrap().next().is_some());
            monitor.progress()
        };
        let at_the_end = list.clone().read_at_the_end();
        assert!(progress_at_the_first(&list) < 0.1 && progress_at_the_first(&at_the_end) > 0.5);
        assert_eq!(digest(&at_the_end), digest(&list));
    }
}

#[test]
fn progress_only_rises() {
    for list in [List::new(14), List::new(with_blocked(14, &[(2, 1)])), List::new(22).limit(3000)] {
        let (monitor, mut seen) = (Monitor::new(), vec![0.0]);
        let watch = |_: Batch<'_>| {
            seen.push(monitor.progress());
            ControlFlow::Continue(())
        };
        list.settings(Settings::new().threads(2).monitor(monitor.clone())).for_each_batch(watch).unwrap();
        assert!(seen.is_sorted() && seen.iter().any(|&done| 0.0 < done && done < 1.0), "{seen:?}");
        assert_eq!(monitor.progress(), 1.0);
    }
}

#[test]
fn memory_beyond_what_is_useful_changes_nothing() {
    for list in [List::new(16), List::new(18), List::new(20)] {
        let [large, huge] =
            [4096, 1 << 20].map(|mib| plan(&list, Settings::new().threads(2).memory(mib * MIB)).total);
        assert!(large == huge && large <= 1024 * MIB, "{list:?}");
    }
}

#[test]
fn a_skip_takes_the_classes_only_for_lines_that_are_not_near_the_end() {
    let takes_classes = |skip, solution_bytes| {
        let (list, resources) = (List::new(16).skip(skip).limit(1), Settings::new().resolve().unwrap());
        MemoryPlan::of(&list.selection, solution_bytes, &resources).unwrap().classes.is_some()
    };
    assert!(takes_classes(7_000_000, 39) && !takes_classes(7_000_000, 273));
    assert!(!takes_classes(14_772_511, 39) && !takes_classes(100_000_000, 39));
    assert!(is_worth_counting(500_000, 273) && !is_worth_counting(500_000, 39));
}

/// Only these sizes fill a tail, and only n = 18 has more than 32 diagonals of one colour.
#[test]
#[ignore = "takes a minute and 1 GiB"]
fn the_largest_boards_are_listed_from_their_classes() {
    assert_eq!(digest(&List::new(17)), "a6fa924372571cd308822bb751c5b211");
    let skipped = List::new(17).skip(30_000_000).limit(10_000_000);
    assert_eq!(digest(&skipped), digest(&skipped.clone().settings(Settings::new().memory(100 * MIB))));
    let list = List::new(18).settings(Settings::new().threads(2).memory(1024 * MIB));
    let (mut last, mut solutions) = (Vec::new(), 0);
    let in_order = |batch: Batch<'_>| {
        assert!(batch.iter().is_sorted_by(|a, b| a < b) && batch.iter().next().unwrap() > &last[..]);
        last = batch.iter().last().unwrap().to_vec();
        assert_eq!(check(18, &last).unwrap(), None);
        solutions += batch.iter().len();
        ControlFlow::Continue(())
    };
    list.for_each_batch(in_order).unwrap();
    assert_eq!(solutions, 666_090_624);
}

#[test]
fn classes_serve_the_long_listings_that_they_fit() {
    let has_classes =
        |list: List, mib| plan(&list, Settings::new().threads(2).memory(mib * MIB)).classes.is_some();
    assert!(
        has_classes(List::new(13), 256)
            && has_classes(List::new(17), 256)
            && has_classes(List::new(18), 1024)
    );
    assert!(!has_classes(List::new(18), 256) && !has_classes(List::new(19), 1 << 20));
    assert!(
        !has_classes(List::new(17).limit(1000), 256) && has_classes(List::new(17).limit(50_000_000), 256)
    );
}

#[test]
fn a_skip_that_is_plainly_past_the_end_needs_no_count() {
    let few_free = with_freed(&staircase(100), |column| column <= 20);
    for list in [
        List::new(24).skip(10u128.pow(16)),
        List::new(32).skip(10u128.pow(24)),
        List::new(few_free).skip(10u128.pow(19)),
    ] {
        assert!(listed(list.clone()).is_empty() && listed(list.unique(true)).is_empty());
    }
    // The published counts of n = 1, 5 and 27.
    for (size, count) in [(1, 1), (5, 10), (27, 234_907_967_154_122_528)] {
        assert!(!is_plainly_past_the_end(&Remainder::of(&size.into()).unwrap(), count - 1));
    }
}

#[test]
fn the_tails_of_large_boards_agree_with_the_reference() {
    for &size in quick_or_thorough(&[16, 17, 31][..], &[16, 17, 19, 24, 25, 31]) {
        let last = quick_or_thorough(13, 14);
        let puzzle =
            with_freed(&staircase(size), |column| column + last > size && column + 3 != size || column == 2);
        let expected = reference::solutions(&puzzle).unwrap();
        assert!(!expected.is_empty());
        for settings in every_backend() {
            assert_eq!(listed(List::new(&puzzle).settings(settings)), expected, "{size}");
        }
    }
}

/// Encodes some random permutations that share a head, once from their tails and once row by row.
fn agrees_with_whole_rows<E: Encoder<Item: PartialEq>>(
    mut encoder: E,
    size: u32,
    free_columns: &[usize],
) -> bool {
    let mut random = fastrand::Rng::with_seed(size.into());
    let mut rows = Vec::from_iter(1..=size);
    random.shuffle(&mut rows);
    free_columns.iter().for_each(|&column| rows[column] = 0);
    let (head, mut places) = (Head::new(rows.clone()), Vec::from_iter(0..free_columns.len()));
    let len = encoder.solution_len();
    let [mut from_tails, mut from_rows] = [(); 2].map(|()| bytemuck::zeroed_vec(3 * len + SLACK));
    let tails = [0, 1, 2].map(|index| {
        random.shuffle(&mut places);
        free_columns.iter().zip(&places).for_each(|(&column, &place)| rows[column] = head.free_rows[place]);
        encoder.encode(&rows, &mut from_rows[index * len..]);
        Tail::from_places(places.iter().copied())
    });
    encoder.encode_tails(&head, &tails, &mut from_tails);
    from_tails[..3 * len] == from_rows[..3 * len]
}

#[test]
fn tails_are_encoded_as_their_rows_are_after_any_head() {
    let formats = [Format::Plain, Format::Csv, Format::Json, Format::Jsonl, Format::Bytes, Format::Grid];
    for (size, width) in [(5, 4), (9, 9), (16, 14), (18, 15), (18, 16), (24, 13), (32, 4), (32, 9), (32, 16)]
    {
        let at_the_end = Vec::from_iter(size as usize - width..size as usize);
        let with_a_gap = [&[0], &at_the_end[1..]].concat();
        for (free, simd) in [&at_the_end, &with_a_gap]
            .into_iter()
            .flat_map(|free| [(free, Simd::Auto), (free, Simd::Portable)])
        {
            let backend = simd.backend().unwrap();
            assert!(
                agrees_with_whole_rows(RowEncoder::new(size as usize, backend), size, free),
                "{size} {free:?} {simd}"
            );
            for (format, base) in
                formats.into_iter().flat_map(|format| [(format, Base::One), (format, Base::Zero)])
            {
                let layout = Layout::new(format, base, By::Column, size).unwrap();
                let encoder = TextEncoder::new(layout, size as usize, backend);
                assert!(
                    agrees_with_whole_rows(encoder, size, free),
                    "{size} {free:?} {simd} {format} {base:?}"
                );
            }
        }
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn every_format_spells_out_the_same_solutions() {
    for (size, base) in
        [0, 1, 3, 5, 10, 13, 17, 22].into_iter().flat_map(|size| [(size, Base::One), (size, Base::Zero)])
    {
        // The search for the first solutions of a large board is slow, and is not what this tests.
        let fixed = if size > 13 { quick_or_thorough(size - 13, 0) } else { 0 };
        let some_solution = crate::solve(size).unwrap().map_or(vec![0; size as usize], Vec::from);
        // From 0, a queen also stays among the free columns.
        let is_free = |column| column > fixed && (base == Base::One || column + 3 != size || size < 13);
        let list = List::new(with_freed(&some_solution, is_free)).limit(9000);
        let all = listed(list.clone());
        let numbers =
            |solution: &Solution| solution.rows().iter().map(|&row| base.write(row)).collect::<Vec<_>>();
        let each = |write: &dyn Fn(&Solution) -> String| all.iter().map(write).collect::<Vec<_>>();
        let json = each(&|solution| format!("{:?}", numbers(solution)));
        let lines = json.iter().map(|array| format!("{array}\n")).collect::<String>();
        let grid = |solution: &Solution| {
            let line = |row| solution.rows().iter().map(move |&queen| if queen == row { 'Q' } else { '.' });
            (1..=size).flat_map(|row| line(row).chain(['\n'])).collect()
        };
        let expected = [
            (Format::Json, format!("[{}]\n", json.join(", "))),
            (Format::Plain, lines.replace(['[', ']', ','], "")),
            (Format::Csv, lines.replace(['[', ']', ' '], "")),
            (Format::Jsonl, lines),
            (Format::Grid, each(&grid).join("\n")),
            (Format::Bytes, all.iter().flat_map(numbers).map(|number| char::from(number as u8)).collect()),
        ];
        for (format, expected) in expected {
            // The fastest back end may spell in vectors, and plain Rust never does.
            for simd in [Simd::Auto, Simd::Portable] {
                let list = list.clone().settings(Settings::new().simd(simd));
                assert!(text(&list, format, base) == expected.as_bytes(), "{size} {format} {base:?} {simd}");
            }
        }
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn counting_locates_what_listing_finds() {
    let mut with_a_queen = Puzzle::new(16);
    with_a_queen.add_queen(Square::new(7, 2)).unwrap().block(Square::new(1, 1)).unwrap();
    let resources = Settings::new().resolve().unwrap();
    for puzzle in [Puzzle::new(14), Puzzle::new(15), with_a_queen] {
        let all = text(&List::new(&puzzle), Format::Bytes, Base::One);
        let all = Vec::from_iter(all.chunks(puzzle.size() as usize));
        let locate =
            |index: usize| locate(&puzzle, &Masks::of(&puzzle).unwrap(), index as u128, &resources).unwrap();
        for index in (0..10).map(|tenth| all.len() * tenth / 10).chain([all.len() / 2 - 1, all.len() - 1]) {
            let position = locate(index).unwrap();
            let head = Vec::from_iter(position.head.iter().map(|&row| row as u8));
            assert!(all[index].starts_with(&head), "{puzzle:?} {index}");
            assert_eq!(all.partition_point(|rows| **rows < *head) + position.before as usize, index);
        }
        assert!(locate(all.len()).is_none());
    }
}

#[test]
#[cfg_attr(emulated, ignore = "long, and adds no kernel")]
fn skipping_lands_where_listing_does() {
    let mut puzzle = Puzzle::new(15);
    puzzle.block(Square::new(1, 1)).unwrap();
    let counted = WORTH_COUNTING as usize;
    for list in [List::new(15), List::new(puzzle), List::new(17).limit(counted as u64 + 50_000)] {
        let all = text(&list, Format::Bytes, Base::One);
        let all = Vec::from_iter(all.chunks(list.selection.puzzle.size() as usize));
        for skip in [300_001, counted, all.len() - 20_000, all.len() - 2, all.len()] {
            let len = if list.selection.limit.is_some() { (all.len() - skip).min(20_000) } else { 20_000 };
            let wanted = text(&list.clone().skip(skip as u128).limit(len as u64), Format::Bytes, Base::One);
            assert!(wanted == all[skip..all.len().min(skip + len)].concat(), "{list:?} {skip}");
        }
    }
    assert!(listed(List::new(14).skip(u128::MAX)).is_empty());
}

#[test]
fn a_reader_may_stop_early() {
    let list = List::new(20).settings(Settings::new().threads(4));
    let mut batches = 0;
    let first_only = |batch: Batch<'_>| {
        batches += 1;
        assert_eq!(batch.as_flattened()[..8], [1, 3, 5, 2, 4, 13, 15, 12]);
        ControlFlow::Break(())
    };
    list.for_each_batch(first_only).unwrap();
    assert_eq!(batches, 1);
}

#[test]
fn batches_and_solutions_are_iterated_by_value_and_by_reference() {
    for size in [0, 1, 9] {
        let mut from_batches = Vec::new();
        let collect = |batch: Batch<'_>| {
            assert!((&batch).into_iter().eq(batch) && batch.iter().len() == batch.iter().count());
            from_batches.extend(batch.into_iter().map(<[u32]>::to_vec));
            ControlFlow::Continue(())
        };
        List::new(size).for_each_batch(collect).unwrap();
        let expected = reference::solutions(&size.into()).unwrap();
        assert!(expected.iter().all(|solution| solution.into_iter().eq(solution.rows())));
        assert_eq!(from_batches, Vec::from_iter(expected.into_iter().map(Vec::from_iter)));
    }
}

#[test]
fn a_cancelled_iterator_is_told_from_a_finished_one() {
    for threads in [1, 3] {
        let start = |list: List| {
            let monitor = Monitor::new();
            let settings = Settings::new().threads(threads).monitor(monitor.clone());
            (list.settings(settings).solutions().unwrap(), monitor)
        };
        let (mut cancelled, monitor) = start(List::new(17));
        assert!(cancelled.next().is_some() && cancelled.error().is_none());
        monitor.cancel();
        assert!(cancelled.by_ref().count() < 1_000_000 && cancelled.next().is_none());
        assert!(matches!(cancelled.error(), Some(Error::Cancelled)));

        for (list, expected) in [(List::new(13), 73712), (List::new(17).limit(5), 5), (List::new(3), 0)] {
            let (mut finished, monitor) = start(list);
            assert_eq!(finished.by_ref().count(), expected);
            monitor.cancel();
            assert!(finished.next().is_none() && finished.error().is_none());
        }
    }
}

#[test]
fn a_budget_that_is_too_small_for_the_trials_is_refused_at_once() {
    let list = List::new(128).limit(1).settings(Settings::new().memory(32 * MIB));
    assert!(list.solutions().unwrap_err().to_string().contains("too small"));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for list in [List::new(33), List::new(129).limit(1), List::new(u32::MAX)] {
        assert!(matches!(list.solutions(), Err(Error::TooLarge(_))));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn puzzles_agree_with_the_reference(puzzle in puzzles(1..=10), skip in 0..20usize, limit in 0..20usize) {
        let all = reference::solutions(&puzzle).unwrap();
        let unique = first_of_each_class(&puzzle, &all);
        let wanted: Vec<_> = all.iter().skip(skip).take(limit).cloned().collect();
        for settings in every_backend() {
            let list = List::new(&puzzle).settings(settings);
            prop_assert_eq!(&listed(list.clone()), &all);
            prop_assert_eq!(&listed(list.clone().unique(true)), &unique);
            prop_assert_eq!(&listed(list.skip(skip as u128).limit(limit as u64)), &wanted);
        }
    }

    #[test]
    fn by_row_the_same_boards_come_in_the_order_of_their_columns(puzzle in puzzles(1..=10)) {
        let all = reference::solutions(&puzzle).unwrap();
        let mut columns: Vec<_> = all.iter().map(|solution| Solution::new(inverse(solution.rows()))).collect();
        columns.sort();
        let list = List::new(&puzzle).by(By::Row);
        prop_assert_eq!(&listed(list.clone()), &columns);
        prop_assert_eq!(&listed(list.clone().by(By::Column)), &all);

        let size = puzzle.size() as usize;
        let draw_row = |&column: &u32| ".".repeat(column as usize - 1) + "Q" + &".".repeat(size - column as usize);
        let boards: Vec<Vec<_>> = columns.iter().map(|solution| solution.rows().iter().map(draw_row).collect()).collect();
        prop_assert_eq!(text(&list, Format::Boards, Base::One), format!("{boards:?}\n").into_bytes());
    }
}

proptest! {
    #![proptest_config(seeded(quick_or_thorough(3, 12)))]

    #[test]
    fn puzzles_of_many_pieces_agree_with_the_reference(puzzle in puzzles(13..=13), skip in 0..3000usize) {
        let all = reference::solutions(&puzzle).unwrap();
        let unique = first_of_each_class(&puzzle, &all);
        let mut by_row = Vec::from_iter(all.iter().map(|solution| Solution::new(inverse(solution.rows()))));
        by_row.sort();
        for settings in every_backend() {
            let list = List::new(&puzzle).settings(settings.threads(3));
            prop_assert_eq!(&listed(list.clone()), &all);
            prop_assert_eq!(&listed(list.clone().unique(true)), &unique);
            prop_assert_eq!(listed(list.clone().unique(true).limit(900)), &unique[..unique.len().min(900)]);
            prop_assert_eq!(listed(list.by(By::Row).skip(skip as u128)), &by_row[skip.min(all.len())..]);
        }
    }
}
