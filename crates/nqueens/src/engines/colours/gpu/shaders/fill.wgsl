// The dense kernel. A workgroup turns one block of the build side into tables, and looks up the filtered paths of one
// task in them:
//
// ```text
// for each segment of the task:                      # a column of the matrix
//     for each octet of the block:                   # a row of the matrix
//         matrix[row of the octet][column] += the matches between the segment and the octet
// ```
//
// 1. The invocations form *teams*, with one member for each strip of the block. A team takes one segment at a time.
// 2. A member counts the matches of its sixteen octets in registers, and adds them to the matrix only when the segment
//    ends.
// 3. It takes four paths at a time, a *quad*, and adds their matches bit by bit before it counts any bits.

@group(0) @binding(1) var<storage, read> build_side: array<vec4<u32>>;
@group(0) @binding(4) var<storage, read_write> cells: array<atomic<u32>>;

// For the columns of two queens, each table and each member: the placements of its strip that leave both safe.
var<workgroup> tables: array<vec4<u32>, TABLES_LEN>;

var<private> strip: u32;
var<private> member: u32;

// The first word of a path has the bytes of up to four tables. The next two variables give the order in which this team
// reads those tables.
var<private> byte_shifts: vec4<u32>;
var<private> table_offsets: vec4<u32>;

// For each word of a strip: the matches in its first octet, its first two octets, its first three and all four.
struct Sums {
    of_one: vec4<u32>,
    of_two: vec4<u32>,
    of_three: vec4<u32>,
    of_four: vec4<u32>,
}

fn plane(number: u32) -> vec4<u32> {
    return build_side[plan.build_at + number * plan.build_strips + strip];
}

fn safe_from(row: u32, column: u32) -> vec4<u32> {
    let diagonals = plan.diagonals[row][column];
    return plane(diagonals & 0xffu) & plane(diagonals >> 8u);
}

// How many of the numbers below `end` are `first` and every `step`-th after it.
fn share(first: u32, step: u32, end: u32) -> u32 {
    return (end + step - 1u - first) / step;
}

fn make_tables(task: u32, team: u32, teams: u32) {
    let width = plan.lattice_width;
    let entries = width * width * TABLES;
    steps_owed += share(team, teams, entries);
    for (var entry = team; entry < entries; entry += teams) {
        let table = entry % TABLES;
        let columns = vec2(entry / TABLES % width, entry / TABLES / width);
        let first = safe_from(plan.tasks[task].rows[2u * table], columns.x);
        let second = safe_from(plan.tasks[task].rows[2u * table + 1u], columns.y);
        let is_void = all(columns == vec2(VOID_COLUMN));
        tables[entry * plan.block_strips + member] = select(first & second, vec4(0u), is_void);
        steps_owed--;
    }
}

// wgpu counts the steps of every loop, which can keep a compiler from unrolling it. So this has none.
fn matches(first_word: u32, last_word: u32, stride: u32) -> vec4<u32> {
    let entries = ((vec4(first_word) >> byte_shifts) & vec4(0xffu)) * stride + table_offsets;
    var safe = tables[entries.x];
    if TABLES > 1u {
        safe &= tables[entries.y];
    }
    if TABLES > 2u {
        safe &= tables[entries.z];
    }
    if TABLES > 3u {
        safe &= tables[entries.w];
    }
    if TABLES > 4u {
        safe &= tables[(last_word & 0xffu) * stride + 4u * plan.block_strips + member];
    }
    if TABLES > 5u {
        safe &= tables[((last_word >> 8u) & 0xffu) * stride + 5u * plan.block_strips + member];
    }
    return safe;
}

// Adds two numbers to `digit`, bit by bit and each bit on its own, and returns the carries.
fn add_with_carry(digit: ptr<function, vec4<u32>>, a: vec4<u32>, b: vec4<u32>) -> vec4<u32> {
    let carries = (a & b) | (*digit & (a ^ b));
    *digit ^= a ^ b;
    return carries;
}

fn with_bits(sums: Sums, bits: vec4<u32>, worth: u32) -> Sums {
    return Sums(
        sums.of_one + worth * countOneBits(bits << vec4(24u)),
        sums.of_two + worth * countOneBits(bits << vec4(16u)),
        sums.of_three + worth * countOneBits(bits << vec4(8u)),
        sums.of_four + worth * countOneBits(bits),
    );
}

// Counting bits is slow. So each placement of the strip has a counter of two binary digits, and we count only the
// carries out of those counters, which are worth four matches each.
fn count_matches(start: u32) -> Sums {
    const WORDS = (TABLES + 3u) / 4u;
    let stride = TABLES * plan.block_strips;
    let quads = filtered[start].x;
    var ones = vec4(0u);
    var twos = vec4(0u);
    var sums = Sums();
    steps_owed += quads;
    for (var quad = 0u; quad < quads; quad++) {
        let first = filtered[start + 1u + quad * WORDS];
        let last = filtered[start + WORDS + quad * WORDS];
        let some = add_with_carry(&ones, matches(first.x, last.x, stride), matches(first.y, last.y, stride));
        let more = add_with_carry(&ones, matches(first.z, last.z, stride), matches(first.w, last.w, stride));
        sums = with_bits(sums, add_with_carry(&twos, some, more), 4u);
        steps_owed--;
    }
    return with_bits(with_bits(sums, twos, 2u), ones, 1u);
}

// Adds the matches of one octet of each word to the matrix, and returns the new values of those four cells.
fn add_octets(column_at: u32, octet: u32, sums: vec4<u32>) -> vec4<u32> {
    let at = column_at + plane(ROW_PLANES + octet) * plan.matrix_width;
    return sums + vec4(
        atomicAdd(&cells[at.x], sums.x),
        atomicAdd(&cells[at.y], sums.y),
        atomicAdd(&cells[at.z], sums.z),
        atomicAdd(&cells[at.w], sums.w),
    );
}

fn add_to_column(column_at: u32, sums: Sums) {
    let largest = max(
        max(add_octets(column_at, 0u, sums.of_one), add_octets(column_at, 1u, sums.of_two - sums.of_one)),
        max(add_octets(column_at, 2u, sums.of_three - sums.of_two), add_octets(column_at, 3u, sums.of_four - sums.of_three)),
    );
    // One segment adds so little that a cell cannot wrap round without first being seen above the ceiling.
    if any(largest > vec4(plan.cell_ceiling)) {
        atomicStore(&results[HAS_OVERFLOWED], 1u);
    }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let teams = WORKGROUP / plan.block_strips;
    let team = index / plan.block_strips;
    member = index % plan.block_strips;
    // The last blocks hold the fewest diagonals and last longest, so they start first.
    strip = (plan.last_block - workgroup.y) * plan.block_strips + member;
    // Teams that read at the same moment take different tables, which lie in different banks of the memory.
    let order = (vec4(0u, 1u, 2u, 3u) + team) % min(TABLES, 4u);
    byte_shifts = 8u * order;
    table_offsets = order * plan.block_strips + member;

    make_tables(workgroup.x, team, teams);
    workgroupBarrier();

    let leaf = plane(LEAF_PLANE).x;
    let segments = plan.tasks[workgroup.x].segments;
    steps_owed += share(team, teams, segments);
    for (var number = team; number < segments; number += teams) {
        let segment = plan.segments[plan.tasks[workgroup.x].first_segment + number];
        let sums = count_matches(filtered_start(leaf, segment));
        if any(sums.of_four != vec4(0u)) {
            add_to_column(plan.tasks[workgroup.x].cells_at + segment.column, sums);
        }
        steps_owed--;
    }
    prove_finished();
}
