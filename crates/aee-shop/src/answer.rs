//! What the Shop is told.

use serde::{Deserialize, Serialize};

use crate::order::{Deal, Pick};
use crate::wire;

/// The answer to one order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    /// How many catalogues have neither been read nor failed.
    pub awaited: u32,
    /// What was asked for.
    pub reply: Reply,
}

impl Answer {
    /// Its stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        wire::write(self)
    }

    /// Reads one, unless it is damaged or of another version.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        wire::read(bytes)
    }
}

/// Any request may meet with [`Self::Trouble`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reply {
    /// To `Open` and `Page`.
    Page(Page),
    /// To `News`.
    News,
    /// To `Details`.
    Details(Box<Details>),
    /// To `Install` and `Progress`, until they are done.
    Receiving(Amount),
    /// To those, and to `Remove`.
    Done,
    /// Why not.
    Trouble(Trouble),
}

/// How far a download has got, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount {
    /// So many have come.
    pub received: u32,
    /// Of so many.
    pub total: u32,
}

/// Why a request was not met.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trouble {
    /// There was no answer, or none that made sense.
    Closed,
    /// No catalogue that has been read offers the title.
    Gone,
    /// It is no longer what the user was shown.
    Changed,
    /// The download that was asked after is not under way.
    Interrupted,
    /// A catalogue could not be read or trusted, for this cause.
    Catalogue(String),
    /// Anything else, and its cause.
    Failed(String),
}

/// As much of a list as the screen shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    /// The list's length.
    pub total: u32,
    /// The place in the list of the first row.
    pub first: u32,
    /// That of the chosen row.
    pub chosen: u32,
    /// How many updates there are, on any page.
    pub updates: u32,
    /// From the top.
    pub rows: Vec<Row>,
}

/// A title in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// What to call it in an order.
    pub pick: Pick,
    /// What the user knows it by.
    pub title: String,
    /// The start of its description.
    pub summary: String,
    /// How it stands.
    pub mark: Mark,
    /// Its picture.
    pub icon: Art,
    /// Whether it is an add-on that is listed under its applet.
    pub is_indented: bool,
}

/// The one thing that a list says about a title.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// It costs nothing.
    Free,
    /// It can be tried, and then bought.
    Demo,
    /// It must be bought, at this price if the author names one.
    Sold(Option<String>),
    /// This very build is installed.
    Installed,
    /// Another is.
    Update,
    /// Another owner's package has its name.
    Taken,
    /// The row stands for a catalogue that could not be read.
    Failure,
}

/// Where an icon comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Art {
    /// There is none.
    Missing,
    /// The installed applet of this class may have one.
    OfApplet(u32),
    /// It is given, at most [`Self::SIDE`] each way.
    Pixels {
        /// In pixels.
        width: u8,
        /// Row by row, each as RGB565 with its low byte first. Magenta is transparent.
        #[serde(with = "wire::in_bulk")]
        bytes: Vec<u8>,
    },
}

impl Art {
    /// The room that an icon has.
    pub const SIDE: i32 = 32;
}

/// All about one title.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    /// As it is listed.
    pub row: Row,
    /// Empty if it names none.
    pub author: String,
    /// Likewise.
    pub description: String,
    /// The author's.
    pub version: String,
    /// That of the build that an update would replace.
    pub old_version: Option<String>,
    /// In bytes, if it is known.
    pub size: Option<u32>,
    /// Who offers it, or did.
    pub source: Source,
    /// How it is sold, unless it is free.
    pub terms: Option<Terms>,
    /// The title of the applet that it is an add-on for.
    pub add_on_for: Option<String>,
    /// What else would be installed, by title.
    pub companions: Vec<(String, Mark)>,
    /// The titles of the installed packages that need it.
    pub dependants: Vec<String>,
    /// What it and its companions may do, as manifests name that.
    pub privileges: Vec<String>,
    /// Those of them that the user has not allowed already.
    pub new_privileges: Vec<String>,
    /// Why it cannot be installed or updated.
    pub obstacle: Option<String>,
    /// With this, it can be.
    pub install: Option<Deal>,
    /// With this, it is installed, and can be removed.
    pub removal: Option<Deal>,
    /// The class and the arguments that open it, once it is installed.
    pub start: Option<(u32, Vec<String>)>,
}

/// Where a title comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// The built-in catalogue.
    BuiltIn,
    /// The catalogue of this name.
    Catalogue(String),
    /// A catalogue that does not offer it now.
    Unlisted,
    /// The user's own file.
    File,
}

/// How a title is sold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// The address at which it is bought.
    pub buy: String,
    /// In the author's words.
    pub price: Option<String>,
    /// How far it can be tried, if at all.
    pub demo: Option<Demo>,
}

/// With neither limit, the applet decides what to hold back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demo {
    /// Launches.
    pub uses: Option<u16>,
    /// Days from the first.
    pub days: Option<u16>,
}
