//! Puts the web player, its script and what it plays into one HTML file.

use std::collections::BTreeMap;

use aee_assets::web as player;
use aee_formats::text::printable;
use aee_runtime::{FONT_LICENCE, Manifest, Package};
use aee_session::LAUNCHER;
use aee_web::{Bundle, page};
use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use html_escape::encode_text;

fn data_url(kind: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("data:{kind};base64,{}", BASE64.encode(bytes))
}

fn title(bundle: &Bundle, manifest: &Manifest) -> String {
    let applet = manifest.applets.iter().find(|applet| applet.class == bundle.config().applet);
    let applet = applet.filter(|_| manifest.name != LAUNCHER);
    let title: String = printable(applet.map_or("AEE", |applet| &applet.title));
    match bundle {
        Bundle::Applet(_) => title,
        Bundle::Recording(_) => format!("Replay of {title}"),
    }
}

fn icon(package: &Package) -> String {
    match package.manifest().icon.as_ref().and_then(|name| package.resources().get(name)) {
        Some(png) => data_url("image/png", png),
        None => data_url("image/svg+xml", page::ICON),
    }
}

/// With an import map the script's modules stay as they are written, and need no bundler.
fn import_map() -> String {
    let modules = page::MODULES.iter().copied().chain([("aee/player.js", player::BINDINGS)]);
    let imports: BTreeMap<&str, String> =
        modules.map(|(name, source)| (name, data_url("text/javascript", source))).collect();
    serde_json::json!({ "imports": imports }).to_string()
}

pub fn write(bundle: &Bundle) -> Result<String> {
    let package: Package = bundle.config().package()?;
    let slots: BTreeMap<&str, String> = BTreeMap::from([
        ("title", encode_text(&title(bundle, package.manifest())).into()),
        ("icon", icon(&package)),
        ("style", page::STYLE.into()),
        ("font_licence", encode_text(FONT_LICENCE).into()),
        ("imports", import_map()),
        ("player", page::base91(player::MODULE)),
        ("bundle", BASE64.encode(bundle.to_bytes()?)),
    ]);
    // One pass, so that a title which looks like a slot stays a title.
    let mut html = String::new();
    for piece in page::TEMPLATE.split("{{") {
        let (name, markup): (&str, &str) = piece.split_once("}}").unwrap_or(("", piece));
        if !name.is_empty() {
            html += slots.get(name).with_context(|| format!("the page has a slot named {name}"))?;
        }
        html += markup;
    }
    Ok(html)
}
