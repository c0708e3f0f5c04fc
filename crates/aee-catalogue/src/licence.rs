//! A licence file, which an author signs for a buyer.

use std::cmp::max;

use aee_formats::text::printable;
use aee_runtime::{Account, Day, Manifest, Purchase, Storage};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use time::{Date, Month};

use crate::key::{PublicKey, SecretKey};
use crate::signed::{self, Signed};

const JULIAN_DAY_OF_1970: i32 = 2_440_588;
const MAX_BUYER_BYTES: usize = 200;

/// Reads a date such as `2027-01-31`.
pub fn parse_day(text: &str) -> Result<Day> {
    let date = || -> Option<Date> {
        let [year, month, day] = text.trim().split('-').collect::<Vec<&str>>().try_into().ok()?;
        let month = Month::try_from(month.parse::<u8>().ok()?).ok()?;
        Date::from_calendar_date(year.parse().ok()?, month, day.parse().ok()?).ok()
    };
    let day: Option<Day> = date().map(|date| Day(date.to_julian_day() - JULIAN_DAY_OF_1970));
    (day.filter(|day| day.0 >= 0))
        .with_context(|| format!("`{:.40}` is not a date, such as 2027-01-31", printable(text)))
}

/// Writes a date as [`parse_day`] reads it.
pub fn format_day(day: Day) -> String {
    let date = Date::from_julian_day(day.0.saturating_add(JULIAN_DAY_OF_1970)).unwrap_or(Date::MAX);
    format!("{}-{:02}-{:02}", date.year(), u8::from(date.month()), date.day())
}

/// An `.aeelicence` file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LicenceFile {
    format: u32,
    /// The author's.
    pub key: PublicKey,
    /// The name of the package that was bought.
    pub package: String,
    /// Who bought it, in the author's words.
    pub buyer: String,
    /// Its last day. Without one, it is for good.
    until: Option<String>,
}

impl Signed for LicenceFile {
    const KIND: &str = "a licence";
    const FORMAT: u32 = 1;
    const MAX_BYTES: usize = 4096;

    fn signer(&self) -> PublicKey {
        self.key
    }
}

impl LicenceFile {
    /// The most that one may take.
    pub const MAX_BYTES: usize = <Self as Signed>::MAX_BYTES;
    /// What its name ends in.
    pub const EXTENSION: &str = "aeelicence";

    /// The text of a new one.
    pub fn issue(
        key: &SecretKey,
        package: &str,
        buyer: &str,
        until: Option<Day>,
    ) -> Result<String> {
        let licence = Self {
            format: Self::FORMAT,
            key: key.public(),
            package: package.into(),
            buyer: buyer.into(),
            until: until.map(format_day),
        };
        licence.check()?;
        signed::write(&licence, key)
    }

    /// Reads one, and checks that its own key signed it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let licence: Self = signed::read(bytes)?;
        licence.check()?;
        Ok(licence)
    }

    fn check(&self) -> Result<()> {
        let name: &str = &self.package;
        ensure!(Manifest::is_valid_name(name), "`{:.80}` is not a package's name", printable(name));
        ensure!(
            self.buyer.len() <= MAX_BUYER_BYTES && !self.buyer.contains(char::is_control),
            "the buyer is one line of at most {MAX_BUYER_BYTES} bytes"
        );
        self.purchase().map(drop)
    }

    /// How long it lasts.
    pub fn purchase(&self) -> Result<Purchase> {
        self.until
            .as_deref()
            .map_or(Ok(Purchase::ForGood), |until| parse_day(until).map(Purchase::Until))
    }

    /// Enters it in the handset's record for an installed package, and says what the user now has.
    /// `publishers` are the keys that may sign for a package whose terms name none.
    pub fn add(
        &self,
        storage: &mut dyn Storage,
        manifest: &Manifest,
        publishers: &[PublicKey],
        today: Day,
    ) -> Result<String> {
        let name: &str = &manifest.name;
        ensure!(
            name.to_lowercase() == self.package.to_lowercase(),
            "it is for {}, not {name}",
            self.package
        );
        let terms = manifest
            .terms
            .as_ref()
            .with_context(|| format!("{name} is free, and needs no licence"))?;
        let own: Option<PublicKey> =
            terms.key.as_deref().map(str::parse).transpose().context("its terms")?;
        let signers: &[PublicKey] = if own.is_some() { own.as_slice() } else { publishers };
        ensure!(
            !signers.is_empty(),
            "{name} names no key, and came from no catalogue; add the catalogue that has it"
        );
        ensure!(
            signers.contains(&self.key),
            "it is signed by {}, which is not the key of {name}'s publisher",
            self.key.fingerprint()
        );
        let purchase: Purchase = self.purchase()?;
        if let Purchase::Until(last) = purchase
            && last < today
        {
            bail!("it ended on {}", format_day(last));
        }
        let mut account = Account::read(storage, name)?;
        account.purchase = max(account.purchase, Some(purchase));
        account.write(storage, name)?;
        Ok(match account.purchase {
            Some(Purchase::Until(last)) => format!("{name} is yours until {}", format_day(last)),
            _ => format!("{name} is yours for good"),
        })
    }
}
