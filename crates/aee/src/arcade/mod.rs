//! A catalogue's pages: the arcade that lists its titles, and the one page that plays them all.

mod cards;

use std::collections::{BTreeMap, BTreeSet};

use aee_catalogue::{Index, Title};
use aee_formats::text::printable;
use aee_runtime::{Manifest, Package};
use aee_session::preloaded;
use aee_web::{Bundle, Storefront, page};
use anyhow::{Context, Result};
use html_escape::encode_text;

use crate::web_page;
use cards::{Exhibit, Hall, PLAYER, needs};

const PICTURES: &str = "arcade";

type Files = Vec<(String, Vec<u8>)>;

/// Those of AEE's own packages that the titles need, and that the catalogue does not list.
fn built_in_needs(index: &Index) -> Result<Vec<Package>> {
    let manifests = || index.titles.iter().map(|title| &title.manifest);
    let listed: BTreeSet<String> = manifests().map(|one| one.name.to_lowercase()).collect();
    let mut wanted: Vec<String> =
        manifests().flat_map(needs).filter(|name| !listed.contains(name)).collect();
    let preloaded: Vec<Package> =
        preloaded::names().map(preloaded::package).collect::<Result<_>>()?;
    let mut spare: BTreeMap<String, Package> = (preloaded.into_iter().chain(preloaded::extras()?))
        .map(|package| (package.manifest().name.to_lowercase(), package))
        .collect();
    let mut needed: Vec<Package> = Vec::new();
    while let Some(name) = wanted.pop() {
        if let Some(package) = spare.remove(&name) {
            wanted.extend(needs(package.manifest()));
            needed.push(package);
        }
    }
    Ok(needed)
}

/// Copies a resource to the site, and answers its path there. No package has a dot in its name.
fn add_picture(files: &mut Files, package: &Package, resource: &str, role: &str) -> Option<String> {
    let path: String = format!("{PICTURES}/{}.{role}.png", package.manifest().name);
    files.push((path.clone(), package.resources().get(resource)?.clone()));
    Some(path)
}

fn add_icon(files: &mut Files, package: &Package) -> Option<String> {
    add_picture(files, package, package.manifest().icon.as_ref()?, "icon")
}

fn built_in_exhibit<'a>(files: &mut Files, package: &'a Package) -> Exhibit<'a> {
    let manifest: &Manifest = package.manifest();
    let screenshots: Vec<String> = (manifest.screenshots.iter().zip(1..))
        .filter_map(|(name, number): (_, u8)| {
            add_picture(files, package, name, &number.to_string())
        })
        .collect();
    Exhibit { manifest, icon: add_icon(files, package), screenshots, download: None }
}

/// Every file of a catalogue besides its index, its packages and their screenshots, by path. None
/// depends on the index's `sequence` or `files`.
pub fn site(index: &Index, package: impl Fn(&Title) -> Result<Package>) -> Result<Files> {
    // GitHub Pages would otherwise put the folder through Jekyll.
    let mut files: Files = vec![(".nojekyll".into(), Vec::new())];
    let mut exhibits: Vec<Exhibit<'_>> = Vec::new();
    for title in &index.titles {
        let Title { manifest, screenshots, package: path, .. } = title;
        let with_icon: Option<Package> = (manifest.icon.as_ref().map(|_| package(title)))
            .transpose()
            .with_context(|| path.clone())?;
        let icon: Option<String> = with_icon.and_then(|package| add_icon(&mut files, &package));
        let screenshots: Vec<String> = screenshots.clone();
        exhibits.push(Exhibit { manifest, icon, screenshots, download: Some(path) });
    }
    let built_in: Vec<Package> = built_in_needs(index)?;
    let is_listed = |package: &&Package| -> bool {
        let name: String = package.manifest().name.to_lowercase();
        index.titles.iter().any(|title| title.manifest.name.to_lowercase() == name)
    };
    for package in built_in.iter().filter(|package| !is_listed(package)) {
        exhibits.push(built_in_exhibit(&mut files, package));
    }

    let (name, count): (String, usize) = (printable(&index.name), index.titles.len());
    let slots: [(&str, &str); _] = [
        ("name", &encode_text(&name)),
        ("icon", &web_page::plain_icon()),
        ("style", page::ARCADE_STYLE),
        ("count", &format!("{count} title{}", if count == 1 { "" } else { "s" })),
        ("player", PLAYER),
        ("fingerprint", &index.key.fingerprint()),
        ("cards", &Hall::new(&exhibits).cards()),
        ("script", page::ARCADE_SCRIPT),
    ];
    files.push(("index.html".into(), web_page::fill(page::ARCADE_TEMPLATE, &slots)?.into()));
    let storefront = Storefront { name: index.name.clone(), key: index.key, built_in };
    files.push((PLAYER.into(), web_page::write(&Bundle::Catalogue(storefront))?.into()));
    Ok(files)
}
