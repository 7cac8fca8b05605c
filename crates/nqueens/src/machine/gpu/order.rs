//! Which card is behind each adapter, as far as PCI addresses tell.
//!
//! The adapters are all of one vendor and one API. A card is given as the place of its first adapter among them.
//! `on_bus` has the addresses of all that vendor's cards on the PCI bus.

use wgpu::{AdapterInfo, Backend};

use super::environment::Environment;

/// With these, the Vulkan loader or Mesa hands out the adapters in another order than that of their addresses.
const REORDERING: [&str; 4] =
    ["VK_LOADER_DISABLE_SELECT", "VK_LOADER_DEVICE_SELECT", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"];

/// Each card once. Vulkan lists a card again for every manifest of a driver that can run it.
pub(super) fn without_repeats(adapters: &[AdapterInfo], on_bus: &[String]) -> Vec<usize> {
    let has_one_card = on_bus.len() == 1;
    let is_repeat = |place: usize| {
        let AdapterInfo { device_pci_bus_id: address, backend, .. } = &adapters[place];
        // Under DirectX, wgpu gives all cards of one model the address of the first.
        let is_telling = *backend == Backend::Vulkan && (has_one_card || !address.is_empty());
        is_telling && adapters[..place].iter().any(|earlier| earlier.device_pci_bus_id == *address)
    };
    (0..adapters.len()).filter(|&place| !is_repeat(place)).collect()
}

/// All `cards`, which are without repeats, in the order of their addresses. `None` if that order is not known.
pub(super) fn by_address(
    mut cards: Vec<usize>,
    adapters: &[AdapterInfo],
    on_bus: &[String],
    environment: &impl Environment,
) -> Option<Vec<usize>> {
    let address = |card: usize| &adapters[card].device_pci_bus_id;
    if cards.iter().all(|&card| address(card).is_empty()) {
        return are_sorted_by_loader(adapters, on_bus, environment).then_some(cards);
    }
    // A domain may have more than four digits.
    cards.sort_by_key(|&card| (address(card).len(), address(card)));
    let are_distinct = cards.windows(2).all(|pair| address(pair[0]) != address(pair[1]));
    (are_distinct && !address(cards[0]).is_empty()).then_some(cards)
}

/// On Azure, addresses differ only in their domain, as `0001:00:00.0` and `0002:00:00.0`, and wgpu leaves such an
/// address blank. The Vulkan loader on Linux sorts the adapters of one type by the whole address. That helps only if its
/// list has each card just once.
fn are_sorted_by_loader(adapters: &[AdapterInfo], on_bus: &[String], environment: &impl Environment) -> bool {
    on_bus.iter().all(|address| address.ends_with(":00:00.0"))
        && adapters.len() == on_bus.len()
        && adapters.iter().all(|adapter| adapter.device_type == adapters[0].device_type)
        && REORDERING.iter().all(|name| environment.variable(name).is_none())
}
