//! Resources that build scripts make.

use std::collections::BTreeMap;
use std::path::PathBuf;

use aee_formats::text::printable;
use aee_runtime::Resources;
use anyhow::{Result, bail};
use cargo_metadata::BuildScript;

use super::files;

/// Under a script's `OUT_DIR`.
const FOLDER: &str = "aee-resources";

/// Adds what the scripts wrote to a project's own resources.
pub(super) fn add_resources(resources: &mut Resources, scripts: &[BuildScript]) -> Result<()> {
    let mut makers: BTreeMap<String, &BuildScript> = BTreeMap::new();
    for script in scripts {
        let folder: PathBuf = script.out_dir.join(FOLDER).into();
        if !folder.exists() {
            continue;
        }
        for (name, bytes) in files::read_folder(&folder)? {
            let maker: Option<&BuildScript> = makers.insert(name.clone(), script);
            // A crate that another build script uses is built for both machines.
            let is_repeat: bool = maker.is_some_and(|maker| maker.package_id == script.package_id);
            if resources.get(&name).is_some_and(|earlier| !is_repeat || *earlier != bytes) {
                bail!(
                    "the resource {} comes from both {} and {}",
                    printable(&name),
                    maker.map_or("the resources folder".into(), describe),
                    describe(script)
                );
            }
            resources.insert(name, bytes);
        }
    }
    Ok(())
}

fn describe(script: &BuildScript) -> String {
    format!("the build script of {}", printable(&script.package_id.repr))
}
