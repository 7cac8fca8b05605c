//! The settings of every long call.

use nqueens::front_end::monitor_with_listener;
use nqueens::{Monitor, Settings};
use wasm_bindgen::prelude::*;

/// A phone may end a page that takes much more.
const MEMORY: u64 = 256 << 20;

#[wasm_bindgen]
extern "C" {
    /// The page's worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(done: f64);
}

/// Nothing cancels it. The page ends the whole worker instead.
pub fn monitor() -> Monitor {
    monitor_with_listener(report_progress)
}

pub fn settings() -> Settings {
    Settings::new().memory(MEMORY).monitor(monitor())
}
