//! The Shop's lists: in order of title, with add-ons under their applets.

use std::collections::{BTreeMap, BTreeSet};
use std::slice;

use aee_runtime::Manifest;
use aee_shop::answer::{Art, Mark, Page, Row};
use aee_shop::order::{Pick, Query, Shelf};

use super::entry::{Entry, cause, summary};
use crate::depot::Holding;
use crate::stock::{Offer, Standing, Stock};

/// Every offer, and then each installed package that is not among them.
fn entries<'a>(stock: &'a Stock, holdings: &'a [Holding]) -> Vec<Entry<'a>> {
    let by_name: BTreeMap<String, &Holding> =
        holdings.iter().map(|held| (key_of(&held.manifest), held)).collect();
    let offered = |offer: &'a Offer| -> Entry<'a> {
        let rival: Option<&&Holding> = by_name.get(&key_of(&offer.title.manifest));
        Entry::offered(offer, rival.map_or(&[], |held| slice::from_ref(*held)))
    };
    let mut entries: Vec<Entry<'a>> = stock.offers.iter().map(offered).collect();
    let installed = entries.iter().filter(|entry| entry.is_installed());
    let listed: BTreeSet<String> = installed.map(|entry| key_of(entry.manifest())).collect();
    let others = holdings.iter().filter(|held| !listed.contains(&key_of(&held.manifest)));
    entries.extend(others.map(Entry::Held));
    entries
}

fn key_of(manifest: &Manifest) -> String {
    manifest.name.to_lowercase()
}

/// The key of a telephone that bears a letter or a digit.
fn key_for(letter: char) -> Option<u8> {
    const KEYS: &[u8; 26] = b"22233344455566677778889999";
    match letter.to_ascii_lowercase() {
        letter @ 'a'..='z' => Some(KEYS[letter as usize - 'a' as usize]),
        digit @ '0'..='9' => Some(digit as u8),
        _ => None,
    }
}

/// Whether the keys spell the text from the start of one of its words.
fn spells(digits: &str, text: &str) -> bool {
    let gaps = text.match_indices(|letter| key_for(letter).is_none());
    let mut starts = [0].into_iter().chain(gaps.map(|(at, gap)| at + gap.len()));
    starts.any(|at| text[at..].chars().filter_map(key_for).take(digits.len()).eq(digits.bytes()))
}

fn is_wanted(entry: Entry<'_>, query: &Query, language: &str) -> bool {
    let manifest: &Manifest = entry.manifest();
    let is_on_shelf: bool = match query.shelf {
        Shelf::All => true,
        Shelf::Installed => entry.is_installed(),
        Shelf::Updates => entry.standing() == Standing::Update,
    };
    let names: [&str; 3] = [manifest.title_in(language), manifest.title_in("en"), &manifest.name];
    is_on_shelf && names.iter().any(|name| spells(&query.digits, name))
}

/// Each with whether it stands under its applet.
fn arrange<'a>(mut entries: Vec<Entry<'a>>, language: &str) -> Vec<(Entry<'a>, bool)> {
    entries.sort_by_cached_key(|entry| entry.manifest().title_in(language).to_lowercase());
    let mut hosts: BTreeMap<String, usize> = BTreeMap::new();
    for (place, entry) in entries.iter().enumerate() {
        if entry.manifest().add_on.is_none() && entry.standing() != Standing::Taken {
            hosts.entry(key_of(entry.manifest())).or_insert(place);
        }
    }
    let placed = entries.into_iter().enumerate().map(|(place, entry)| {
        let add_on = entry.manifest().add_on.as_ref();
        let host: Option<&usize> = add_on.and_then(|it| hosts.get(&it.for_package.to_lowercase()));
        (*host.unwrap_or(&place), host.is_some(), entry)
    });
    let mut placed: Vec<(usize, bool, Entry<'a>)> = placed.collect();
    placed.sort_by_key(|(place, is_under, _)| (*place, *is_under));
    placed.into_iter().map(|(_, is_under, entry)| (entry, is_under)).collect()
}

fn failure_row(place: usize, error: &anyhow::Error) -> Row {
    Row {
        pick: Pick::Failure(place as u32),
        title: String::new(),
        summary: summary(&cause(error)),
        mark: Mark::Failure,
        icon: Art::Missing,
        is_indented: false,
    }
}

/// Catalogues that failed head the lists that they leave incomplete.
pub(super) fn page(stock: &Stock, holdings: &[Holding], query: &Query, language: &str) -> Page {
    let mut entries: Vec<Entry<'_>> = entries(stock, holdings);
    let updates: usize = entries.iter().filter(|it| it.standing() == Standing::Update).count();
    entries.retain(|entry| is_wanted(*entry, query, language));
    let entries: Vec<(Entry<'_>, bool)> = arrange(entries, language);
    let shows_failures: bool = query.shelf != Shelf::Installed && query.digits.is_empty();
    let failures: &[anyhow::Error] = if shows_failures { &stock.failures } else { &[] };

    let total: usize = failures.len() + entries.len();
    let kept = query.keep.as_ref().and_then(|pick| entries.iter().position(|(it, _)| it.is(pick)));
    let chosen: usize = match kept {
        Some(place) => failures.len() + place,
        None => total.saturating_sub(1).min(query.place as usize),
    };
    let length: usize = query.rows.clamp(1, Query::MAX_ROWS).into();
    let first: usize = chosen - chosen % length;
    let row = |place: usize| match place.checked_sub(failures.len()).map(|place| entries[place]) {
        Some((entry, is_under)) => entry.row(language, is_under),
        None => failure_row(place, &failures[place]),
    };
    Page {
        total: total as u32,
        first: first as u32,
        chosen: chosen as u32,
        updates: updates as u32,
        rows: (first..total).take(length).map(row).collect(),
    }
}
