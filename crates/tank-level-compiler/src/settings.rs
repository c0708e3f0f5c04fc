//! What the map says of the level as a whole.

use tank_level_format::limits::{LARGEST_SIDE, LONGEST_BRIEFING, LONGEST_NAME, SMALLEST_SIDE};
use tank_level_format::{Objective, Point, Text, Theme};

use crate::properties::Properties;
use crate::remarks::{Remarks, Subject};
use crate::tiled::Map;

#[derive(Default)]
pub(crate) struct Settings {
    /// Nothing if the handset cannot hold it.
    pub size: Option<Point>,
    pub name: Text,
    pub briefing: Text,
    pub theme: Theme,
    pub objective: Option<Objective>,
}

impl Settings {
    pub fn of(map: &Map, remarks: &mut Remarks) -> Self {
        let subject: Subject = Subject::map();
        let size: Option<Point> = remarks.unless_refused(&subject, size_of(map));
        let mut properties = Properties::new(&map.properties, &subject, remarks);
        let mut text = |name: &str, longest: usize, default: &str| -> Text {
            let english: String = properties.text(name, longest).unwrap_or_else(|| default.into());
            let chinese: Option<String> = properties.text(&format!("{name}_zh"), longest);
            Text { chinese: chinese.unwrap_or_else(|| english.clone()), english }
        };
        let settings = Self {
            size,
            name: text("name", LONGEST_NAME, "Untitled"),
            briefing: text("briefing", LONGEST_BRIEFING, ""),
            theme: properties.choice("theme").unwrap_or_default(),
            objective: properties.choice("objective"),
        };
        properties.finish();
        settings
    }
}

fn size_of(map: &Map) -> Result<Point, String> {
    let Some([width, height]) = map.size else {
        return Err(format!(
            "it is infinite, and so too big for the handset; untick Infinite in Map Properties, \
             and keep within {LARGEST_SIDE}x{LARGEST_SIDE} pixels"
        ));
    };
    if width.max(height) > LARGEST_SIDE as u64 {
        Err(format!(
            "too big for the handset: {width}x{height} pixels, \
             and at most {LARGEST_SIDE}x{LARGEST_SIDE} fit"
        ))
    } else if width.min(height) < SMALLEST_SIDE as u64 {
        Err(format!(
            "too small: {width}x{height} pixels, and each side needs at least {SMALLEST_SIDE}"
        ))
    } else {
        Ok(Point::new(width as i16, height as i16))
    }
}
