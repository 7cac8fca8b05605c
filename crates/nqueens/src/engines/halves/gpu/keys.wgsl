// What both kernels share. The host puts the constants in capitals before this.
//
// A key has a word for the falling diagonals that cross the cut, and one for the rising ones. Bit CENTRE of
// each is the longest.

const BUCKETS: u32 = 1u << BUCKET_BITS;

fn pair_at(key: vec2<u32>, bit: u32) -> u32 {
    return (((key.x >> bit) & 1u) << 1u) | ((key.y >> bit) & 1u);
}

// A bucket's number is some bits of its keys: the longest diagonals at the top, then their neighbours.
fn bucket_of(key: vec2<u32>) -> u32 {
    let longest = (pair_at(key, CENTRE) << 6u) | (pair_at(key, CENTRE + 1u) << 4u);
    return (longest | (pair_at(key, CENTRE - 1u) << 2u) | pair_at(key, CENTRE + 2u)) >> (8u - BUCKET_BITS);
}

