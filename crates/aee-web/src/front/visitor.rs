//! What the browser knows of its user.

use wasm_bindgen::prelude::wasm_bindgen;

/// Who is playing.
#[wasm_bindgen]
pub struct Visitor {
    pub(super) language: String,
    pub(super) seed: u32,
    pub(super) packages: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl Visitor {
    /// `language` is the browser's.
    #[wasm_bindgen(constructor)]
    pub fn new(language: String, seed: u32) -> Self {
        Self { language, seed, packages: Vec::new() }
    }

    /// Adds a package that was installed on an earlier visit.
    #[wasm_bindgen(js_name = addPackage)]
    pub fn add_package(&mut self, bytes: Vec<u8>) {
        self.packages.push(bytes);
    }
}
