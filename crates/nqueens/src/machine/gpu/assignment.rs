//! The cards that this process was given. Slurm and others name them in a variable that only the vendor's own toolkit
//! reads. Vulkan ignores it, so without this all tasks of a node would take the same card.

use wgpu::AdapterInfo;
use wgpu::DeviceType::{Cpu, DiscreteGpu};

use super::environment::Environment;
use super::order::{by_address, without_repeats};

pub(super) const NVIDIA: u32 = 0x10de;
pub(super) const AMD: u32 = 0x1002;
pub(super) const INTEL: u32 = 0x8086;

/// A container's runtime reads these two. The second says which parts of the driver it mounts.
const CONTAINER_CARDS: &str = "NVIDIA_VISIBLE_DEVICES";
const CONTAINER_DRIVERS: &str = "NVIDIA_DRIVER_CAPABILITIES";

/// ROCm reads the first of these two, or else the second.
const HIP_CARDS: &str = "HIP_VISIBLE_DEVICES";
const CUDA_CARDS: &str = "CUDA_VISIBLE_DEVICES";

/// The entries that end a list. At its start they say that no card is assigned. The last is Slurm's.
const NO_CARDS: [&str; 4] = ["", "-1", "none", "NoDevFiles"];

/// A variable with a list of cards, such as `2,0`.
struct Variable {
    /// The number of the cards' maker on the PCI bus.
    vendor: u32,
    name: &'static str,
    numbering: Numbering,
}

/// When the numbers in a variable follow the cards' PCI addresses.
enum Numbering {
    ByAddress,
    /// CUDA starts with the fastest card, unless it is told otherwise.
    FastestFirst,
    /// Level Zero promises no order, unless it is asked for one.
    OnRequest,
    /// ROCm follows the order in which the kernel found the cards.
    Never,
}

/// If a vendor has several, each chooses among the cards that those before it have left.
const VARIABLES: [Variable; 7] = [
    Variable { vendor: NVIDIA, name: CONTAINER_CARDS, numbering: Numbering::ByAddress },
    Variable { vendor: NVIDIA, name: CUDA_CARDS, numbering: Numbering::FastestFirst },
    Variable { vendor: AMD, name: "ROCR_VISIBLE_DEVICES", numbering: Numbering::Never },
    Variable { vendor: AMD, name: HIP_CARDS, numbering: Numbering::Never },
    Variable { vendor: AMD, name: CUDA_CARDS, numbering: Numbering::Never },
    Variable { vendor: AMD, name: "GPU_DEVICE_ORDINAL", numbering: Numbering::Never },
    Variable { vendor: INTEL, name: "ZE_AFFINITY_MASK", numbering: Numbering::OnRequest },
];

/// The places of the assigned ones among `adapters`, which are all of one vendor and one API. The error is the cause.
pub(super) fn assigned(
    adapters: &[AdapterInfo],
    environment: &impl Environment,
) -> Result<Vec<usize>, String> {
    let variables = VARIABLES.iter().filter(|variable| variable.vendor == adapters[0].vendor);
    let set = Vec::from_iter(variables.filter_map(|variable| Some((variable, variable.value(environment)?))));
    if set.is_empty() {
        return Ok(Vec::from_iter(0..adapters.len()));
    }
    let on_bus = environment.cards_on_bus(adapters[0].vendor);
    let mut cards = without_repeats(adapters, &on_bus);
    let in_order = by_address(cards.clone(), adapters, &on_bus, environment);
    // No scheduler hands out the graphics in a processor. So the one card beside it is meant, whatever its number.
    let discrete =
        Vec::from_iter(cards.iter().copied().filter(|&card| adapters[card].device_type == DiscreteGpu));
    if discrete.len() == 1 {
        cards = discrete;
    }
    for (variable, value) in set {
        let (name, entries) = (variable.name, entries(&value));
        if entries.is_empty() {
            return Err(format!("{name} is {value:?}, which assigns no card to this process"));
        }
        let unclear = |cause: &str, among: usize| {
            format!("{name} is {value:?}, and which of {among} cards that means is unclear: {cause}")
        };
        // The slices of one card have one address, so they pass for repeats.
        if value.starts_with("MIG-") && entries.len() < adapters.len() {
            return Err(unclear("the slices of a card cannot be told apart", adapters.len()));
        }
        // With an entry for each card in sight, all of them are assigned. Any others are hidden from this process.
        if entries.len() < cards.len() {
            cards = variable
                .pick(&entries, &cards, in_order.as_deref(), adapters, environment)
                .map_err(|cause| unclear(cause, cards.len()))?;
        }
    }
    Ok(cards)
}

