//! Most of these need an adapter. Mesa's lavapipe will do.

use std::ops::Range;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::budget::GpuBudget;
use super::cache::{CachedList, GpuProbeCache};
use super::card::CardCounter;
use super::checked::CheckedCounter;
use super::engine::{GpuSum, OpenCard};
use super::queue::affordable;
use super::shaders::{Abilities, Shader, Shaders};
use crate::board::{Puzzle, Square};
use crate::count::Count;
use crate::engines::colours::counter::{self, CpuCounter};
use crate::engines::colours::job::Job;
use crate::engines::colours::lattices::{EVEN, FreeLines, ODD};
use crate::engines::colours::scheme::{BundleUnit, Numbering, Unit};
use crate::engines::colours::worker::JobCounter;
use crate::engines::counting::meter::{Meter, Span};
use crate::engines::counting::units::Engine;
use crate::error::{Error, Result};
use crate::machine::{Device, Gpu, MIB, Monitor, Settings};
use crate::simd::{Simd, with_byte_backend};

/// The kernels with all that the adapter offers, and with the least that any does.
static FULL: LazyLock<Shaders> = LazyLock::new(|| shaders(Abilities::of));
static PLAIN: LazyLock<Shaders> =
    LazyLock::new(|| shaders(|_| Abilities { has_subgroups: false, tables_len: 1024 }));

fn shaders(abilities: fn(&Gpu) -> Abilities) -> Shaders {
    let gpu = Gpu::open(&Device::Gpu).unwrap();
    let abilities = abilities(&gpu);
    Shaders::compile(gpu, abilities).unwrap()
}

/// One way to count on the card.
#[derive(Clone, Copy)]
struct Way {
    shaders: &'static Shaders,
    simd: Simd,
    budget: GpuBudget,
    cache: u64,
}

impl Way {
    fn within(bytes: u64) -> Self {
        Self {
            shaders: &FULL,
            simd: Simd::Auto,
            budget: GpuBudget::within(bytes, 32, &FULL.gpu),
            cache: bytes,
        }
    }

    /// The sum of a job, and how many times the processor was asked for a part of it.
    fn count(
        self,
        numbering: &Arc<Numbering>,
        job: &Job<'_>,
        odds: &[usize],
        error: u128,
    ) -> Result<(u128, usize)> {
        let (calls, monitor) = (&mut 0, Monitor::new());
        let total = with_byte_backend!(self.simd.backend().unwrap(), backend => {
            let cache = GpuProbeCache::new(self.cache).into();
            let card = CardCounter::new(backend, numbering.clone(), self.shaders, cache, self.budget);
            let mut counter = CheckedCounter::new(card, Spy { numbering, calls, error });
            counter.count(job, odds, 1.0, Span::WHOLE, &mut Meter::new(&monitor, 0.0))?
        });
        Ok((total, *calls))
    }

    /// The sum of a job by the card alone, if it need not be halved.
    fn on_card(self, numbering: &Arc<Numbering>, job: &Job<'_>, odds: &[usize]) -> Result<Option<Vec<u128>>> {
        let monitor = Monitor::new();
        with_byte_backend!(self.simd.backend().unwrap(), backend => {
            let cache = GpuProbeCache::new(self.cache).into();
            let mut card = CardCounter::new(backend, numbering.clone(), self.shaders, cache, self.budget);
            assert!(card.build_index(job, EVEN, &monitor)? && card.build_index(job, ODD, &monitor)?);
            card.sums(job, odds, &mut Meter::new(&monitor, 0.0))
        })
    }
}

/// The processor, which tells how often it was asked, and may be wrong by `error`.
struct Spy<'a> {
    numbering: &'a Arc<Numbering>,
    calls: &'a mut usize,
    error: u128,
}

impl JobCounter for Spy<'_> {
    fn numbering(&self) -> &Arc<Numbering> {
        self.numbering
    }

    fn most_cells(&self) -> usize {
        usize::MAX
    }

    fn build_index(&mut self, _: &Job<'_>, _: usize, _: &Monitor) -> Result<bool> {
        Ok(true)
    }

    fn count_built(&mut self, job: &Job<'_>, odds: &[usize], _: Span, _: &mut Meter) -> Result<u128> {
        *self.calls += 1;
        Ok(on_processor(self.numbering, job, odds) + self.error)
    }
}

