//! Pictures as PNG files.

use std::io::Cursor;

use aee_sdk::{Color, Size};
use png::{ColorType, Transformations};

use super::bitmap::{Bitmap, Pixels};
use super::blending::{OPAQUE, Texel};
use super::picture::Picture;

/// Why a PNG could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ImageError(String);

fn image_error(cause: impl ToString) -> ImageError {
    ImageError(cause.to_string())
}

type PngReader<'bytes> = png::Reader<Cursor<&'bytes [u8]>>;

fn read_header(png: &[u8]) -> Result<(PngReader<'_>, Size), ImageError> {
    read_header_for(png, Transformations::normalize_to_color8())
}

fn read_header_for(png: &[u8], form: Transformations) -> Result<(PngReader<'_>, Size), ImageError> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(form);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let reader: PngReader<'_> = decoder.read_info().map_err(image_error)?;
    let (width, height): (u32, u32) = reader.info().size();
    let limit = Picture::MAX_SIDE as u32;
    if width > limit || height > limit {
        return Err(image_error(format!(
            "it is {width}x{height}, and the limit is {limit} a side"
        )));
    }
    Ok((reader, Size::new(width as i32, height as i32)))
}

fn read_samples(reader: &mut PngReader<'_>) -> Result<Vec<u8>, ImageError> {
    let mut samples: Vec<u8> = vec![0; reader.output_buffer_size().unwrap_or_default()];
    reader.next_frame(&mut samples).map_err(image_error)?;
    Ok(samples)
}

fn texel(samples: &[u8]) -> Texel {
    let (color, opacity): (Color, Option<&u8>) = match *samples {
        [red, green, blue, ..] => (Color::rgb(red, green, blue), samples.get(3)),
        _ => (Color::rgb(samples[0], samples[0], samples[0]), samples.get(1)),
    };
    Texel { color, opacity: opacity.copied().unwrap_or(OPAQUE) }
}

/// Row by row, unless there are more than `max_pixels`.
pub(super) fn texels(png: &[u8], max_pixels: u64) -> Result<(Size, Vec<Texel>), ImageError> {
    let (mut reader, size): (PngReader<'_>, Size) = read_header(png)?;
    if (size.width * size.height) as u64 > max_pixels {
        return Err(image_error(format!("at {}x{}, it is too large", size.width, size.height)));
    }
    let samples: Vec<u8> = read_samples(&mut reader)?;
    Ok((size, samples.chunks_exact(reader.output_color_type().0.samples()).map(texel).collect()))
}

/// A PNG that is to keep its own form. Its cost is known before its pixels are decoded.
pub(crate) struct ImageHeader<'bytes> {
    reader: PngReader<'bytes>,
    pub size: Size,
    /// Empty unless it is indexed.
    palette: Vec<Texel>,
}

impl<'bytes> ImageHeader<'bytes> {
    pub(crate) fn read(png: &'bytes [u8]) -> Result<Self, ImageError> {
        let (reader, size): (PngReader<'_>, Size) = read_header(png)?;
        let info: &png::Info<'_> = reader.info();
        if info.color_type != ColorType::Indexed {
            return Ok(Self { reader, size, palette: Vec::new() });
        }
        let opacities = info.trns.iter().flat_map(|opacities| opacities.iter());
        let colors = info.palette.as_deref().unwrap_or_default().as_chunks().0.iter();
        let palette: Vec<Texel> = (colors.zip(opacities.chain(std::iter::repeat(&OPAQUE))))
            .map(|(&[red, green, blue], &opacity)| texel(&[red, green, blue, opacity]))
            .collect();
        if palette.is_empty() {
            return Err(image_error("it is indexed, and has no palette"));
        }
        Ok(Self { reader: read_header_for(png, Transformations::IDENTITY)?.0, size, palette })
    }

    fn has_opacities(&self) -> bool {
        matches!(self.reader.output_color_type().0, ColorType::Rgba | ColorType::GrayscaleAlpha)
    }

    /// What [`Bitmap::memory_bytes`] will be.
    pub(crate) fn memory_bytes(&self) -> u64 {
        match self.palette.len() {
            0 => {
                (2 + u64::from(self.has_opacities()))
                    * self.size.width as u64
                    * self.size.height as u64
            }
            colors => (self.reader.output_buffer_size().unwrap_or_default() + 3 * colors) as u64,
        }
    }

    pub(crate) fn decode(mut self) -> Result<Bitmap, ImageError> {
        let samples: Vec<u8> = read_samples(&mut self.reader)?;
        let (kind, depth): (ColorType, png::BitDepth) = self.reader.output_color_type();
        let texels = samples.chunks_exact(kind.samples()).map(texel);
        let pixels: Pixels = if kind == ColorType::Indexed {
            Pixels::Indexed { rows: samples, bits: depth as usize, palette: self.palette }
        } else {
            let opacities =
                texels.clone().filter(|_| self.has_opacities()).map(|texel| texel.opacity);
            Pixels::Direct {
                colors: texels.map(|texel| texel.color.0).collect(),
                opacities: opacities.collect(),
            }
        };
        Ok(Bitmap::new(self.size, pixels))
    }
}

impl Picture {
    /// A PNG's size, without decoding its pixels.
    pub(crate) fn png_size(png: &[u8]) -> Result<Size, ImageError> {
        Ok(read_header(png)?.1)
    }

    /// Decodes a PNG. Pixels less than half opaque become [`Color::TRANSPARENT`].
    ///
    /// # Errors
    /// If it is not a PNG, or has a side above 2,048 pixels.
    pub fn from_png(png: &[u8]) -> Result<Self, ImageError> {
        let (size, texels): (Size, Vec<Texel>) = texels(png, u64::MAX)?;
        let keyed = texels
            .iter()
            .map(|texel| if texel.opacity < 128 { Color::TRANSPARENT } else { texel.color });
        Ok(Self { size, pixels: keyed.map(|color| color.0).collect() })
    }

    /// Encodes it as a PNG of the same size.
    ///
    /// # Errors
    /// If it has no pixels.
    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        let mut png: Vec<u8> = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut png, self.size.width as u32, self.size.height as u32);
        encoder.set_color(ColorType::Rgb);
        let samples: Vec<u8> = self.pixels().flat_map(Color::to_rgb).collect();
        let mut writer: png::Writer<&mut Vec<u8>> = encoder.write_header().map_err(image_error)?;
        writer.write_image_data(&samples).and_then(|()| writer.finish()).map_err(image_error)?;
        Ok(png)
    }
}
