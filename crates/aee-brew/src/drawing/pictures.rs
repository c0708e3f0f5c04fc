//! BMP and PNG files, as bitmaps of the screen's kind.

use aee_brew_files::bmp;
use aee_brew_files::{Decoded, Texel};
use aee_sdk::{Color, Size};

use crate::fault::{Answer, Outcome};
use crate::machine::{Args, Machine};

const DECODING_CYCLES_A_PIXEL: u64 = 4;

impl Machine<'_> {
    pub(crate) fn decode(&mut self, file: &[u8]) -> Outcome<Option<Decoded>> {
        let max_pixels = u64::from(self.state.heap.room(self.memory_limit).1 / 2);
        let decoded: Result<Decoded, String> = match file {
            [b'B', b'M', ..] => bmp::decode(file, max_pixels),
            [0x89, b'P', b'N', b'G', ..] => self.rasteriser.png(file, max_pixels),
            _ => Err("it is neither a BMP nor a PNG file".into()),
        };
        // A file may fail at its very end, after all the work.
        let pixels: u64 = decoded
            .as_ref()
            .map_or(max_pixels.min(100 * file.len() as u64), |it| it.pixels.len() as u64);
        self.charge(DECODING_CYCLES_A_PIXEL * pixels)?;
        if let Err(cause) = &decoded {
            self.warn(&format!("cannot read a picture: {cause}"))?;
        }
        Ok(decoded.ok())
    }

    /// A bitmap of a picture, or null. A pixel with less than `least_opacity` becomes transparent.
    pub(crate) fn bitmap_of(&mut self, picture: &Decoded, least_opacity: u8) -> Answer {
        let bitmap: u32 = self.create_bitmap(picture.size, 16, 0, 0)?;
        if bitmap != 0 {
            let dib = self.dib(bitmap)?;
            let color = |texel: &Texel| -> u16 {
                if texel.opacity < least_opacity { Color::TRANSPARENT.0 } else { texel.color.0 }
            };
            for (y, row) in (0..).zip(picture.pixels.chunks(picture.size.width.max(1) as usize)) {
                self.give_halves(dib.row(y), &row.iter().map(color).collect::<Vec<u16>>())?;
            }
        }
        Ok(bitmap)
    }

    /// Fills in an AEEImageInfo.
    pub(crate) fn give_image_info(&mut self, to: u32, size: Size, frame_width: i32) -> Outcome<()> {
        let is_animated = u16::from(frame_width < size.width);
        self.give_halves(
            to,
            &[size.width as u16, size.height as u16, 0, is_animated, frame_width as u16],
        )
    }
}

/// CONVERTBMP. The file's own header gives its length.
pub(crate) fn setup_native_image(
    vm: &mut Machine<'_>,
    [_, file, info, is_allocated, ..]: Args,
) -> Answer {
    let rest: &[u8] = vm.memory.rest(file)?;
    // Some tools left the length out, or the padding of the last row.
    let stated: usize =
        bmp::stated_length(rest).filter(|length| *length > 0).unwrap_or(1 << 20) as usize;
    let file: Vec<u8> = vm.read(file, rest.len().min(stated.saturating_add(4)) as u32)?;
    let Some(picture) = vm.decode(&file)? else { return vm.give(is_allocated, &[0]).map(|()| 0) };
    let bitmap: u32 = vm.bitmap_of(&picture, 128)?;
    vm.give_image_info(info, picture.size, picture.size.width)?;
    vm.give(is_allocated, &[u8::from(bitmap != 0)]).map(|()| bitmap)
}
