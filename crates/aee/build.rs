//! Leaves room in a Mach-O header for the segment that `aee export --desktop` adds.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "macos") {
        println!("cargo::rustc-link-arg-bins=-Wl,-headerpad,0x400");
    }
}
