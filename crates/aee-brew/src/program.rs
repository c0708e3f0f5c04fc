//! A `.mod` file, and the names of the files that came with it.

use std::collections::BTreeMap;

const MAX_IMAGE_BYTES: usize = 8 << 20;

/// What every running copy of a module shares.
pub struct Program {
    image: Vec<u8>,
    /// Each resource's own name, by its name in lower case.
    pub(crate) files: BTreeMap<String, String>,
}

impl Program {
    /// `resources` are the names of its package's resources: the files of the module's own folder,
    /// with `/` after a subfolder.
    ///
    /// # Errors
    /// If the image is some other kind of file, or past the limit.
    pub fn new<'a>(
        image: Vec<u8>,
        resources: impl Iterator<Item = &'a String>,
    ) -> Result<Self, String> {
        check(&image)?;
        Ok(Self {
            image,
            files: resources.map(|name| (name.to_lowercase(), name.clone())).collect(),
        })
    }

    /// The `.mod` file.
    pub fn image(&self) -> &[u8] {
        &self.image
    }
}

fn check(image: &[u8]) -> Result<(), String> {
    let cause: String = match image {
        [b'M', b'Z', ..] => "it is a Windows DLL, built for BREW's Simulator; AEE runs the ARM \
                             .mod that was built for phones"
            .into(),
        [0x7F, b'E', b'L', b'F', ..] => {
            "it is an ELF file, which has yet to be converted to a .mod".into()
        }
        _ if image.len() > MAX_IMAGE_BYTES => {
            format!("it has {} bytes, and the limit is {MAX_IMAGE_BYTES}", image.len())
        }
        // Both forms start with an ARM instruction that has no condition.
        [_, _, _, 0xE0..=0xEF, ..] => return Ok(()),
        _ => "it does not start with ARM code, as a BREW module does".into(),
    };
    Err(cause)
}
