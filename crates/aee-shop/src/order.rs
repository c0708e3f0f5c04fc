//! What the Shop asks. An order names all that it is about, since the counter that hears it may
//! not have heard those before, or may have heard later ones that a rewind has undone.

use serde::{Deserialize, Serialize};

use crate::wire;

/// One question or command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// The user's, for titles and descriptions.
    pub language: String,
    /// What is wanted.
    pub request: Request,
}

impl Order {
    /// Its stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        wire::write(self)
    }

    /// Reads one, unless it is damaged or of another version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        wire::read(bytes)
    }
}

/// Each but [`Self::Progress`] also cancels any download.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// Begin to read the catalogues afresh, and give a page of what is known meanwhile.
    Open(Query),
    /// Give a page.
    Page(Query),
    /// Only say how many catalogues are awaited.
    News,
    /// Say all about one row.
    Details(Pick),
    /// Begin to install or update.
    Install(Deal),
    /// Go on with that, and say how far it has got.
    Progress(Deal),
    /// Uninstall, and keep the saves.
    Remove(Deal),
}

/// Which page of which list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    /// The list.
    pub shelf: Shelf,
    /// Only titles with a word that starts with the letters of these keys are listed.
    pub digits: String,
    /// How many rows a page has, up to [`Self::MAX_ROWS`].
    pub rows: u8,
    /// The place in the list to be chosen, or the last if it is shorter.
    pub place: u32,
    /// The row to be chosen instead, wherever it now is.
    pub keep: Option<Pick>,
}

impl Query {
    /// The most that a page has.
    pub const MAX_ROWS: u8 = 12;
}

/// A part of what is on offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shelf {
    /// Every offer, and every installed package.
    #[default]
    All,
    /// The installed packages.
    Installed,
    /// Those of them that have an update.
    Updates,
}

/// Names a row, wherever it is in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// What a catalogue offers.
    Offer {
        /// The counter's mark for that catalogue.
        catalogue: String,
        /// The package's name.
        name: String,
    },
    /// The installed package of this name.
    Held(String),
    /// A catalogue that could not be read, by its place among those.
    Failure(u32),
}

/// Something that the user was shown, and can agree to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// The title.
    pub pick: Pick,
    /// A digest of all that would be installed or removed. If that has changed, nothing is done.
    pub seal: String,
}
