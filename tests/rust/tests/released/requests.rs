//! Listing, counting and solving, and what they may use.

use std::ops::ControlFlow;
use std::time::Duration;

use nqueens::reference::{self, Step};
use nqueens::{
    Adapter, Answer, Base, Batch, BatchIter, By, Count, Device, Error, Estimate, Fault, Format, List,
    Monitor, Proof, Puzzle, Report, Result, Rows, Scheme, Settings, Shard, Simd, Solution, Solutions, Solve,
    Square,
};

fn settings() -> Settings {
    Settings::new().threads(2usize).simd(Simd::Portable).memory(1u64 << 27).monitor(Monitor::new())
}

#[test]
fn listing() -> Result<()> {
    /// What a batch hands out outlives the batch itself.
    fn solutions_of<'a>(batch: Batch<'a>) -> impl ExactSizeIterator<Item = &'a [u32]> + Send + Sync {
        let _: &'a [u32] = batch.as_flattened();
        batch.iter()
    }
    let list: List = List::new(8).skip(1u128).limit(2u64).unique(true).settings(settings());
    let iterator: Solutions = list.solutions()?;
    assert_eq!(Vec::from_iter(iterator), [[1, 6, 8, 3, 7, 4, 2, 5], [2, 4, 6, 8, 3, 1, 7, 5]]);

    let (mut each, mut flat) = (Vec::<u32>::new(), Vec::<u32>::new());
    let () = list.for_each_batch(|batch: Batch<'_>| {
        each.extend(solutions_of(batch).flatten());
        flat.extend(batch.as_flattened());
        ControlFlow::Continue(())
    })?;
    assert_eq!((each.len(), &each), (16, &flat));

    let mut text = Vec::new();
    assert_eq!(list.write_to(&mut text, Format::Csv, Base::Zero)?, 2u64);
    assert_eq!(text, b"0,5,7,2,6,3,1,4\n1,3,5,7,2,0,6,4\n");
    Ok(())
}

