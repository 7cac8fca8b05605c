//! Planning the work of many units at once.

use std::ops::Range;

use super::kernels::{GROUP, Shape, Strip, Tile};
use super::queue::{Kernel, Queue};
use crate::engines::halves::scheme::JoinUnit;
use crate::engines::meter::{Meter, Span};
use crate::error::Result;
use crate::machine::{Gpu, Monitor};

/// The most pieces whose halves are tallied together.
pub(super) const MAX_PIECES: usize = 1024;

/// A half with more prefixes has millions of keys, and is split before it is even tallied.
const MAX_PREFIXES: usize = 1 << 21;
const STRIP_PREFIXES: usize = 1 << 14;

const MAX_KEY_BYTES: u64 = 256 << 20;

/// The pairs that the card joins in the time that one prefix takes, roughly.
const PAIRS_PER_PREFIX: u64 = 1 << 15;

/// The solutions of a unit whose halves begin with these prefixes.
#[derive(Clone)]
struct Piece {
    unit: usize,
    prefixes: [Range<u32>; 2],
    span: Span,
}

/// A piece, and for each half the number of keys in each bucket.
type Tallied<'a> = (&'a Piece, [&'a [u32]; 2]);

pub(super) struct BatchCounter<'a> {
    gpu: &'a Gpu,
    shape: Shape,
    queue: Queue<'a>,
    key_capacity: u32,
}

impl<'a> BatchCounter<'a> {
    pub fn new(gpu: &'a Gpu, shape: Shape, bytes: u64) -> Result<Self> {
        let limits = gpu.device.limits();
        let allowed = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
        // Small boards have few keys, and clearing a large buffer would be most of their time.
        let useful = if shape.bucket_bits <= 4 { 32 << 20 } else { MAX_KEY_BYTES };
        let key_capacity = (bytes.min(useful).min(allowed) / 8) as u32;
        let queue = Queue::new(gpu, shape, 2 * MAX_PIECES * shape.buckets(), key_capacity)?;
        Ok(Self { gpu, shape, queue, key_capacity })
    }

