//! Moving AI's `.map` files.

use anyhow::{Context, Result, bail, ensure};

use crate::text_file::numbered_lines;

/// The most cells in a map, or in the grid made of any scene.
pub const CELL_LIMIT: u64 = 4096 * 4096;

pub struct Map {
    pub width: u32,
    pub height: u32,
    /// Row by row.
    pub solid: Vec<bool>,
}

impl Map {
    pub fn is_solid(&self, x: u32, y: u32) -> bool {
        self.solid[(y * self.width + x) as usize]
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut lines = numbered_lines(text);
        let (width, height): (u32, u32) = parse_header(&mut lines)?;
        let mut solid: Vec<bool> = Vec::new();
        for row in 0..height {
            let (number, line): (usize, &str) = lines
                .next()
                .with_context(|| format!("the file ends after {row} of its {height} rows"))?;
            let cells: &str = line.trim_end();
            let count: usize = cells.chars().count();
            ensure!(count == width as usize, "line {number}: {count} cells in a map {width} wide");
            solid.extend(cells.chars().map(|cell: char| !matches!(cell, '.' | 'G' | 'S')));
        }
        if let Some((number, _)) = lines.next() {
            bail!("line {number}: more rows than the height of {height}");
        }
        Ok(Self { width, height, solid })
    }
}

fn parse_header<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<(u32, u32)> {
    let mut width: Option<u32> = None;
    let mut height: Option<u32> = None;
    for (number, line) in lines {
        let mut words = line.split_whitespace();
        let key: String = words.next().unwrap_or_default().to_lowercase();
        let size: Option<u32> =
            words.next().and_then(|word: &str| word.parse().ok()).filter(|size: &u32| *size > 0);
        let bad_size =
            || -> String { format!("line {number}: the {key} must be a whole number from 1 up") };
        match key.as_str() {
            "type" => {}
            "width" => width = Some(size.with_context(bad_size)?),
            "height" => height = Some(size.with_context(bad_size)?),
            "map" => {
                let (width, height): (u32, u32) = width.zip(height).with_context(|| {
                    format!("line {number}: `width` and `height` must come before `map`")
                })?;
                ensure!(
                    u64::from(width) * u64::from(height) <= CELL_LIMIT,
                    "line {number}: {width} by {height} is past the limit of {CELL_LIMIT} cells"
                );
                return Ok((width, height));
            }
            _ => bail!(
                "line {number}: expected a JSON object, or a map's `type`, \
                 `height`, `width` or `map`"
            ),
        }
    }
    bail!("the file ends before a JSON object or a `map` line")
}
