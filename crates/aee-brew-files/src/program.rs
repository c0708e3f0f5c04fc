//! A `.mod` file, and the names of the files that came with it.

use std::collections::BTreeMap;

const MAX_IMAGE_BYTES: usize = 8 << 20;

/// What every running copy of a module shares.
pub struct Program {
    image: Vec<u8>,
    /// Each resource's own name, by its name in lower case.
    pub files: BTreeMap<String, String>,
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

    /// Whether it was flattened from an ELF file, and so has globals and relocates itself.
    pub fn is_converted(&self) -> bool {
        self.image.get(8..12) == Some(b"BREW")
    }

    /// The bytes of memory that it takes: the image, then its zeroed globals.
    pub fn extent(&self) -> u64 {
        const ZEROED_SIZE: usize = 0x24;
        let stated = self.image.get(ZEROED_SIZE..).and_then(<[u8]>::first_chunk);
        let zeroed: u32 =
            stated.filter(|_| self.is_converted()).map_or(0, |word| u32::from_le_bytes(*word));
        self.image.len() as u64 + u64::from(zeroed)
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
