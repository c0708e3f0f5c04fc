//! Rebuilds the web players in `assets/web`. `cargo refresh` runs this when they are stale.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use aee_tools::project::Project;
use aee_tools::{disk, source_tree};
use anyhow::{Context, Result};
use wasm_bindgen_cli_support::{Bindgen, Output};
use zopfli::{Format, Options};

/// More take longer, and save little.
const ROUNDS: NonZero<u64> = NonZero::new(3).unwrap();
/// Each player's name and features.
const PLAYERS: [(&str, &str); 2] = [("player-brew", "brew"), ("player", "")];

fn compress(wasm: &[u8], path: &Path) -> Result<()> {
    let mut module: Vec<u8> = Vec::new();
    let options = Options { iteration_count: ROUNDS, ..Options::default() };
    zopfli::compress(options, Format::Gzip, wasm, &mut module)?;
    disk::write(path, &module)
}

fn main() -> Result<()> {
    let project: Project = source_tree::web_player()?;
    let digest: String = project.source_digest()?;
    let folder: PathBuf = source_tree::root().join("assets/web");
    let mut compressing: Vec<(&str, Output, JoinHandle<Result<()>>)> = Vec::new();
    for (name, features) in PLAYERS {
        let mut output: Output = Bindgen::new()
            .input_path(project.build_for_browsers(features)?)
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate_output()?;
        let wasm: Vec<u8> = output.wasm_mut().emit_wasm();
        let path: PathBuf = folder.join(format!("{name}.wasm.gz"));
        // That goes on while the next is built.
        compressing.push((name, output, thread::spawn(move || compress(&wasm, &path))));
    }
    for (name, output, thread) in compressing {
        thread.join().ok().context("compressing a player failed")??;
        disk::write(&folder.join(format!("{name}.js")), output.js().as_bytes())?;
        // Both have the same types.
        let types: &str = output.ts().context("it has no types")?;
        disk::write(&folder.join("player.d.ts"), types.as_bytes())?;
    }
    disk::write(&folder.join("source-digest"), digest.as_bytes())?;
    println!("{}", folder.display());
    Ok(())
}
