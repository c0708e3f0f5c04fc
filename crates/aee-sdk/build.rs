//! Sets `cfg(guest)` when the SDK is built into a sandboxed module.
//!
//! The target alone does not tell, because a runtime in a browser is WebAssembly too. A runtime
//! turns on the `host` feature. Cargo's first resolver lets that feature leak in from an applet's
//! tests, so `aee` also says outright when it builds a module.

use std::env::{var, var_os};

fn main() {
    println!("cargo::rustc-check-cfg=cfg(guest)");
    println!("cargo::rerun-if-env-changed=AEE_GUEST");
    let is_wasm: bool = var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    let has_runtime: bool = var_os("CARGO_FEATURE_HOST").is_some() && var_os("AEE_GUEST").is_none();
    if is_wasm && !has_runtime {
        println!("cargo::rustc-cfg=guest");
    }
}