fn on_processor(numbering: &Arc<Numbering>, job: &Job<'_>, odds: &[usize]) -> u128 {
    with_byte_backend!(Simd::Auto.backend().unwrap(), backend => {
        let mut counter = CpuCounter::new(backend, numbering.clone(), counter::Budget::within(256 * MIB));
        counter.count(job, odds, 1.0, Span::WHOLE, &mut Meter::new(&Monitor::new(), 0.0)).unwrap()
    })
}

fn numbering(size: u32) -> Arc<Numbering> {
    Numbering::of(&size.into(), false).unwrap().into()
}

/// The job of the unit that so many in a hundred come before, and its odd rows.
fn unit(numbering: &Numbering, percent: u64) -> (Job<'_>, usize) {
    let Unit::Colours(BundleUnit { family, evens, odd }) = numbering.get(numbering.len() * percent / 100)
    else {
        panic!("no half turns without `unique`")
    };
    (Job::whole(family, evens), odd)
}

/// A random rectangle with so many queens on even rows and columns, and its odd rows.
fn rectangle(numbering: &Numbering, queens: u32, sides: [usize; 2], seed: u64) -> (Job<'_>, usize) {
    let family =
        numbering.families.iter().find(|family| family.rows[EVEN][0].count_ones() == queens).unwrap();
    let mut random = fastrand::Rng::with_seed(seed);
    let sets = family.rows[EVEN].len();
    let even = family.counted(random.usize(sets / 2..sets - 1)..sets).next().unwrap();
    let columns: [Range<usize>; 2] = [EVEN, ODD].map(|parity| {
        let end = random.usize(sides[parity]..=family.column_sets(even)[parity]);
        end - sides[parity]..end
    });
    (Job::new(family, even..even + 1, columns), random.usize(..family.odd_row_sets(&(even..even + 1))))
}

#[test]
fn whole_boards_agree_with_the_processor() {
    for (size, unique) in (0..=16).map(|size| (size, false)).chain([(12, true), (13, true)]) {
        let count = Count::new(size).unique(unique);
        assert_eq!(count.clone().device(Device::Gpu).run().unwrap(), count.run().unwrap(), "{size}");
    }
}

#[test]
fn large_units_agree_with_the_processor_with_and_without_subgroups() {
    let full = Way::within(512 * MIB);
    for (size, percent) in [(20, 20), (20, 70), (20, 93), (21, 40), (21, 90)] {
        let numbering = numbering(size);
        let (job, odd) = unit(&numbering, percent);
        let expected = on_processor(&numbering, &job, &[odd]);
        assert!(expected > 0, "{size} {percent}");
        for way in [full, Way { shaders: &PLAIN, cache: 0, ..full }] {
            assert_eq!(
                way.on_card(&numbering, &job, &[odd]).unwrap(),
                Some(vec![expected]),
                "{size} {percent}"
            );
        }
    }
}

#[test]
fn rectangles_of_large_boards_agree_with_the_processor() {
    let cases = [
        (24, 6, [140, 30]),
        (24, 7, [20, 140]),
        (24, 8, [20, 20]),
        (24, 9, [5, 5]),
        (28, 7, [20, 20]),
        (28, 9, [2, 2]),
        (32, 8, [3, 3]),
    ];
    for (size, queens, sides) in cases {
        let numbering = numbering(size);
        let with_sum = |seed| {
            let (job, odd) = rectangle(&numbering, queens, sides, seed);
            (on_processor(&numbering, &job, &[odd]), job, odd)
        };
        let (expected, job, odd) =
            (0..1000).map(with_sum).find(|&(sum, ..)| sum > 0).expect("some have solutions");
        let way = Way { cache: 0, ..Way::within(256 * MIB) };
        assert_eq!(way.on_card(&numbering, &job, &[odd]).unwrap(), Some(vec![expected]), "{size} {queens}");
    }
}

