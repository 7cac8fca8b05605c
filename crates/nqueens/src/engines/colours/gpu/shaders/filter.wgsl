// The filter. It drops the probing placements that clash with a whole leaf. One invocation does that for one leaf and
// one segment.

// For each placement, its busy diagonals and then its path.
@group(0) @binding(2) var<storage, read> probe_lists: array<u32>;

const VOID_PATH: u32 = VOID_COLUMN * (1u + MAX_WIDTH);

// Changes each byte from second × 16 + first to second × width + first, because a table has only width² entries.
fn narrowed(paths: vec4<u32>) -> vec4<u32> {
    let second_columns = (paths / MAX_WIDTH) & vec4(0x0f0f0f0fu);
    return paths - (MAX_WIDTH - plan.lattice_width) * second_columns;
}

fn store_quad(at: u32, first_words: vec4<u32>, last_words: vec4<u32>) {
    filtered[at] = narrowed(first_words);
    if plan.path_words == 2u {
        filtered[at + 1u] = narrowed(last_words);
    }
}

fn filter_segment(leaf: u32, segment: Segment) {
    let held = plan.held[leaf];
    let words = plan.path_words;
    let start = filtered_start(leaf, segment);
    var first_words = vec4(VOID_PATH);
    var last_words = vec4(0u);
    var survivors = 0u;
    steps_owed += segment.len;
    for (var placement = 0u; placement < segment.len; placement++) {
        let at = segment.start + placement * (1u + words);
        if (probe_lists[at] & held) == 0u {
            first_words = vec4(probe_lists[at + 1u], first_words.xyz);
            last_words = vec4(probe_lists[at + words], last_words.xyz);
            if survivors % 4u == 3u {
                store_quad(start + 1u + survivors / 4u * words, first_words, last_words);
                first_words = vec4(VOID_PATH);
            }
            survivors++;
        }
        steps_owed--;
    }
    if survivors % 4u != 0u {
        store_quad(start + 1u + survivors / 4u * words, first_words, last_words);
    }
    filtered[start] = vec4((survivors + 3u) / 4u);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    // Neighbouring invocations take the same segment, and so read the same words.
    if id.x < plan.all_segments * plan.leaves {
        filter_segment(plan.first_leaf + id.x % plan.leaves, plan.segments[id.x / plan.leaves]);
    }
    prove_finished();
}
