//! Which card is assigned, on machines that are made up.

use wgpu::{AdapterInfo, Backend, DeviceType};

use super::assignment::{AMD, INTEL, NVIDIA, assigned, missing_driver};
use super::environment::Environment;

const THREE: [&str; 3] = ["0000:c1:00.0", "0000:1b:00.0", "0000:43:00.0"];

struct Node {
    adapters: Vec<AdapterInfo>,
    cards_on_bus: Vec<String>,
}

/// A node with variables, which are written as for a shell.
struct Job<'a>(&'a Node, &'a str);

impl Environment for Job<'_> {
    fn variable(&self, wanted: &str) -> Option<String> {
        let mut variables = self.1.split(' ').filter_map(|variable| variable.split_once('='));
        variables.find(|&(name, _)| name == wanted).map(|(_, value)| value.into())
    }

    fn cards_on_bus(&self, _: u32) -> Vec<String> {
        self.0.cards_on_bus.clone()
    }
}

impl Node {
    fn new(vendor: u32, addresses: &[&str]) -> Self {
        let card = |address: &&str| AdapterInfo {
            vendor,
            device_pci_bus_id: (*address).into(),
            ..AdapterInfo::new(DeviceType::DiscreteGpu, Backend::Vulkan)
        };
        let cards_on_bus = addresses.iter().map(|&address| address.into()).collect();
        Self { adapters: addresses.iter().map(card).collect(), cards_on_bus }
    }

    fn on_azure(adapters: usize, cards: usize) -> Self {
        let cards_on_bus = (1..=cards).map(|domain| format!("{domain:04x}:00:00.0")).collect();
        Self { cards_on_bus, ..Self::new(NVIDIA, &vec![""; adapters]) }
    }

    #[track_caller]
    fn assigns(&self, variables: &str, places: &[usize]) {
        assert_eq!(assigned(&self.adapters, &Job(self, variables)).as_deref(), Ok(places), "{variables}");
    }

    #[track_caller]
    fn refuses(&self, variables: &str, cause: &str) {
        let refusal = assigned(&self.adapters, &Job(self, variables)).unwrap_err();
        assert!(refusal.contains(cause), "{variables}: {refusal}");
    }
}

#[test]
fn cards_are_numbered_by_their_addresses() {
    let node = Node::new(NVIDIA, &THREE);
    node.assigns("", &[0, 1, 2]);
    for (value, places) in [
        ("0", &[1][..]),
        ("1", &[2]),
        ("2", &[0]),
        ("2,0", &[0, 1]),
        ("2,,", &[0]),
        ("2,-1,0", &[0]),
        ("1,1,1", &[2]),
    ] {
        node.assigns(&format!("CUDA_VISIBLE_DEVICES={value}"), places);
    }
    Node::new(NVIDIA, &["10000:01:00.0", "c000:01:00.0"]).assigns("CUDA_VISIBLE_DEVICES=0", &[1]);
}

#[test]
fn a_card_follows_only_the_variables_that_its_toolkit_reads() {
    let [cuda, rocm, hip, ordinal, intel] = [
        "CUDA_VISIBLE_DEVICES=",
        "ROCR_VISIBLE_DEVICES=",
        "HIP_VISIBLE_DEVICES=",
        "GPU_DEVICE_ORDINAL=",
        "ZE_AFFINITY_MASK=",
    ];
    for (vendor, own) in [(NVIDIA, &[cuda][..]), (AMD, &[rocm, hip, cuda, ordinal]), (INTEL, &[intel])] {
        let node = Node::new(vendor, &THREE);
        for variable in [cuda, rocm, hip, ordinal, intel] {
            match own.contains(&variable) {
                true => node.refuses(variable, "no card"),
                false => node.assigns(variable, &[0, 1, 2]),
            }
        }
    }
}

#[test]
fn the_only_card_in_sight_is_the_assigned_one() {
    for value in ["0", "3", "GPU-5a1f0c7e", "MIG-1"] {
        Node::new(NVIDIA, &[""]).assigns(&format!("CUDA_VISIBLE_DEVICES={value}"), &[0]);
    }
    Node::new(AMD, &THREE[..1]).assigns("ROCR_VISIBLE_DEVICES=3", &[0]);
}

#[test]
fn rocm_reads_the_variable_of_cuda_only_without_that_of_hip() {
    let variables = "HIP_VISIBLE_DEVICES=0 CUDA_VISIBLE_DEVICES=";
    Node::new(AMD, &THREE[..1]).assigns(variables, &[0]);
    Node::new(NVIDIA, &THREE[..1]).refuses(variables, "no card");
}

#[test]
fn a_card_that_two_drivers_list_is_one_card() {
    Node::new(NVIDIA, &[THREE[0]; 2]).assigns("CUDA_VISIBLE_DEVICES=0", &[0]);
    Node::new(AMD, &[THREE[0]; 2]).assigns("ROCR_VISIBLE_DEVICES=0", &[0]);
    let mut node = Node::new(NVIDIA, &[THREE[1], THREE[1], THREE[0], THREE[0]]);
    node.assigns("CUDA_VISIBLE_DEVICES=1", &[2]);
    node.refuses("CUDA_VISIBLE_DEVICES=MIG-1", "slices");
    node.adapters.iter_mut().for_each(|adapter| adapter.backend = Backend::Dx12);
    node.refuses("CUDA_VISIBLE_DEVICES=1", "PCI address");
}

