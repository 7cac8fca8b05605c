// Counts the pairs of a tile that share no bit. One workgroup turns the block into tables, as the processor
// does. Then each LANES invocations take a key of the segment, and each of them 128 bits of its rows.

struct Tile {
    // The block's keys all hold the same longest diagonals.
    block_start: u32,
    block_len: u32,
    segment_start: u32,
    segment_end: u32,
    // The ends of the buckets of the list that the segment is part of.
    buckets_at: u32,
}

const ENTRIES: u32 = 1u << DIGIT_BITS;
const DIGITS: u32 = 2u * DIGITS_PER_WORD;
const TABLE_LEN: u32 = DIGITS * ENTRIES * LANES;

@group(0) @binding(0) var<storage, read> tiles: array<Tile>;
// For each tile, the weighted pairs, and the steps taken as a proof that no loop was cut short.
@group(0) @binding(1) var<storage, read_write> results: array<vec2<u32>>;
@group(0) @binding(2) var<storage, read> bucket_ends: array<u32>;
@group(0) @binding(3) var<storage, read> keys: array<vec2<u32>>;

var<workgroup> tables: array<vec4<u32>, TABLE_LEN>;
var<workgroup> total_pairs: atomic<u32>;
var<workgroup> total_steps: atomic<u32>;
var<private> steps: u32;

fn digit_of(key: vec2<u32>, digit: u32) -> u32 {
    let word = select(key.x, key.y, digit >= DIGITS_PER_WORD);
    return (word >> (digit % DIGITS_PER_WORD * DIGIT_BITS)) % ENTRIES;
}

fn slot(digit: u32, row: u32, lane: u32) -> u32 {
    return (digit * ENTRIES + row) * LANES + lane;
}

// The keys of the block that this bit of a lane's four words stands for.
fn members(lane: u32, bit: u32) -> vec4<u32> {
    return vec4(4u * (bit * LANES + lane)) + vec4(0u, 1u, 2u, 3u);
}

// Fills the rows for single bits. Places past the block's end repeat its last key, and are masked later.
fn transpose_block(tile: Tile, member: u32) {
    for (var item = member; item < DIGITS * DIGIT_BITS * LANES; item += GROUP) {
        let lane = item % LANES;
        let digit = item / LANES / DIGIT_BITS;
        let plane = item / LANES % DIGIT_BITS;
        var having = vec4(0u);
        for (var bit = 0u; bit < 32u; bit++) {
            let at = tile.block_start + min(members(lane, bit), vec4(tile.block_len - 1u));
            let values = vec4(
                digit_of(keys[at.x], digit),
                digit_of(keys[at.y], digit),
                digit_of(keys[at.z], digit),
                digit_of(keys[at.w], digit),
            );
            having |= ((values >> vec4(plane)) & vec4(1u)) << vec4(bit);
            steps += 4u;
        }
        tables[slot(digit, 1u << plane, lane)] = having;
    }
}

fn fill_other_rows(member: u32) {
    for (var item = member; item < TABLE_LEN; item += GROUP) {
        let row = item / LANES % ENTRIES;
        if countOneBits(row) != 1u {
            var clashing = vec4(0u);
            for (var rest = row; rest != 0u; rest &= rest - 1u) {
                clashing |= tables[slot(item / LANES / ENTRIES, rest & (0u - rest), item % LANES)];
            }
            tables[item] = clashing;
        }
        steps++;
    }
}

// What a pair is worth, given the longest diagonals that each half holds.
fn weight(first: u32, second: u32) -> u32 {
    if WEIGHS == 0u {
        return 1u;
    }
    return select(select(1u, 2u, first != 0u && second != 0u), 0u, first == 3u || second == 3u);
}

fn count_pairs(tile: Tile, member: u32) -> u32 {
    let lane = member % LANES;
    // How many bits of each word stand for a key.
    let used = (vec4(tile.block_len + 4u * LANES - 1u) - members(lane, 0u)) / (4u * LANES);
    let present = select((vec4(1u) << (used % 32u)) - 1u, vec4(0xffffffffu), used >= vec4(32u));
    // The block is in bucket order, so all its keys have the top bits that its ends have in common.
    let first = bucket_of(keys[tile.block_start]);
    let differing = 32u - countLeadingZeros(first ^ bucket_of(keys[tile.block_start + tile.block_len - 1u]));
    let in_every_key = (first >> differing) << differing;

    var pairs = 0u;
    var start = tile.segment_start;
    for (var bucket = 0u; bucket < BUCKETS; bucket++) {
        let end = clamp(bucket_ends[tile.buckets_at + bucket], start, tile.segment_end);
        let worth = weight(first >> (BUCKET_BITS - 2u), bucket >> (BUCKET_BITS - 2u));
        if (bucket & in_every_key) != 0u || worth == 0u {
            steps += select(0u, end - start, member < LANES);
        } else {
            for (var at = start + member / LANES; at < end; at += GROUP / LANES) {
                let key = keys[at];
                var clashing = vec4(0u);
                for (var digit = 0u; digit < DIGITS; digit++) {
                    clashing |= tables[slot(digit, digit_of(key, digit), lane)];
                    steps += u32(digit + 1u == DIGITS);
                }
                pairs += dot(countOneBits(present & ~clashing), vec4(worth));
            }
        }
        start = end;
    }
    return pairs;
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) member: u32) {
    let tile = tiles[group.y];
    if member == 0u {
        atomicStore(&total_pairs, 0u);
        atomicStore(&total_steps, 0u);
    }
    transpose_block(tile, member);
    workgroupBarrier();
    fill_other_rows(member);
    workgroupBarrier();
    atomicAdd(&total_pairs, count_pairs(tile, member));
    atomicAdd(&total_steps, steps);
    workgroupBarrier();
    if member == 0u {
        results[group.y] = vec2(atomicLoad(&total_pairs), atomicLoad(&total_steps));
    }
}
