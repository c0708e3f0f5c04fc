//! Packages around a few lines of WebAssembly, or around a linked module.

use aee_runtime::{Manifest, Package, Resources};

/// A WebAssembly module in text form. `declarations` come first, and `handler` is run for each
/// event, with its code in `$code` and its `wParam` in `$word`.
pub fn guest_text(declarations: &str, handler: &str) -> String {
    format!(
        r#"(module {declarations}
            (memory (export "memory") 1)
            (func $handle (param $code i32) (param $word i32) {handler})
            (func (export "aee_main") (param $operation i32) (param i32 i32 i32 i32) (result i32)
                (if (i32.eq (local.get $operation) (i32.const 3))
                    (then (call $handle (local.get 2) (local.get 3))))
                (i32.const 1)))"#
    )
}

/// A sandboxed package named `guest`, around a module in text form.
pub fn package_of(text: &str) -> Package {
    let wasm: Vec<u8> = wat::parse_str(text).expect("the test's module is valid text");
    Package::sandboxed(Manifest::new("guest"), Resources::new(), wasm)
        .expect("the manifest is valid")
}

/// A package whose module is [`guest_text`].
pub fn guest(declarations: &str, handler: &str) -> Package {
    package_of(&guest_text(declarations, handler))
}

/// A static package with one applet, whose class ID follows from `name`.
pub fn linked(name: &str, module: aee_sdk::Module) -> Package {
    Package::linked(Manifest::new(name), Resources::new(), module).expect("the manifest is valid")
}