#[test]
fn listing_by_row() -> Result<()> {
    let puzzle: Puzzle = "2 0 0 0".parse()?;
    let mut solutions = List::new(&puzzle).by(By::Row).solutions()?;
    assert_eq!(Vec::from_iter(solutions.next().unwrap()), [3u32, 1, 4, 2]);
    let error: Option<&Error> = solutions.error();
    assert!(error.is_none());
    List::new(&puzzle).for_each_batch(|batch| {
        let iterators: [BatchIter<'_>; 3] = [batch.iter(), (&batch).into_iter(), batch.into_iter()];
        assert_eq!(iterators.map(|mut each| each.next()), [Some(&[2, 4, 1, 3][..]); 3]);
        ControlFlow::Continue(())
    })
}

#[test]
fn schemes_and_squares() -> Result<()> {
    for scheme in [Scheme::Colours1, Scheme::Halves1] {
        let count = Count::new(8).scheme(scheme).settings(Settings::new().threads(1));
        assert_eq!((count.run()?, count.estimate(Duration::ZERO)?.threads), (92, 1usize));
    }
    let counts: Vec<Vec<u128>> = Count::new(8).by_square()?;
    assert_eq!(counts[0], [4, 8, 16, 18, 18, 16, 8, 4]);
    let picture: String = nqueens::heat_map(&counts, Base::One)?;
    assert!(picture.starts_with("<svg"));
    Ok(())
}

#[test]
fn reports() -> Result<()> {
    let Report { answer, nodes, time, .. } = Solve::new(3).by(By::Row).report()?;
    let (answer, nodes, _): (Answer<Rows>, u64, Duration) = (answer, nodes, time);
    assert!(matches!(answer, Answer::No(Proof::Exhausted)) && nodes > 0);
    let forced = Proof::Forced { queens: vec![Square::new(1, 1)], then: Box::new(Proof::Exhausted) };
    assert!(forced.to_string().contains("row 1, column 1"));
    Ok(())
}

#[test]
fn a_cancelled_iterator_ends() -> Result<()> {
    let monitor = Monitor::new();
    let solutions = List::new(20).settings(Settings::new().monitor(monitor.clone())).solutions()?;
    monitor.cancel();
    assert!(monitor.is_cancelled());
    assert_eq!(solutions.count(), 0);
    Ok(())
}

#[test]
fn counting() -> Result<()> {
    assert_eq!(nqueens::count(8)?, 92u128);
    let monitor = Monitor::new();
    let count: Count =
        Count::new(8).unique(true).device(Device::Cpu).settings(settings().monitor(monitor.clone()));
    assert_eq!(count.run()?, 12u128);
    assert!(monitor.progress() > 0.99f64);

    let estimate: Estimate = count.estimate(Duration::ZERO)?;
    let seconds: [f64; 3] = [estimate.low, estimate.core_seconds, estimate.high];
    assert!(seconds.is_sorted() && estimate.units > 0u64 && estimate.samples > 0u64);
    assert!(!estimate.extrapolated);

    let shard: Shard = Shard::new(3u32, 100u32)?;
    assert_eq!((shard.index(), shard.parts(), shard.to_string()), (3u32, 100u32, "3/100".to_owned()));
    assert_eq!("3/100".parse::<Shard>()?, shard);
    Ok(())
}

#[test]
fn machines() -> Result<()> {
    assert_eq!(settings().thread_count(), 2usize);
    let available: Vec<Simd> = Simd::available();
    assert!(available.contains(&Simd::Portable));
    let all = [Simd::Auto, Simd::Avx512, Simd::Avx2, Simd::Neon, Simd::Portable];
    for (simd, name) in all.into_iter().zip(["auto", "avx512", "avx2", "neon", "portable"]) {
        assert_eq!((simd.to_string().as_str(), name.parse::<Simd>()?), (name, simd));
    }
    assert_eq!((Simd::default(), Device::default()), (Simd::Auto, Device::Cpu));

    let adapters: Result<Vec<Adapter>> = nqueens::adapters();
    assert_eq!(adapters.is_ok(), cfg!(feature = "gpu"));
    for adapter in adapters.into_iter().flatten() {
        let (name, api, _): (&String, &String, bool) = (&adapter.name, &adapter.api, adapter.is_software);
        assert!(adapter.to_string().starts_with(&format!("{name} ({api}")));
    }
    let absent = Device::Adapter(String::from("no such card"));
    assert_ne!(absent, Device::Gpu);
    assert!(matches!(Count::new(8).device(absent).run(), Err(Error::Unavailable(_))));
    Ok(())
}

#[test]
fn solving() -> Result<()> {
    let found: Option<Solution> = nqueens::solve(1000)?;
    assert_eq!(nqueens::check(1000, found.unwrap().rows())?, None);

    let verdict = |solve: Solve| match solve.settings(settings()).run().unwrap() {
        Answer::<Solution>::Yes(solution) => format!("yes, of {}", solution.rows().len()),
        Answer::No(proof) => format!("no: {proof}"),
        Answer::Unknown => "unknown".to_owned(),
    };
    assert_eq!(verdict(Solve::new(8).seed(1u64)), "yes, of 8");
    assert_eq!(verdict(Solve::new(3)), "no: a complete search found none");
    assert_eq!(verdict(Solve::new(100_000).seed(1).timeout(Duration::ZERO)), "unknown");

    let streamed: Answer<Rows> = Solve::new(4).stream()?;
    let Answer::Yes(mut rows) = streamed else { panic!("there is a solution") };
    assert_eq!((rows.next(), rows.len()), (Some(2), 3));
    let mut text = Vec::new();
    let () = rows.write_to(&mut text, Format::Json, Base::One)?;
    assert_eq!(text, b"[[2, 4, 1, 3]]\n");
    Ok(())
}

#[test]
fn proofs() {
    let proofs = [
        Proof::Contradiction(Fault::EmptyColumn(1)),
        Proof::ClosedRow(2u32),
        Proof::Squeezed(vec![3u32]),
        Proof::Exhausted,
    ];
    let described: [String; 4] = proofs.each_ref().map(|proof| proof.describe(Base::Zero));
    assert_eq!(
        described,
        [
            "column 0 has no queen",
            "row 1 has no open square",
            "column 2 has no open square",
            "a complete search found none"
        ]
    );
}

#[test]
fn the_reference_search() -> Result<()> {
    let all: Vec<Solution> = reference::solutions(&Puzzle::new(4))?;
    assert_eq!(all, [[2, 4, 1, 3], [3, 1, 4, 2]]);

    let steps_of = |puzzle: &Puzzle| {
        let mut steps = Vec::new();
        let searched: Result<()> = reference::search(puzzle, |step: Step, _rows: &[u32]| {
            steps.push(step);
            if steps.len() < 6 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        searched.map(|()| steps)
    };
    let [a1, a2, b1] = [Square::new(1, 1), Square::new(2, 1), Square::new(1, 2)];
    assert_eq!(steps_of(&1.into())?, [Step::Try(a1), Step::Place(a1), Step::Solution, Step::BackUp(a1)]);
    assert_eq!(
        steps_of(Puzzle::new(2).block(a1)?)?,
        [
            Step::Try(a1),
            Step::Forbidden(a1),
            Step::Try(a2),
            Step::Place(a2),
            Step::Try(b1),
            Step::Attacked(b1, a2)
        ]
    );
    Ok(())
}
