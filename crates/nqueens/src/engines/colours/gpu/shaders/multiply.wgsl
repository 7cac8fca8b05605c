// The dot product of a tile of the black matrix and the same cells of the white one. A workgroup does one tile.

// `product.rs` has the same structure, and explains its fields.
struct ProductTile {
    starts: vec2<u32>,
    strides: vec2<u32>,
    sides: vec2<u32>,
}

struct Plan {
    @size(8) ticket: u32,
    tiles: array<ProductTile>,
}

@group(0) @binding(0) var<storage, read> plan: Plan;
@group(0) @binding(4) var<storage, read_write> cells: array<u32>;

// One matrix is read along its rows and the other across them, so neighbours take a patch that suits both.
const PATCH: vec2<u32> = vec2(WORKGROUP / 8u, 8u);

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) workgroup: vec3<u32>, @builtin(local_invocation_index) index: u32) {
    let tile = plan.tiles[workgroup.x];
    let patches = (tile.sides + PATCH - 1u) / PATCH;
    // The low and the high halves of the products are added apart, so that a whole tile's fit 32 bits.
    var halves = vec2(0u);
    steps_owed += patches.x * patches.y;
    for (var number = 0u; number < patches.x * patches.y; number++) {
        let sets = vec2(number / patches.y, number % patches.y) * PATCH + vec2(index / PATCH.y, index % PATCH.y);
        if all(sets < tile.sides) {
            let at = tile.starts + sets * tile.strides + sets.yx;
            let product = cells[at.x] * cells[at.y];
            halves += vec2(product & 0xffffu, product >> 16u);
        }
        steps_owed--;
    }
    add_to_result(FIRST_SUM + 2u * workgroup.x, halves.x);
    add_to_result(FIRST_SUM + 2u * workgroup.x + 1u, halves.y);
    prove_finished();
}
