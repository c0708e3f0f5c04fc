//! The headers, start-up code and run-time support that a BREW module is built with.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::disk::At;

macro_rules! embedded {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../brew/", $name)))),*]
    };
}

/// Each file's name and text.
pub const FILES: &[(&str, &str)] = embedded! {
    "compile.flags" "include/AEE.h" "include/AEEAppGen.h" "include/AEEBitmap.h"
    "include/AEEClassIDs.h" "include/AEEComdef.h" "include/AEEDB.h" "include/AEEDisp.h"
    "include/AEEError.h" "include/AEEEvent.h" "include/AEEFile.h" "include/AEEGraphics.h"
    "include/AEEHeap.h" "include/AEEImage.h" "include/AEEInterface.h" "include/AEELibC.h"
    "include/AEELicense.h" "include/AEEMedia.h" "include/AEEMenu.h" "include/AEEModGen.h"
    "include/AEENet.h" "include/AEEPrelude.h" "include/AEEShell.h" "include/AEESound.h"
    "include/AEESoundPlayer.h"
    "include/AEEStatic.h" "include/AEEStdDef.h" "include/AEEStdLib.h" "include/AEETapi.h"
    "include/AEEText.h" "include/AEEVCodes.h" "include/AEEWeb.h"
    "include/assert.h" "include/ctype.h" "include/math.h"
    "include/new" "include/stdio.h" "include/stdlib.h" "include/string.h" "include/time.h"
    "link.flags" "module.ld" "src/AEEAppGen.c" "src/AEEModGen.c" "src/floats.c" "src/integers.c"
    "src/libc.c" "src/runtime.h" "src/start.S"
};

/// Writes the kit into a folder, and answers with the files' paths.
pub fn write(folder: &Path) -> Result<Vec<PathBuf>> {
    let write_one = |&(name, text): &(&str, &str)| -> Result<PathBuf> {
        let path: PathBuf = folder.iter().chain(Path::new(name)).collect();
        std::fs::create_dir_all(path.parent().unwrap_or(folder)).at(folder)?;
        std::fs::write(&path, text).at(&path)?;
        Ok(path)
    };
    FILES.iter().map(write_one).collect()
}

/// A project's name as it is in its macros, such as the `MY_CLOCK` of `MY_CLOCK_RES_FILE`.
pub fn macro_name(name: &str) -> String {
    let plain: String = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    match plain.to_uppercase().trim_matches('_') {
        "" => "APP".into(),
        plain if plain.starts_with(|first: char| first.is_ascii_digit()) => format!("APP_{plain}"),
        plain => plain.into(),
    }
}
