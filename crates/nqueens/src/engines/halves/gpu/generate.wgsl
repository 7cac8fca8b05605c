// Generates halves, from the edge of the board towards the cut. The number of an invocation spells the rows of
// the first columns, and it backtracks through the rest.

struct Strip {
    // The open rows of each column.
    open: array<u32, 16>,
    columns: u32,
    rows: u32,
    is_right: u32,
    first_prefix: u32,
    prefixes: u32,
    buckets_at: u32,
    // Whether the buckets' counters are places to write keys, or only a tally.
    writes: u32,
}

@group(0) @binding(0) var<storage, read> strips: array<Strip>;
// Two words for each strip. The second counts the invocations that proved that they finished.
@group(0) @binding(1) var<storage, read_write> results: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> buckets: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read_write> keys: array<vec2<u32>>;

var<workgroup> finished: atomic<u32>;

var<private> factorials: array<u32, 11> = array(1u, 1u, 2u, 6u, 24u, 120u, 720u, 5040u, 40320u, 362880u, 3628800u);

// The free rows, and the rows of the next column that are attacked from above and from below.
fn with_queen(board: vec3<u32>, queen: u32) -> vec3<u32> {
    return vec3(board.x ^ queen, (board.y | queen) << 1u, (board.z | queen) >> 1u);
}

fn safe_rows(strip: u32, board: vec3<u32>, column: u32) -> u32 {
    return board.x & strips[strip].open[column] & ~(board.y | board.z);
}

fn emit(strip: u32, board: vec3<u32>) {
    let sides = vec2(board.y >> 1u, board.z >> GAP) & vec2(WORD_MASK);
    let key = select(sides, sides.yx, strips[strip].is_right != 0u);
    let place = atomicAdd(&buckets[strips[strip].buckets_at + bucket_of(key)], 1u);
    if strips[strip].writes != 0u {
        keys[place] = key;
    }
}

// Returns whether every ordering of the tail's rows was either emitted or ruled out.
fn generate(strip: u32, prefix: u32) -> bool {
    let columns = strips[strip].columns;
    let tail = min(columns, TAIL);
    let head = columns - tail;
    var board = vec3(strips[strip].rows, 0u, 0u);
    var digits = prefix;
    for (var column = 0u; column < head; column++) {
        var rest = board.x;
        for (var skipped = digits % (columns - column); skipped > 0u; skipped--) {
            rest &= rest - 1u;
        }
        digits /= columns - column;
        let queen = rest & (0u - rest) & safe_rows(strip, board, column);
        if queen == 0u {
            return true;
        }
        board = with_queen(board, queen);
    }
    if tail == 0u {
        emit(strip, board);
        return true;
    }

    var boards: array<vec3<u32>, TAIL>;
    var untried: array<u32, TAIL>;
    var depth = 0u;
    var open = safe_rows(strip, board, head);
    var settled = (tail - countOneBits(open)) * factorials[tail - 1u];
    while open != 0u || depth > 0u {
        let queen = open & (0u - open);
        open ^= queen;
        if queen == 0u {
            depth--;
            board = boards[depth];
            open = untried[depth];
        } else if depth + 1u == tail {
            emit(strip, with_queen(board, queen));
            settled++;
        } else {
            boards[depth] = board;
            untried[depth] = open;
            depth++;
            board = with_queen(board, queen);
            open = safe_rows(strip, board, head + depth);
            settled += (tail - depth - countOneBits(open)) * factorials[tail - depth - 1u];
        }
    }
    return settled == factorials[tail];
}

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>, @builtin(local_invocation_index) member: u32) {
    let strip = id.y;
    if member == 0u {
        atomicStore(&finished, 0u);
    }
    workgroupBarrier();
    if id.x < strips[strip].prefixes {
        atomicAdd(&finished, u32(generate(strip, strips[strip].first_prefix + id.x)));
    }
    workgroupBarrier();
    if member == 0u {
        atomicAdd(&results[2u * strip + 1u], atomicLoad(&finished));
    }
}
