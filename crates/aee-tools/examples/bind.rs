//! Rebuilds the web player in `assets/web`. `cargo refresh` runs this when that is stale.

use std::num::NonZero;
use std::path::PathBuf;

use aee_tools::project::Project;
use aee_tools::{disk, source_tree};
use anyhow::{Context, Result};
use wasm_bindgen_cli_support::{Bindgen, Output};
use zopfli::{Format, Options};

/// More take longer, and save little.
const ROUNDS: NonZero<u64> = NonZero::new(3).unwrap();

fn main() -> Result<()> {
    let project: Project = source_tree::web_player()?;
    let digest: String = project.source_digest()?;
    let mut output: Output = Bindgen::new()
        .input_path(project.build_for_browsers()?)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let mut module: Vec<u8> = Vec::new();
    let options = Options { iteration_count: ROUNDS, ..Options::default() };
    zopfli::compress(options, Format::Gzip, &output.wasm_mut().emit_wasm()[..], &mut module)?;

    let folder: PathBuf = source_tree::root().join("assets/web");
    disk::write(&folder.join("player.wasm.gz"), &module)?;
    disk::write(&folder.join("player.js"), output.js().as_bytes())?;
    disk::write(&folder.join("player.d.ts"), output.ts().context("it has no types")?.as_bytes())?;
    disk::write(&folder.join("source-digest"), digest.as_bytes())?;
    println!("{}", folder.display());
    Ok(())
}
