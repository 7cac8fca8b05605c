//! What the choice of a card looks at besides the adapters. The tests have a stand-in for it.

use std::fs;

pub(super) trait Environment {
    fn variable(&self, name: &str) -> Option<String>;

    /// The PCI addresses of all graphics cards of this vendor, whether or not this process may use them.
    fn cards_on_bus(&self, vendor: u32) -> Vec<String>;
}

pub(super) struct ThisProcess;

impl Environment for ThisProcess {
    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }

    /// Only Linux tells, so elsewhere there are none.
    fn cards_on_bus(&self, vendor: u32) -> Vec<String> {
        const DISPLAY_CLASS: &str = "0x03";
        let is_card = |device: &fs::DirEntry| {
            let field = |name| fs::read_to_string(device.path().join(name)).unwrap_or_default();
            field("class").starts_with(DISPLAY_CLASS) && field("vendor").trim() == format!("{vendor:#06x}")
        };
        let devices = fs::read_dir("/sys/bus/pci/devices").into_iter().flatten().flatten();
        devices.filter(is_card).map(|card| card.file_name().to_string_lossy().into()).collect()
    }
}
