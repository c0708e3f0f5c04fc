//! Cuts sprites out of the game's own sheets, so that a project shows what the game does.

use std::io::Cursor;

use aee_runtime::Package;
use anyhow::{Context, Result, ensure};
use png::{ColorType, Decoder, Encoder, OutputInfo, Transformations};

/// The art in which a pixel is a pixel of the map.
const FOLDER: &str = "small";

type Pixel = [u8; 4];

/// A square of a sheet.
pub struct Cell {
    sheet: String,
    column: usize,
    /// Each row of the sheet is drawn over the one before.
    rows: usize,
}

impl Cell {
    pub fn in_row(sheet: &str, column: usize) -> Self {
        Self { sheet: sheet.into(), column, rows: 1 }
    }

    /// A hull under its turret, facing up.
    pub fn tank(sheet: &str) -> Self {
        Self { sheet: sheet.into(), column: 0, rows: 2 }
    }
}

pub struct Sprite {
    pub side: usize,
    pub png: Vec<u8>,
}

pub fn cut(game: &Package, cell: &Cell) -> Result<Sprite> {
    let name: String = format!("{FOLDER}/{}.png", cell.sheet);
    let sheet: &[u8] = game.resources().get(&name).with_context(|| {
        format!("the game's package has no {name}; `cargo refresh` rebuilds the package")
    })?;
    cut_from(sheet, cell).with_context(|| format!("the game's {name}"))
}

fn cut_from(sheet: &[u8], &Cell { column, rows, .. }: &Cell) -> Result<Sprite> {
    let mut decoder = Decoder::new(Cursor::new(sheet));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let mut reader: png::Reader<Cursor<&[u8]>> = decoder.read_info()?;
    let mut samples: Vec<u8> = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let OutputInfo { width, height, color_type, .. } = reader.next_frame(&mut samples)?;
    let (width, side): (usize, usize) = (width as usize, height as usize / rows);
    ensure!(color_type == ColorType::Rgba, "it is not in colour");
    ensure!((column + 1) * side <= width, "it has no column {column}");

    let pixels: &[Pixel] = samples.as_chunks().0;
    let topmost = |index: usize| -> Pixel {
        let (x, y): (usize, usize) = (column * side + index % side, index / side);
        let layers = (0..rows).map(|row: usize| pixels[(row * side + y) * width + x]);
        layers.max_by_key(|[.., opacity]: &Pixel| *opacity).unwrap_or_default()
    };
    let mut png: Vec<u8> = Vec::new();
    let mut encoder = Encoder::new(&mut png, side as u32, side as u32);
    encoder.set_color(ColorType::Rgba);
    let mut writer: png::Writer<&mut Vec<u8>> = encoder.write_header()?;
    writer.write_image_data(&(0..side * side).flat_map(topmost).collect::<Vec<u8>>())?;
    writer.finish()?;
    Ok(Sprite { side, png })
}