/// On an empty board that would take lavapipe minutes.
#[test]
fn a_lattice_with_eleven_queens_agrees_with_the_processor() {
    let solution = [
        17, 10, 21, 15, 27, 30, 6, 20, 5, 11, 31, 14, 26, 2, 29, 7, 3, 25, 12, 18, 1, 28, 23, 13, 9, 4, 22,
        32, 19, 24, 16, 8,
    ];
    let (mut puzzle, mut random) = (Puzzle::new(32), fastrand::Rng::with_seed(1));
    for (&queen, column) in solution.iter().zip(1..) {
        for row in (1..=32).filter(|&row| row != queen && random.u8(..4) == 0) {
            puzzle.block(Square::new(row, column)).unwrap();
        }
    }
    let numbering = Arc::new(Numbering::of(&puzzle, false).unwrap());
    let family = numbering.families.iter().find(|family| family.rows[EVEN][0].count_ones() == 11).unwrap();
    let black = (0..32)
        .map(|column| [solution[column] as usize - 1, column])
        .filter(|[row, column]| row % 2 == column % 2);
    // The places of the solution's sets of black lines, along an axis.
    let places = |axis: usize, lines: &FreeLines, sets: &[Vec<u32>; 2]| {
        [EVEN, ODD].map(|parity| {
            let place = |square: [usize; 2]| lines[parity].iter().position(|&line| line == square[axis]);
            let set: u32 = black.clone().filter_map(place).map(|place| 1 << place).sum();
            sets[parity].iter().position(|&other| other == set).unwrap()
        })
    };
    let [even, odd] = places(0, &numbering.rows, &family.rows);
    let job = Job::new(
        family,
        even..even + 1,
        places(1, &numbering.columns, &family.columns).map(|set| set..set + 1),
    );
    let expected = on_processor(&numbering, &job, &[odd]);
    assert!(expected > 0);
    let way = Way { cache: 0, ..Way::within(256 * MIB) };
    assert_eq!(way.on_card(&numbering, &job, &[odd]).unwrap(), Some(vec![expected]));
}

#[test]
fn a_group_has_a_sum_for_each_unit_on_every_back_end() {
    let numbering = numbering(17);
    let (job, _) = unit(&numbering, 50);
    // More than one plan holds.
    let odds = Vec::from_iter((0..100).map(|odd| odd % job.family.rows[ODD].len()));
    let expected = Vec::from_iter(odds.iter().map(|&odd| on_processor(&numbering, &job, &[odd])));
    for simd in Simd::testable() {
        let sums = Way { simd, ..Way::within(512 * MIB) }.on_card(&numbering, &job, &odds).unwrap();
        assert_eq!(sums.as_ref(), Some(&expected), "{simd}");
    }
}

#[test]
fn any_budget_gives_the_same_sum() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..24 {
        let numbering = numbering(random.u32(15..=18));
        let (job, odd) = unit(&numbering, random.u64(..100));
        let odds = [odd, 0, odd / 2, odd];
        let mut up_to = |least: usize, doublings: u32| {
            least + {
                let most = least << random.u32(..doublings);
                random.usize(..most)
            }
        };
        let (probes, segment) = (up_to(200, 8), up_to(1, 9));
        let budget = GpuBudget {
            strips: up_to(16, 6),
            probes,
            filtered: 3 * probes + up_to(1, 16),
            cells: up_to(1024, 9),
            part: up_to(1, 12),
            segment,
            cell_ceiling: u16::MAX,
        };
        let way = Way { budget, cache: up_to(1, 20) as u64, ..Way::within(4 * MIB) };
        let counted = way.count(&numbering, &job, &odds, 0).unwrap().0;
        assert_eq!(counted, on_processor(&numbering, &job, &odds), "{case} {budget:?}");
    }
}

#[test]
fn the_processor_counts_what_would_overflow_or_does_not_fit() {
    let (numbering, ample) = (numbering(16), Way::within(64 * MIB));
    let (job, odd) = unit(&numbering, 60);
    let expected = on_processor(&numbering, &job, &[odd]);
    let overflows = Way { budget: GpuBudget { cell_ceiling: 2, ..ample.budget }, ..ample };
    assert_eq!(overflows.on_card(&numbering, &job, &[odd]).unwrap(), None);
    assert_eq!(overflows.count(&numbering, &job, &[odd], 0).unwrap(), (expected, 1));

    let job = Job::new(job.family, job.evens.clone(), [0..3, 0..3]);
    let expected = on_processor(&numbering, &job, &[odd]);
    let (counted, calls) = Way { budget: GpuBudget { probes: 2, ..ample.budget }, ..ample }
        .count(&numbering, &job, &[odd], 0)
        .unwrap();
    assert!(counted == expected && calls > 1);
}

#[test]
fn a_disagreement_with_the_processor_ends_the_count() {
    let numbering = numbering(10);
    let (job, odd) = unit(&numbering, 50);
    let counted = Way::within(4 * MIB).count(&numbering, &job, &[odd], 1);
    assert!(matches!(counted, Err(Error::Miscounted(problem)) if problem.contains("disagree")));
}

