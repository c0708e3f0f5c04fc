//! What the browser knows of its user.

use wasm_bindgen::prelude::wasm_bindgen;

/// Who is playing.
#[wasm_bindgen]
pub struct Visitor {
    pub(super) language: String,
    pub(super) seed: u32,
    pub(super) title: Option<String>,
    /// Each with its origin.
    pub(super) packages: Vec<(Vec<u8>, String)>,
}

#[wasm_bindgen]
impl Visitor {
    /// `language` is the browser's, and `title` names what they have come to a catalogue to play.
    #[wasm_bindgen(constructor)]
    pub fn new(language: String, seed: u32, title: Option<String>) -> Self {
        Self { language, seed, title, packages: Vec::new() }
    }

    /// Adds a package that was installed on an earlier visit.
    #[wasm_bindgen(js_name = addPackage)]
    pub fn add_package(&mut self, bytes: Vec<u8>, origin: String) {
        self.packages.push((bytes, origin));
    }
}
