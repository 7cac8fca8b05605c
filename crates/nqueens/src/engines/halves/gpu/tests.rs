//! These need an adapter. Mesa's lavapipe will do.

use super::batch::BatchCounter;
use super::checked::{CheckedWorker, random_part};
use super::kernels::Shape;
use crate::count::Count;
use crate::engines::halves::counter::{UnitCounter, counter};
use crate::engines::halves::scheme::{JoinUnit, Numbering, Unit};
use crate::engines::meter::Meter;
use crate::engines::units::Worker;
use crate::error::{Error, Result};
use crate::machine::{Device, Gpu, MIB, Monitor};
use crate::simd::Simd;

fn join_unit(units: &Numbering, index: u64) -> JoinUnit<'_> {
    let Unit::Join(unit) = units.get(index) else { panic!("joins come first") };
    unit
}

fn processor() -> Box<dyn UnitCounter> {
    counter(Simd::Auto.backend().unwrap(), 512 * MIB)
}

fn on_card(gpu: &Gpu, unit: JoinUnit<'_>, shape: Shape, bytes: u64) -> Result<u128> {
    Ok(BatchCounter::new(gpu, shape, bytes)?.count(&[unit], &mut Meter::new(&Monitor::new(), 0.0))?[0])
}

#[test]
fn whole_boards_agree_with_the_processor() {
    for (size, unique) in (0..=15).map(|size| (size, false)).chain([(12, true), (13, true)]) {
        let count = Count::new(size).unique(unique);
        assert_eq!(count.clone().device(Device::Gpu).run().unwrap(), count.run().unwrap(), "{size}");
    }
}

#[test]
fn large_units_agree_with_the_processor_in_any_shape_and_buffer() {
    let gpu = Gpu::open(&Device::Gpu).unwrap();
    for (size, index, bytes) in
        [(20, 30_000, 64 * MIB), (20, 40_000, MIB / 8), (21, 500_000, MIB), (24, 60, 64 * MIB)]
    {
        let units = Numbering::of(&size.into(), false).unwrap();
        let (unit, monitor) = (join_unit(&units, index), Monitor::new());
        let expected = processor().count(Unit::Join(unit), &mut Meter::new(&monitor, 0.0)).unwrap();
        assert!(expected > 0);
        let mut shape = Shape::of(unit.cut, &gpu);
        assert_eq!(on_card(&gpu, unit, shape, bytes).unwrap(), expected, "{size}");
        if size < 24 {
            shape.lanes = 2;
            assert_eq!(on_card(&gpu, unit, shape, bytes).unwrap(), expected, "{size} in narrow tables");
        }
    }
}

#[test]
fn a_part_of_a_wide_unit_agrees_with_the_processor() {
    let (gpu, units) = (Gpu::open(&Device::Gpu).unwrap(), Numbering::of(&26.into(), false).unwrap());
    let whole = join_unit(&units, 20_000);
    let part = JoinUnit { cut: &random_part(whole, &mut fastrand::Rng::with_seed(1)), ..whole };
    assert!(part.cut != whole.cut);
    let expected = processor().count(Unit::Join(part), &mut Meter::new(&Monitor::new(), 0.0)).unwrap();
    assert!(expected > 0);
    assert_eq!(on_card(&gpu, part, Shape::of(part.cut, &gpu), 64 * MIB).unwrap(), expected);
}

/// Cards with more workgroup memory than lavapipe use eight lanes at n = 21. Here they fit at n = 16.
#[test]
fn the_widest_tables_are_exact() {
    let (gpu, units) = (Gpu::open(&Device::Gpu).unwrap(), Numbering::of(&16.into(), false).unwrap());
    let unit = join_unit(&units, 2000);
    let mut shape = Shape::of(unit.cut, &gpu);
    shape.lanes = 8;
    let expected = processor().count(Unit::Join(unit), &mut Meter::new(&Monitor::new(), 0.0)).unwrap();
    assert_eq!(on_card(&gpu, unit, shape, MIB).unwrap(), expected);
}

#[test]
fn a_kernel_that_is_cut_short_is_noticed() {
    let gpu = Gpu::open(&Device::Adapter("llvmpipe".into())).expect("only lavapipe cuts loops short");
    let units = Numbering::of(&20.into(), false).unwrap();
    let unit = join_unit(&units, 30_000);
    let mut shape = Shape::of(unit.cut, &gpu);
    shape.tail = 10;
    assert!(on_card(&gpu, unit, shape, 64 * MIB).unwrap_err().to_string().contains("cut a kernel short"));
}

#[test]
fn a_disagreement_with_the_processor_ends_the_count() {
    struct Wrong;
    impl UnitCounter for Wrong {
        fn count(&mut self, _: Unit<'_>, _: &mut Meter) -> Result<u128> {
            Ok(999)
        }
    }
    let gpu = Gpu::open(&Device::Gpu).unwrap();
    let units = Numbering::of(&8.into(), false).unwrap();
    let mut worker = CheckedWorker::new(&gpu, units.into(), MIB, Box::new(Wrong));
    let counted = worker.sum(&[0], &mut Meter::new(&Monitor::new(), 0.0));
    assert!(matches!(counted, Err(Error::Miscounted(problem)) if problem.contains("disagree")));
}

#[test]
fn a_lost_device_is_an_error() {
    let (gpu, units) = (Gpu::open(&Device::Gpu).unwrap(), Numbering::of(&8.into(), false).unwrap());
    let (mut worker, monitor) = (CheckedWorker::new(&gpu, units.into(), MIB, processor()), Monitor::new());
    worker.sum(&[0], &mut Meter::new(&monitor, 0.0)).unwrap();
    gpu.device.destroy();
    let error = worker.sum(&[1], &mut Meter::new(&monitor, 0.0)).unwrap_err();
    assert!(error.to_string().contains("lost"), "{error}");
}