#[test]
fn a_kernel_that_is_cut_short_is_noticed() {
    static ON_LAVAPIPE: LazyLock<Shaders> = LazyLock::new(|| {
        let gpu = Gpu::open(&Device::Adapter("llvmpipe".into())).expect("only lavapipe cuts loops short");
        let abilities = Abilities::of(&gpu);
        Shaders::compile(gpu, abilities).unwrap()
    });
    // Eleven queens on one set of columns have more placements than lavapipe lets a loop have steps.
    let numbering = numbering(32);
    let (job, odd) = rectangle(&numbering, 11, [1, 1], 0);
    let ample = Way { shaders: &ON_LAVAPIPE, cache: 0, ..Way::within(1024 * MIB) };
    let unbounded = Way { budget: GpuBudget { segment: usize::MAX, ..ample.budget }, ..ample };
    assert!(
        unbounded.on_card(&numbering, &job, &[odd]).unwrap_err().to_string().contains("cut a kernel short")
    );
}

#[test]
fn too_little_workgroup_memory_is_an_error() {
    let numbering = numbering(32);
    let (job, odd) = rectangle(&numbering, 9, [1, 1], 0);
    let way = Way { shaders: &PLAIN, ..Way::within(256 * MIB) };
    assert!(way.on_card(&numbering, &job, &[odd]).unwrap_err().to_string().contains("workgroup memory"));
}

#[test]
fn the_cache_makes_each_list_once_for_as_long_as_it_has_room() {
    let (cache, mut made) = (GpuProbeCache::new(20), Vec::new());
    let mut get = |family, odd| {
        let make = || {
            made.push((family, odd));
            Ok(Some(CachedList {
                words: FULL.gpu.buffer(8, wgpu::BufferUsages::COPY_SRC),
                bounds: Vec::new(),
            }))
        };
        cache.get(family, (0, odd), make).unwrap().is_some()
    };
    let asked = [(0, 0), (0, 1), (0, 0), (0, 2), (0, 2), (0, 1), (1, 0), (0, 0), (1, 0)];
    assert_eq!(
        asked.map(|(family, odd)| get(family, odd)),
        [true, true, true, true, false, true, true, false, true]
    );
    assert_eq!(made, [(0, 0), (0, 1), (0, 2), (1, 0)]);
}

#[test]
fn the_threads_follow_the_settings_as_far_as_the_memory_goes() {
    let card = OpenCard::new(&Device::Gpu).unwrap();
    let threads = |size: u32, threads, gibibytes: u64| {
        let resources = Settings::new().threads(threads).memory(gibibytes << 30).resolve().unwrap();
        GpuSum::new(card.clone(), &resources).unwrap().units(&size.into(), false).pace.threads
    };
    assert_eq!([1, 3, 12, 64].map(|allowed| threads(22, allowed, 4)), [1, 3, 12, 16]);
    assert_eq!(
        [threads(22, 64, 16), threads(26, 64, 16), threads(26, 64, 4), threads(26, 64, 1)],
        [64, 16, 4, 4]
    );
}

#[test]
fn submissions_grow_slowly_and_shrink_at_once() {
    let after = |pairs, milliseconds| affordable(1000.0, pairs, Duration::from_millis(milliseconds));
    assert_eq!([after(1000.0, 0), after(1000.0, 25), after(1000.0, 500)], [4000.0, 2000.0, 100.0]);
    assert_eq!([after(10.0, 1), after(10.0, 100), after(0.0, 100)], [1000.0, 5.0, 1000.0]);
}

#[test]
fn the_shaders_translate_for_metal_and_directx() {
    for (shader, has_subgroups) in Shader::all().flat_map(|shader| [(shader, false), (shader, true)]) {
        let module =
            naga::front::wgsl::parse_str(&shader.source(Abilities { has_subgroups, tables_len: 2048 }))
                .unwrap();
        let capabilities = if has_subgroups { Capabilities::SUBGROUP } else { Capabilities::empty() };
        let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).unwrap();

        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let (metal, translated) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        assert!(matches!(translated.entry_point_names[..], [Ok(_)]), "{shader:?}");
        assert_eq!(metal.contains("simd_sum"), has_subgroups);

        let shader_model = if has_subgroups { hlsl::ShaderModel::V6_0 } else { hlsl::ShaderModel::V5_1 };
        let (options, mut directx) = (hlsl::Options { shader_model, ..Default::default() }, String::new());
        let translated =
            hlsl::Writer::new(&mut directx, &options, &Default::default()).write(&module, &info, None);
        assert!(matches!(translated.unwrap().entry_point_names[..], [Ok(_)]), "{shader:?}");
        assert_eq!(directx.contains("WaveActiveSum"), has_subgroups);
    }
}
