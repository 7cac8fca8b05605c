//! What the back ends that call intrinsics share.

/// Implements operators on a vector type from one intrinsic expression each.
macro_rules! operators {
    (impl $generics:tt $vector:ty:) => {};
    (
        impl[$($generics:tt)*] $vector:ty:
        $operator:ident::$method:ident($a:ident, $b:ident: $other:ty) = $body:expr;
        $($rest:tt)*
    ) => {
        impl<$($generics)*> std::ops::$operator<$other> for $vector {
            type Output = Self;

            #[inline(always)]
            #[cfg_attr(target_family = "wasm", expect(unused_unsafe, reason = "its intrinsics are safe"))]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                // SAFETY: a vector exists, so the processor has its instructions.
                Self(unsafe { $body })
            }
        }
        operators! { impl[$($generics)*] $vector: $($rest)* }
    };
}
pub(super) use operators;

/// For each set of lanes, the numbers of those lanes in order: a shuffle that compresses.
pub(super) const fn compressing_orders<const LANES: usize, const SETS: usize>() -> [[u32; LANES]; SETS] {
    let mut orders = [[0; LANES]; SETS];
    let mut set = 0;
    while set < SETS {
        let mut rest = set;
        let mut slot = 0;
        while rest != 0 {
            orders[set][slot] = rest.trailing_zeros();
            rest &= rest - 1;
            slot += 1;
        }
        set += 1;
    }
    orders
}

/// The same for four lanes and a shuffle of bytes: each lane number becomes the numbers of its four bytes.
#[cfg(not(target_arch = "x86_64"))]
pub(super) static COMPRESSING_BYTE_ORDERS: [[u32; 4]; 16] = {
    let mut orders = compressing_orders();
    let mut slot = 0;
    while slot < 64 {
        orders[slot / 4][slot % 4] = orders[slot / 4][slot % 4] * 0x0404_0404 + 0x0302_0100;
        slot += 1;
    }
    orders
};

/// The number of set bits in each value of four bits.
#[cfg(target_arch = "x86_64")]
pub(super) const NIBBLE_ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
