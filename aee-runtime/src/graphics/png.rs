//! Pictures as PNG files.

use std::io::Cursor;

use aee_sdk::{Color, Size};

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
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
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
        let (mut reader, size): (PngReader<'_>, Size) = read_header(png)?;
        let mut samples: Vec<u8> = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let channels: usize =
            reader.next_frame(&mut samples).map_err(image_error)?.color_type.samples();
        let to_color = |pixel: &[u8]| -> Color {
            match *pixel {
                [grey] | [grey, 128..=255] => Color::rgb(grey, grey, grey),
                [red, green, blue] | [red, green, blue, 128..=255] => Color::rgb(red, green, blue),
                _ => Color::TRANSPARENT,
            }
        };
        Ok(Self {
            size,
            pixels: samples.chunks_exact(channels).map(|pixel| to_color(pixel).0).collect(),
        })
    }

    /// Encodes it as a PNG of the same size.
    ///
    /// # Errors
    /// If it has no pixels.
    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        let mut png: Vec<u8> = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut png, self.size.width as u32, self.size.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let samples: Vec<u8> = self.pixels().flat_map(Color::to_rgb).collect();
        let mut writer: png::Writer<&mut Vec<u8>> = encoder.write_header().map_err(image_error)?;
        writer.write_image_data(&samples).and_then(|()| writer.finish()).map_err(image_error)?;
        Ok(png)
    }
}