impl Variable {
    /// `None` if it restricts nothing. A container's is `void` or a path if the cards were handed over in another way.
    fn value(&self, environment: &impl Environment) -> Option<String> {
        let value = environment.variable(self.name)?;
        let is_no_list = ["", "void"].contains(&&*value) || value.ends_with("all") || value.starts_with('/');
        match (self.vendor, self.name) {
            (NVIDIA, CONTAINER_CARDS) if is_no_list => None,
            (AMD, CUDA_CARDS) if environment.variable(HIP_CARDS).is_some() => None,
            _ => Some(value),
        }
    }

    /// Those of `cards` that the entries name. Each card is a place in `adapters`. `in_order` has all cards by
    /// their addresses, if that order is known.
    fn pick(
        &self,
        entries: &[&str],
        cards: &[usize],
        in_order: Option<&[usize]>,
        adapters: &[AdapterInfo],
        environment: &impl Environment,
    ) -> Result<Vec<usize>, &'static str> {
        let is_set = |name, value| environment.variable(name).as_deref() == Some(value);
        let are_alike = cards.iter().all(|&card| adapters[card].device == adapters[cards[0]].device);
        match self.numbering {
            Numbering::FastestFirst if !are_alike && !is_set("CUDA_DEVICE_ORDER", "PCI_BUS_ID") => {
                return Err("they differ, and CUDA_DEVICE_ORDER is not PCI_BUS_ID");
            }
            Numbering::OnRequest if !is_set("ZE_ENABLE_PCI_ID_DEVICE_ORDER", "1") => {
                return Err("ZE_ENABLE_PCI_ID_DEVICE_ORDER is not 1");
            }
            Numbering::Never => return Err("ROCm numbers them in an order of its own"),
            _ => {}
        }
        let in_order = in_order.ok_or("the driver does not give each its own PCI address")?;
        let in_order = Vec::from_iter(in_order.iter().copied().filter(|card| cards.contains(card)));
        let card = |entry: &&str| in_order.get(entry.parse::<usize>().ok()?).copied();
        entries.iter().map(card).collect::<Option<_>>().ok_or("only their numbers, from 0, can be matched")
    }
}

/// Each card in a list once. Intel's `0.0,0.1` is two tiles of card 0.
fn entries(list: &str) -> Vec<&str> {
    let mut cards = Vec::new();
    for entry in list.split(',').map(str::trim).take_while(|entry| !NO_CARDS.contains(entry)) {
        let card = entry.split_once('.').filter(|(card, _)| card.parse::<u32>().is_ok());
        let card = card.map_or(entry, |(card, _)| card);
        if !cards.contains(&card) {
            cards.push(card);
        }
    }
    cards
}

/// Why the card that a variable assigns is out of reach. `best` is the best adapter, if there is any.
pub(super) fn missing_driver(best: Option<&AdapterInfo>, environment: &impl Environment) -> Option<String> {
    // The mock driver of the tests is software that bears the number of a vendor.
    let is_card = |best: &AdapterInfo| best.device_type != Cpu || [NVIDIA, AMD, INTEL].contains(&best.vendor);
    if best.is_some_and(is_card) {
        return None;
    }
    let name =
        VARIABLES.iter().map(|variable| variable.name).find(|name| environment.variable(name).is_some())?;
    let parts = environment.variable(CONTAINER_DRIVERS).unwrap_or_default();
    let lacks_vulkan =
        name == CONTAINER_CARDS && !parts.split(',').any(|part| ["graphics", "all"].contains(&part));
    let cause = format!("{name} is set, but no card has a driver for Vulkan");
    Some(match lacks_vulkan {
        true => format!("{cause}; start the container with `graphics` in {CONTAINER_DRIVERS}"),
        false => cause,
    })
}
