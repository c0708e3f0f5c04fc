//! Puts the web player, its script and what it plays into one HTML file.

use std::collections::BTreeMap;

use aee_assets::web::{self, Player};
use aee_formats::text::printable;
use aee_runtime::{FONT_LICENCE, Manifest, Package};
use aee_session::{LAUNCHER, Replay, RunConfig};
use aee_web::{Bundle, page};
use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use html_escape::encode_text;

fn data_url(kind: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("data:{kind};base64,{}", BASE64.encode(bytes))
}

fn title(config: &RunConfig, manifest: &Manifest) -> String {
    let applet = manifest.applets.iter().find(|applet| applet.class == config.applet);
    let applet = applet.filter(|_| manifest.name != LAUNCHER);
    printable(applet.map_or("AEE", |applet| &applet.title))
}

/// The icon of an applet that has none.
pub fn plain_icon() -> String {
    data_url("image/svg+xml", page::ICON)
}

fn icon(package: &Package) -> String {
    match package.manifest().icon.as_ref().and_then(|name| package.resources().get(name)) {
        Some(png) => data_url("image/png", png),
        None => plain_icon(),
    }
}

/// A module without its comments and indents, and with each line where it was. This is far shorter
/// than base64. No module has a string of several lines.
fn module_url(source: &str) -> String {
    let is_comment = |line: &str| ["//", "/**", "*"].iter().any(|mark| line.starts_with(mark));
    let lines = source.lines().map(str::trim).map(|line| if is_comment(line) { "" } else { line });
    let mut url = String::from("data:text/javascript,");
    for byte in lines.flat_map(|line| line.bytes().chain([b'\n'])) {
        match byte {
            b' '..=b'~' if !b"%#<".contains(&byte) => url.push(byte.into()),
            _ => url += &format!("%{byte:02X}"),
        }
    }
    url
}

/// With an import map the script's modules need no bundler.
fn import_map(player: &Player) -> String {
    let modules = page::MODULES.iter().copied().chain([("aee/player.js", player.bindings)]);
    let imports: BTreeMap<&str, String> =
        modules.map(|(name, source)| (name, module_url(source))).collect();
    serde_json::json!({ "imports": imports }).to_string()
}

/// The page's title and icon.
fn heading(bundle: &Bundle) -> Result<(String, String)> {
    let of_run = |config: &RunConfig, prefix: &str| -> Result<(String, String)> {
        let package: Package = config.package()?;
        Ok((format!("{prefix}{}", title(config, package.manifest())), icon(&package)))
    };
    match bundle {
        Bundle::Applet(launch) => of_run(&launch.config, ""),
        Bundle::Recording(recording) => of_run(&recording.replay.config, "Replay of "),
        Bundle::Catalogue(storefront) => Ok((printable(&storefront.name), plain_icon())),
    }
}

/// Puts markup in place of each `{{name}}`. It makes one pass, so a title which looks like a slot
/// stays a title.
pub fn fill(template: &str, slots: &[(&str, &str)]) -> Result<String> {
    let mut html = String::new();
    for piece in template.split("{{") {
        let (name, markup): (&str, &str) = piece.split_once("}}").unwrap_or(("", piece));
        if !name.is_empty() {
            let slot: Option<&(&str, &str)> = slots.iter().find(|(known, _)| *known == name);
            html += slot.with_context(|| format!("the page has a slot named {name}"))?.1;
        }
        html += markup;
    }
    Ok(html)
}

/// Every visitor downloads the player, so only a page that may meet a BREW module has their engine.
fn player_for(bundle: &Bundle) -> Result<&'static Player> {
    let needs_brew: bool = match bundle {
        Bundle::Applet(launch) if launch.config.package()?.manifest().name == LAUNCHER => true,
        Bundle::Applet(launch) => launch.config.packages.iter().any(is_brew),
        Bundle::Recording(recording) => {
            let Replay { config, loads, .. } = &recording.replay;
            let configs = loads.iter().map(|load| load.state.config()).chain([config]);
            configs.flat_map(|config| &config.packages).any(is_brew)
        }
        Bundle::Catalogue(_) => true,
    };
    Ok(if needs_brew { &web::WITH_BREW } else { &web::PLAIN })
}

fn is_brew(package: &Package) -> bool {
    package.arm().is_some()
}

pub fn write(bundle: &Bundle) -> Result<String> {
    let player: &Player = player_for(bundle)?;
    let (title, icon): (String, String) = heading(bundle)?;
    let is_in_catalogue: bool = matches!(bundle, Bundle::Catalogue(_));
    let slots: [(&str, &str); _] = [
        ("title", &encode_text(&title)),
        ("icon", &icon),
        ("may_fetch", if is_in_catalogue { "'self'" } else { "'none'" }),
        ("style", page::STYLE),
        ("font_licence", &encode_text(FONT_LICENCE)),
        ("imports", &import_map(player)),
        ("player", &page::base91(player.module)),
        ("bundle", &page::base91(&bundle.to_bytes()?)),
    ];
    fill(page::TEMPLATE, &slots)
}
