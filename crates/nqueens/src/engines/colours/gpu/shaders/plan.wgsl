// The plan that the filter and the dense kernel are given. `join.rs` has the same structures, and explains their
// fields.

struct Segment {
    start: u32,
    len: u32,
    column: u32,
    filtered_at: u32,
}

struct Task {
    first_segment: u32,
    segments: u32,
    cells_at: u32,
    rows: array<u32, MAX_QUEENS>,
}

struct Plan {
    @size(8) ticket: u32,
    build_at: u32,
    build_strips: u32,
    block_strips: u32,
    last_block: u32,
    first_leaf: u32,
    leaves: u32,
    filtered_per_leaf: u32,
    all_segments: u32,
    path_words: u32,
    lattice_width: u32,
    matrix_width: u32,
    cell_ceiling: u32,
    held: array<u32, MAX_LEAVES>,
    diagonals: array<array<u32, MAX_WIDTH>, MAX_WIDTH + 1u>,
    tasks: array<Task, MAX_TASKS>,
    segments: array<Segment>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;

// The output of the filter. For each leaf and segment, it has the number of *quads* that are left, and then those
// quads. A quad is four paths, in one vector for each word of a path. Here the byte for two queens is the second
// queen's column times the width of the lattice, plus the first queen's column.
@group(0) @binding(3) var<storage, read_write> filtered: array<vec4<u32>>;

// The path that pads a quad has both of its first two queens in this column. No placement does, so it matches nothing.
const VOID_COLUMN: u32 = 1u;

fn filtered_start(leaf: u32, segment: Segment) -> u32 {
    return (leaf - plan.first_leaf) * plan.filtered_per_leaf + segment.filtered_at;
}
