//! The terms on which a package is sold.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

/// A manifest's `[terms]`. A package without them is free.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Terms {
    /// The web address at which the author sells licences.
    pub buy: String,
    /// What one costs, in the author's words, such as `$3`.
    pub price: Option<String>,
    /// The public key that signs them. Without it, that is the key of the package's catalogue.
    pub key: Option<String>,
    /// Without one, the package does not start until it is bought.
    pub demo: Option<Demo>,
}

/// How far a package can be tried. With neither limit, its applet decides what to hold back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Demo {
    /// How many times it can be launched.
    pub uses: Option<NonZeroU16>,
    /// For how many days, the first being that of its first launch.
    pub days: Option<NonZeroU16>,
}

impl Terms {
    /// As much as the smallest screen can show.
    const MAX_LINK_BYTES: usize = 100;

    /// Terms with no demo, and no price named.
    pub fn new(buy: &str) -> Self {
        Self { buy: buy.into(), price: None, key: None, demo: None }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let Self { buy, .. } = self;
        let limit: usize = Self::MAX_LINK_BYTES;
        let is_link: bool = ["https://", "http://"].iter().any(|scheme| buy.starts_with(scheme))
            && buy.len() <= limit
            && !buy.contains(|letter: char| letter.is_control() || letter.is_whitespace());
        is_link.then_some(()).ok_or_else(|| {
            format!("`buy` is `{buy:.80}`, and must be an https:// or http:// address of at most {limit} bytes")
        })
    }
}