#[test]
fn the_card_beside_the_graphics_of_a_processor_is_the_assigned_one() {
    let mut node = Node::new(AMD, &THREE[..2]);
    node.adapters[1].device_type = DeviceType::IntegratedGpu;
    node.assigns("", &[0, 1]);
    node.assigns("ROCR_VISIBLE_DEVICES=0", &[0]);
    node.assigns("HIP_VISIBLE_DEVICES=1", &[0]);
    node.refuses("ROCR_VISIBLE_DEVICES=-1", "no card");
}

#[test]
fn cards_without_addresses_are_in_the_order_of_the_loader() {
    let azure = Node::on_azure(4, 4);
    azure.assigns("CUDA_VISIBLE_DEVICES=2", &[2]);
    azure.refuses("CUDA_VISIBLE_DEVICES=2 VK_LOADER_DISABLE_SELECT=1", "PCI address");
    // Each card is listed twice, or some are hidden.
    for cards in [2, 8] {
        Node::on_azure(4, cards).refuses("CUDA_VISIBLE_DEVICES=1", "PCI address");
    }
    Node::on_azure(2, 1).assigns("CUDA_VISIBLE_DEVICES=0", &[0]);
    // Here it is the driver that keeps the addresses to itself, so the loader cannot sort by them.
    let elsewhere = Node { adapters: Node::on_azure(3, 3).adapters, ..Node::new(NVIDIA, &THREE) };
    elsewhere.refuses("CUDA_VISIBLE_DEVICES=1", "PCI address");
}

#[test]
fn a_container_keeps_to_its_own_cards() {
    let node = Node::new(NVIDIA, &THREE);
    node.assigns("NVIDIA_VISIBLE_DEVICES=2", &[0]);
    node.assigns("NVIDIA_VISIBLE_DEVICES=2,1 CUDA_VISIBLE_DEVICES=0", &[2]);
    node.assigns("NVIDIA_VISIBLE_DEVICES=4,5,6", &[0, 1, 2]);
    node.refuses("NVIDIA_VISIBLE_DEVICES=none", "no card");
    node.refuses("NVIDIA_VISIBLE_DEVICES=GPU-5a1f0c7e", "numbers");
    for value in ["", "all", "void", "nvidia.com/gpu=all", "/var/run/nvidia-container-devices"] {
        node.assigns(&format!("NVIDIA_VISIBLE_DEVICES={value}"), &[0, 1, 2]);
    }
}

#[test]
fn what_cannot_be_told_is_refused() {
    let mut node = Node::new(NVIDIA, &THREE);
    for value in ["", "-1", "NoDevFiles"] {
        node.refuses(&format!("CUDA_VISIBLE_DEVICES={value}"), "no card");
    }
    node.refuses("CUDA_VISIBLE_DEVICES=3", "numbers");
    node.refuses("CUDA_VISIBLE_DEVICES=GPU-5a1f0c7e", "numbers");
    Node::new(NVIDIA, &["", THREE[0]]).refuses("CUDA_VISIBLE_DEVICES=1", "PCI address");

    node.adapters[0].device = 1;
    node.refuses("CUDA_VISIBLE_DEVICES=1", "CUDA_DEVICE_ORDER");
    node.assigns("CUDA_VISIBLE_DEVICES=1 CUDA_DEVICE_ORDER=PCI_BUS_ID", &[2]);

    for variables in ["ROCR_VISIBLE_DEVICES=1", "CUDA_VISIBLE_DEVICES=0", "GPU_DEVICE_ORDINAL=0,1"] {
        Node::new(AMD, &THREE).refuses(variables, "ROCm");
    }

    let intel = Node::new(INTEL, &THREE[..2]);
    intel.refuses("ZE_AFFINITY_MASK=0", "ZE_ENABLE_PCI_ID_DEVICE_ORDER");
    intel.assigns("ZE_AFFINITY_MASK=0.0,0.1 ZE_ENABLE_PCI_ID_DEVICE_ORDER=1", &[1]);
}

#[test]
fn a_container_without_vulkan_is_told_what_it_lacks() {
    let (node, software) = (Node::new(NVIDIA, &THREE), AdapterInfo::new(DeviceType::Cpu, Backend::Vulkan));
    for best in [None, Some(&software)] {
        let names_the_part =
            |variables| Some(missing_driver(best, &Job(&node, variables))?.contains("`graphics`"));
        assert_eq!(names_the_part(""), None);
        assert_eq!(names_the_part("CUDA_VISIBLE_DEVICES=0"), Some(false));
        assert_eq!(names_the_part("NVIDIA_VISIBLE_DEVICES=all"), Some(true));
        assert_eq!(
            names_the_part("NVIDIA_VISIBLE_DEVICES=0 NVIDIA_DRIVER_CAPABILITIES=compute,utility"),
            Some(true)
        );
        assert_eq!(
            names_the_part("NVIDIA_VISIBLE_DEVICES=0 NVIDIA_DRIVER_CAPABILITIES=compute,graphics"),
            Some(false)
        );
    }
    assert_eq!(missing_driver(node.adapters.first(), &Job(&node, "NVIDIA_VISIBLE_DEVICES=all")), None);
}
