//! Writes the JavaScript that calls a WebAssembly module, with its types.
//!
//! The `wasm-bindgen` tool does the same, but must be installed in exactly the version of the crate. As a library it
//! gets that from `Cargo.lock`.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: nqueens-bindgen MODULE FOLDER");
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("nqueens")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