    /// The sum of each unit.
    pub fn count(&mut self, joins: &[JoinUnit<'_>], meter: &mut Meter) -> Result<Vec<u128>> {
        let whole = |(index, unit): (usize, &JoinUnit<'_>)| Piece {
            unit: index,
            prefixes: unit.cut.columns.each_ref().map(|columns| 0..self.shape.prefixes(columns.len())),
            span: Span::WHOLE,
        };
        let mut waiting: Vec<_> = joins.iter().enumerate().map(whole).collect();
        let mut sums = vec![0; joins.len()];
        while !waiting.is_empty() {
            let pieces = next_pieces(&mut waiting, meter);
            let tallies = self.tally(joins, &pieces, meter.monitor())?;
            let mut group = Vec::new();
            let mut group_keys = 0;
            for (piece, tally) in pieces.iter().zip(tallies.chunks(2 * self.shape.buckets())) {
                let halves: [_; 2] = tally.split_at(self.shape.buckets()).into();
                let keys = halves.map(|half| half.iter().map(|&keys| u64::from(keys)).sum::<u64>());
                if keys.contains(&0) {
                    continue;
                }
                if keys[0] + keys[1] > self.key_capacity.into() {
                    split(piece, usize::from(keys[1] > keys[0]), &mut waiting, meter);
                    continue;
                }
                if group_keys + keys[0] + keys[1] > self.key_capacity.into() {
                    self.join(joins, &std::mem::take(&mut group), &mut sums, meter)?;
                    group_keys = 0;
                }
                group.push((piece, halves));
                group_keys += keys[0] + keys[1];
            }
            self.join(joins, &group, &mut sums, meter)?;
        }
        Ok(sums)
    }

    fn tally(&mut self, joins: &[JoinUnit<'_>], pieces: &[Piece], monitor: &Monitor) -> Result<Vec<u32>> {
        let counters = 2 * pieces.len() * self.shape.buckets();
        self.queue.write_buckets(&vec![0; counters]);
        self.generate(joins, pieces.iter(), false, monitor)?;
        self.queue.read_buckets(counters)
    }

    /// Each half of each piece has its own run of bucket counters, in order.
    fn generate<'p>(
        &mut self,
        joins: &[JoinUnit<'_>],
        pieces: impl Iterator<Item = &'p Piece>,
        writes: bool,
        monitor: &Monitor,
    ) -> Result<()> {
        let mut strips = Vec::new();
        for (half, (piece, side)) in pieces.flat_map(|piece| [(piece, 0), (piece, 1)]).enumerate() {
            let JoinUnit { cut, left_rows, .. } = joins[piece.unit];
            let prefixes = &piece.prefixes[side];
            let mut strip = Strip {
                columns: cut.columns[side].len() as u32,
                rows: [left_rows, cut.rows ^ left_rows][side],
                is_right: side as u32,
                buckets_at: (half * self.shape.buckets()) as u32,
                writes: writes.into(),
                ..Strip::default()
            };
            cut.columns[side]
                .iter()
                .rev()
                .zip(&mut strip.open)
                .for_each(|(&column, open)| *open = cut.board.open[column]);
            strips.extend(prefixes.clone().step_by(STRIP_PREFIXES).map(|first_prefix| Strip {
                first_prefix,
                prefixes: (prefixes.end - first_prefix).min(STRIP_PREFIXES as u32),
                ..strip
            }));
        }
        let size =
            |strip: &Strip| (strip.prefixes.div_ceil(GROUP), u64::from(strip.prefixes) * PAIRS_PER_PREFIX);
        let results = self.queue.run(Kernel::Generate, &strips, size, monitor)?;
        self.require_finished(
            strips.iter().zip(results).all(|(strip, [_, finished])| finished == strip.prefixes),
        )
    }

    /// Adds pieces whose keys fit the buffer together to the sums of their units.
    fn join(
        &mut self,
        joins: &[JoinUnit<'_>],
        group: &[Tallied<'_>],
        sums: &mut [u128],
        meter: &mut Meter,
    ) -> Result<()> {
        let Some((last, _)) = group.last() else { return Ok(()) };
        let mut starts = vec![0];
        for keys in group.iter().flat_map(|(_, halves)| halves.iter().copied().flatten()) {
            starts.push(starts[starts.len() - 1] + keys);
        }
        // Writing the keys moves each counter from its bucket's start to its end, where the join expects it.
        self.queue.write_buckets(&starts[..starts.len() - 1]);
        self.generate(joins, group.iter().map(|&(piece, _)| piece), true, meter.monitor())?;

        let mut tiles = Vec::new();
        let mut owners = Vec::new();
        for (index, (piece, _)) in group.iter().enumerate() {
            self.cut_tiles(
                &starts,
                [2 * index, 2 * index + 1].map(|half| half * self.shape.buckets()),
                &mut tiles,
            );
            owners.resize(tiles.len(), piece.unit);
        }
        let shape = self.shape;
        let size = |tile: &Tile| (1, u64::from(shape.steps(tile)) * 128);
        let results = self.queue.run(Kernel::Join, &tiles, size, meter.monitor())?;
        self.require_finished(
            tiles.iter().zip(&results).all(|(tile, &[_, steps])| steps == shape.steps(tile)),
        )?;
        for (unit, [pairs, _]) in owners.into_iter().zip(results) {
            sums[unit] += joins[unit].weight * u128::from(pairs);
        }
        if joins.len() == 1 {
            meter.reach(last.span);
        }
        Ok(())
    }

    /// `halves` says where the buckets of a piece's two halves are in `starts`. The longer half is cut into blocks.
    fn cut_tiles(&self, starts: &[u32], mut halves: [usize; 2], tiles: &mut Vec<Tile>) {
        let shape = self.shape;
        let buckets = self.shape.buckets();
        halves.sort_by_key(|&at| starts[at + buckets] - starts[at]);
        let [listed, tabled] = halves;
        let stretches = |keys: Range<u32>, most: u32| {
            keys.clone().step_by(most as usize).map(move |start| start..keys.end.min(start + most))
        };
        // Each quarter of the buckets has its own longest diagonals.
        for quarter in (tabled..tabled + buckets).step_by(buckets / 4) {
            for block in stretches(starts[quarter]..starts[quarter + buckets / 4], shape.block()) {
                tiles.extend(stretches(starts[listed]..starts[listed + buckets], shape.segment()).map(
                    |segment| Tile {
                        block_start: block.start,
                        block_len: block.end - block.start,
                        segment_start: segment.start,
                        segment_end: segment.end,
                        buckets_at: listed as u32,
                    },
                ));
            }
        }
    }

    fn require_finished(&self, finished: bool) -> Result<()> {
        if finished { Ok(()) } else { Err(self.gpu.error("the driver cut a kernel short")) }
    }
}

/// Takes as many pieces as can be tallied together, splitting those that are plainly too large.
fn next_pieces(waiting: &mut Vec<Piece>, meter: &mut Meter) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut prefixes = 0;
    while pieces.len() < MAX_PIECES
        && prefixes < 8 * MAX_PREFIXES
        && let Some(piece) = waiting.pop()
    {
        if let Some(side) = piece.prefixes.iter().position(|prefixes| prefixes.len() > MAX_PREFIXES) {
            split(&piece, side, waiting, meter);
        } else {
            prefixes += piece.prefixes[0].len() + piece.prefixes[1].len();
            pieces.push(piece);
        }
    }
    pieces
}

fn split(piece: &Piece, side: usize, waiting: &mut Vec<Piece>, meter: &mut Meter) {
    let Range { start, end } = piece.prefixes[side];
    // The first part goes on top.
    for (prefixes, part) in [(start.midpoint(end)..end, 1..2), (start..start.midpoint(end), 0..1)] {
        let mut half = Piece { span: piece.span.part(part, 2), ..piece.clone() };
        half.prefixes[side] = prefixes;
        if meter.enters(half.span) {
            waiting.push(half);
        }
    }
}
