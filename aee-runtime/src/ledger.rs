//! What the user has tried and bought. It is kept apart from packages and their files, so that
//! nothing done to those resets it.
//!
//! [`Folder::Licences`] has a TOML file for each package with terms, and `today.txt`.

use std::io::{self, ErrorKind};

use aee_formats::versioned;
use aee_sdk::Licence;
use serde::{Deserialize, Serialize};

use crate::package::{Demo, Manifest, Terms};
use crate::storage::{FileName, Folder, Storage};

const FORMAT: u32 = 1;
/// No package has a dot in its name.
const TODAY: &str = "today.txt";

/// A day on the user's calendar, counted from the start of 1970.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i32);

impl Day {
    /// The day of a local time in seconds.
    pub fn of(seconds: i64) -> Self {
        Self(seconds.div_euclid(24 * 3600).clamp(0, i32::MAX.into()) as i32)
    }

    /// The days from this one to `last`, both included.
    fn days_to(self, last: Self) -> u32 {
        (i64::from(last.0) - i64::from(self.0) + 1).clamp(0, u32::MAX.into()) as u32
    }
}

/// How long a purchase lasts.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purchase {
    /// To the end of this day.
    Until(Day),
    /// It never ends.
    ForGood,
}

/// Why a package may not be launched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bar {
    NotBought,
    DemoEnded,
    LicenceEnded,
}

/// One package's file.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Account {
    format: u32,
    /// How often it has been launched as a demo.
    pub uses: u32,
    /// When it first was.
    pub first_day: Option<Day>,
    /// The longest licence that was added.
    pub purchase: Option<Purchase>,
}

impl Default for Account {
    fn default() -> Self {
        Self { format: FORMAT, uses: 0, first_day: None, purchase: None }
    }
}

fn file_name(name: &str) -> io::Result<FileName> {
    FileName::new(&name.to_lowercase()).ok_or(ErrorKind::InvalidFilename.into())
}

impl Account {
    /// That of the package with this name. One that has no file has never been launched.
    ///
    /// # Errors
    /// If its file cannot be read, or is damaged.
    pub fn read(storage: &dyn Storage, package: &str) -> io::Result<Self> {
        match storage.read_all(&Folder::Licences, &file_name(package)?) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            bytes => versioned::parse(&String::from_utf8_lossy(&bytes?), FORMAT).map_err(|error| {
                io::Error::other(format!("{}/{package}: {error}", Folder::Licences.path()))
            }),
        }
    }

    /// # Errors
    /// If the storage has one.
    pub fn write(self, storage: &mut dyn Storage, package: &str) -> io::Result<()> {
        let text: String = toml::to_string(&self).map_err(io::Error::other)?;
        storage.write(&Folder::Licences, &file_name(package)?, text.as_bytes())
    }

    /// The licence of a package that is running.
    pub fn licence(&self, terms: Option<&Terms>, today: Day) -> Licence {
        let Some(terms) = terms else { return Licence::Free };
        match (self.purchase, terms.demo) {
            (Some(Purchase::ForGood), _) => Licence::Purchased { days_left: None },
            (Some(Purchase::Until(last)), _) if today <= last => {
                Licence::Purchased { days_left: Some(today.days_to(last)) }
            }
            (_, Some(Demo { uses, days })) => {
                // A clock that was set back gives no more days than there were.
                let passed: u32 = self.first_day.map_or(0, |first| first.days_to(today).max(1) - 1);
                let [uses_left, days_left] = [(uses, self.uses), (days, passed)]
                    .map(|(limit, spent)| Some(u32::from(limit?.get()).saturating_sub(spent)));
                if days_left == Some(0) {
                    Licence::Expired
                } else {
                    Licence::Demo { uses_left, days_left }
                }
            }
            (_, None) => Licence::Expired,
        }
    }

    /// Whether the package can be launched once more.
    pub fn allows_launch(&self, terms: Option<&Terms>, today: Day) -> bool {
        !matches!(
            self.licence(terms, today),
            Licence::Expired | Licence::Demo { uses_left: Some(0), .. }
        )
    }
}

/// Tells the handset the real date. Its own is that of a seed, or of a state.
///
/// # Errors
/// If the storage has one.
#[doc(hidden)]
pub fn set_today(storage: &mut dyn Storage, day: Day) -> io::Result<()> {
    if known_day(storage) == Some(day) {
        return Ok(());
    }
    storage.write(&Folder::Licences, &file_name(TODAY)?, day.0.to_string().as_bytes())
}

fn known_day(storage: &dyn Storage) -> Option<Day> {
    let bytes: Vec<u8> = storage.read_all(&Folder::Licences, &file_name(TODAY).ok()?).ok()?;
    str::from_utf8(&bytes).ok()?.trim().parse().ok().map(Day)
}

/// The later of the handset's day and the one that it was told.
pub(crate) fn today(storage: &dyn Storage, handsets: Day) -> Day {
    known_day(storage).map_or(handsets, |known| known.max(handsets))
}

/// Counts a launch, unless the terms bar it. A full disk bars nothing.
pub(crate) fn admit(
    storage: &mut dyn Storage,
    manifest: &Manifest,
    handsets: Day,
) -> io::Result<Option<Bar>> {
    let Some(terms) = &manifest.terms else { return Ok(None) };
    let today: Day = today(storage, handsets);
    let mut account = Account::read(storage, &manifest.name)?;
    if !account.allows_launch(Some(terms), today) {
        return Ok(Some(match (account.purchase, terms.demo) {
            (Some(_), _) => Bar::LicenceEnded,
            (None, Some(_)) => Bar::DemoEnded,
            (None, None) => Bar::NotBought,
        }));
    }
    if !account.licence(Some(terms), today).is_unlocked() {
        account.uses = account.uses.saturating_add(1);
        account.first_day.get_or_insert(today);
        account.write(storage, &manifest.name).ok();
    }
    Ok(None)
}
