//! One title, as the Shop lists it.

use aee_formats::text::printable;
use aee_runtime::{Manifest, Picture};
use aee_sdk::{Color, Point, Size};
use aee_shop::answer::{Art, Mark, Row};
use aee_shop::order::Pick;

use crate::depot::Holding;
use crate::key::sha256;
use crate::stock::{Offer, Standing};

/// More than a row of the largest handset shows, in either language.
const MAX_SUMMARY_BYTES: usize = 60;
const MAX_CAUSE_LETTERS: usize = 600;

#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    Offered(&'a Offer, Standing),
    /// It is installed, and its owner does not offer it.
    Held(&'a Holding),
}

/// Text that the handset can draw, of at most so many letters.
pub(super) fn drawable(text: &str, letters: usize) -> String {
    let lines: Vec<String> = text.lines().map(|line| printable(&line.replace('\t', " "))).collect();
    lines.join("\n").chars().take(letters).collect()
}

/// A long one loses its middle, since it ends with the root of the matter.
pub(super) fn cause(error: &anyhow::Error) -> String {
    const HALF: usize = MAX_CAUSE_LETTERS / 2;
    let mut letters: Vec<char> = drawable(&format!("{error:#}"), usize::MAX).chars().collect();
    if letters.len() > MAX_CAUSE_LETTERS {
        letters.splice(HALF..letters.len() - HALF, "...".chars());
    }
    letters.into_iter().collect()
}

pub(super) fn summary(text: &str) -> String {
    let mut line: String =
        drawable(text.trim_start().lines().next().unwrap_or_default(), usize::MAX);
    if line.len() > MAX_SUMMARY_BYTES {
        line.replace_range(line.floor_char_boundary(MAX_SUMMARY_BYTES).., "...");
    }
    line
}

pub(super) fn title_of(manifest: &Manifest, language: &str) -> String {
    printable(manifest.title_in(language))
}

/// A digest, since orders end up in recordings, and a location may be a private path.
fn catalogue_mark(offer: &Offer) -> String {
    let digest =
        offer.catalogue().map(|it| sha256(format!("{} {}", it.key, it.location).as_bytes()));
    digest.map_or_else(String::new, |digest| digest[..16].into())
}

pub(super) fn is_picked(offer: &Offer, pick: &Pick) -> bool {
    matches!(pick, Pick::Offer { catalogue, name }
        if *name == offer.title.manifest.name && *catalogue == catalogue_mark(offer))
}

pub(super) fn price_mark(manifest: &Manifest) -> Mark {
    match &manifest.terms {
        None => Mark::Free,
        Some(terms) if terms.demo.is_some() => Mark::Demo,
        Some(terms) => Mark::Sold(terms.price.as_deref().map(printable)),
    }
}

/// One that is too large keeps every second pixel, or third, and so on.
fn pixels(icon: &Picture) -> Art {
    let Size { width, height } = icon.size();
    let step: usize = (width.max(height).max(1) as usize).div_ceil(Art::SIDE as usize);
    let row = |y: i32| (0..width).step_by(step).map(move |x| Point::new(x, y));
    let colors = (0..height).step_by(step).flat_map(row).filter_map(|point| icon.pixel(point));
    let bytes: Vec<u8> = colors.flat_map(|Color(color)| color.to_le_bytes()).collect();
    Art::Pixels { width: row(0).count() as u8, bytes }
}

impl<'a> Entry<'a> {
    pub(super) fn offered(offer: &'a Offer, holdings: &[Holding]) -> Self {
        Self::Offered(offer, offer.standing(holdings))
    }

    pub(super) fn manifest(self) -> &'a Manifest {
        match self {
            Self::Offered(offer, _) => &offer.title.manifest,
            Self::Held(held) => &held.manifest,
        }
    }

    pub(super) fn standing(self) -> Standing {
        match self {
            Self::Offered(_, standing) => standing,
            Self::Held(_) => Standing::Installed,
        }
    }

    /// Whether this build is, or an older one.
    pub(super) fn is_installed(self) -> bool {
        matches!(self.standing(), Standing::Installed | Standing::Update)
    }

    pub(super) fn is(self, pick: &Pick) -> bool {
        match (self, pick) {
            // Its catalogue may have come since it was picked.
            (_, Pick::Held(name)) => self.is_installed() && self.manifest().name == *name,
            (Self::Offered(offer, _), _) => is_picked(offer, pick),
            (Self::Held(_), _) => false,
        }
    }

    fn pick(self) -> Pick {
        let name: String = self.manifest().name.clone();
        match self {
            Self::Offered(offer, _) => Pick::Offer { catalogue: catalogue_mark(offer), name },
            Self::Held(_) => Pick::Held(name),
        }
    }

    fn icon(self) -> Art {
        let icon: Option<Art> = match self {
            Self::Offered(offer, _) => offer.title.icon().as_ref().map(pixels),
            Self::Held(held) => held.manifest.applets.first().map(|it| Art::OfApplet(it.class.0)),
        };
        icon.unwrap_or(Art::Missing)
    }

    pub(super) fn row(self, language: &str, is_indented: bool) -> Row {
        let manifest: &Manifest = self.manifest();
        Row {
            pick: self.pick(),
            title: title_of(manifest, language),
            summary: summary(manifest.description_in(language)),
            mark: match self.standing() {
                Standing::New => price_mark(manifest),
                Standing::Installed => Mark::Installed,
                Standing::Update => Mark::Update,
                Standing::Taken => Mark::Taken,
            },
            icon: self.icon(),
            is_indented,
        }
    }
}
