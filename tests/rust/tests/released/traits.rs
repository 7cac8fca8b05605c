//! The traits that each type had, those that the compiler derives included. These checks run at compile time.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use nqueens::reference::Step;
use nqueens::*;

macro_rules! implement {
    ([$($kind:ty),* $(,)?]: $($bounds:tt)*) => {
        const _: () = {
            const fn check<T: $($bounds)*>() {}
            $(check::<$kind>();)*
        };
    };
}

type Reader = PlacementReader<&'static [u8]>;

implement!([
    Adapter, Answer, Answer<Rows>, Audit, Base, Batch<'static>, Completeness, Count, Device, Diagonal, Estimate,
    Fault, Format, List, Monitor, Placement, Proof, Puzzle, PuzzleReader, Rows, Settings, Shard, Sheet, Simd,
    Solution, Solve, Square, Star, Step, Trace,
]: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
implement!([
    Base, Batch<'static>, Diagonal, Estimate, Fault, Format, PuzzleReader, Shard, Simd, Square, Star, Step,
]: Copy);
implement!([
    Base, Device, Diagonal, Fault, Format, Placement, Puzzle, Shard, Simd, Solution, Square, Star, Step,
]: Eq + Hash);
implement!([Adapter, Answer, Completeness, Proof]: Eq);
implement!([Estimate]: PartialEq);
implement!([Diagonal, Solution, Square]: Ord);
implement!([Base, Completeness, Device, Format, Monitor, Puzzle, PuzzleReader, Settings, Sheet, Simd]: Default);
implement!([Adapter, Fault, Format, Proof, Shard, Simd, Solution, Square, Star]: Display);
implement!([Format, Shard, Simd, Star]: FromStr<Err = Error>);

implement!([Base]: TryFrom<u32, Error = Error>);
implement!([Puzzle]: From<u32> + for<'a> From<&'a Puzzle>);
implement!([Placement]: for<'a> From<&'a Solution>);
implement!([Solution]: AsRef<[u32]> + Into<Vec<u32>> + PartialEq<[u32; 4]>);

implement!([Error]: std::error::Error + From<std::io::Error> + Send + Sync + Unpin + 'static);
implement!([Solutions]: FusedIterator<Item = Solution> + Debug + Send + Unpin + 'static);
implement!([Rows]: ExactSizeIterator<Item = u32>);
implement!([Reader]: Iterator<Item = Result<(u64, Placement)>> + Debug + Send + Sync + Unpin);

implement!([
    BatchIter<'static>, By, Clues, Generate, PuzzleFormat, Reading, Report, Sample, Scheme, Shape, Strategy, Summary,
]: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
implement!([By, Clues, PuzzleFormat, Scheme, Shape, Strategy]: Copy + Eq + Hash + Display);
implement!([By, Clues, Puzzle, PuzzleFormat, Scheme, Strategy]: FromStr<Err = Error>);
implement!([By, Clues, PuzzleFormat, Reading, Strategy]: Default);
implement!([Reading, Summary]: Eq);
implement!([Fault]: std::error::Error);
implement!([BatchIter<'static>]: ExactSizeIterator<Item = &'static [u32]> + FusedIterator);
implement!([PuzzleLines<&'static [u8]>]: FusedIterator<Item = Result<(u64, Puzzle)>> + Debug + Send + Sync);

implement!([Checkpoint, Merged]: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
implement!([Merged]: Default + Eq);
