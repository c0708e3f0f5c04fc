//! The markup of the arcade's cards. Every word of an author's goes through [`text`].

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU16;

use aee_formats::text::printable;
use aee_runtime::{Demo, Manifest, Privileges, Terms};
use html_escape::encode_double_quoted_attribute;
use xxhash_rust::xxh3::xxh3_64;

/// A title's name follows after `#`, so a browser caches one copy for them all.
pub(super) const PLAYER: &str = "play.html";

/// A package, as the arcade shows it. Its paths are within the catalogue.
pub(super) struct Exhibit<'a> {
    pub manifest: &'a Manifest,
    pub icon: Option<String>,
    pub screenshots: Vec<String>,
    /// One that comes with AEE has none.
    pub download: Option<&'a str>,
}

/// All the exhibits, by names in lower case.
pub(super) struct Hall<'a> {
    by_name: BTreeMap<String, &'a Exhibit<'a>>,
    /// By the name of their applet.
    add_ons: BTreeMap<String, Vec<&'a Exhibit<'a>>>,
}

/// The names of the packages without which it cannot be played, in lower case.
pub(super) fn needs(manifest: &Manifest) -> impl Iterator<Item = String> {
    let reader = manifest.add_on.iter().map(|entry| &entry.for_package);
    manifest.needs.iter().chain(reader).map(|name| name.to_lowercase())
}

/// Safe in an element, and in an attribute between double quotes.
fn text(words: &str) -> String {
    let lines: Vec<String> = words.lines().map(printable).collect();
    encode_double_quoted_attribute(&lines.join("\n")).into()
}

/// The page's script shows the translation for the browser's language, if there is one.
fn translated(usual: &str, others: &BTreeMap<String, String>) -> String {
    let hidden = others
        .iter()
        .map(|(tag, words)| format!(r#"<span lang="{}" hidden>{}</span>"#, text(tag), text(words)));
    [format!("<span>{}</span>", text(usual))].into_iter().chain(hidden).collect()
}

fn title(manifest: &Manifest) -> &str {
    manifest.title_in("en")
}

fn terms(terms: Option<&Terms>) -> String {
    let Some(Terms { price, demo, .. }) = terms else { return "Free".into() };
    let limit = |limit: Option<NonZeroU16>, unit: &str| -> Option<String> {
        limit.map(|count| format!("{count} {unit}{}", if count.get() == 1 { "" } else { "s" }))
    };
    let price: String = text(price.as_deref().unwrap_or("Needs a licence"));
    let Some(Demo { uses, days, .. }) = *demo else { return price };
    let limits: Vec<String> =
        [limit(uses, "use"), limit(days, "day")].into_iter().flatten().collect();
    let colon: &str = if limits.is_empty() { "" } else { ": " };
    format!("{price} · Demo{colon}{}", limits.join(" or "))
}

fn privilege(one: Privileges) -> String {
    match one {
        Privileges::SHARED_FILES => "write to the shared folder".into(),
        Privileges::START_APPLETS => "start other applets".into(),
        _ => one.names().concat(),
    }
}

fn note(words: &str) -> String {
    format!(r#"<p class="note">{words}</p>"#)
}

impl Exhibit<'_> {
    fn icon(&self) -> String {
        let initial: String = title(self.manifest).chars().take(1).collect();
        match &self.icon {
            Some(path) => {
                format!(r#"<img class="icon" src="{}" alt="" loading="lazy">"#, text(path))
            }
            None => format!(r#"<i class="icon" data-initial="{}"></i>"#, text(&initial)),
        }
    }

    fn screenshots(&self) -> String {
        let title: String = text(title(self.manifest));
        let picture = |path: &String| {
            format!(r#"<img src="{}" alt="A screen of {title}" loading="lazy">"#, text(path))
        };
        self.screenshots.iter().map(picture).collect()
    }

    fn heading(&self, tag: &str) -> String {
        let Manifest { titles, applets, author, version, title: own, .. } = self.manifest;
        let of_applet = applets.first().filter(|_| own.is_none()).map(|applet| &applet.titles);
        let mut all: BTreeMap<String, String> = of_applet.cloned().unwrap_or_default();
        all.extend(titles.clone());
        let author: String = author.iter().map(|name| format!("{} · ", text(name))).collect();
        format!(
            r#"<header>{}<div><{tag} class="words">{}</{tag}><p>{author}Version {}</p></div></header>"#,
            self.icon(),
            translated(title(self.manifest), &all),
            text(version)
        )
    }

    fn description(&self) -> String {
        let usual: &str = self.manifest.description_in("en");
        let words: String = translated(usual, &self.manifest.descriptions);
        if usual.is_empty() {
            String::new()
        } else {
            format!(r#"<p class="words about">{words}</p>"#)
        }
    }

    fn actions(&self, can_play: bool) -> String {
        let Manifest { name, terms, .. } = self.manifest;
        let (name, title): (String, String) = (text(name), text(title(self.manifest)));
        let link = |verb: &str, address: &str, more: &str| -> String {
            format!(r#"<a href="{}" aria-label="{verb} {title}" {more}>{verb}</a>"#, text(address))
        };
        let verb: &str =
            if terms.as_ref().is_some_and(|it| it.demo.is_some()) { "Try" } else { "Play" };
        let play: String = format!("{PLAYER}#{name}");
        let links: [Option<String>; 3] = [
            can_play.then(|| link(verb, &play, r#"class="play""#)),
            terms.as_ref().map(|terms| link("Buy", &terms.buy, r#"rel="noopener""#)),
            self.download.map(|path| link("Download", path, &format!(r#"download="{name}.aee""#))),
        ];
        format!(r#"<p class="actions">{}</p>"#, links.into_iter().flatten().collect::<String>())
    }
}

impl<'a> Hall<'a> {
    pub(super) fn new(exhibits: &'a [Exhibit<'a>]) -> Self {
        let mut hall = Self { by_name: BTreeMap::new(), add_ons: BTreeMap::new() };
        for exhibit in exhibits {
            hall.by_name.insert(exhibit.manifest.name.to_lowercase(), exhibit);
            if let Some(entry) = &exhibit.manifest.add_on {
                hall.add_ons.entry(entry.for_package.to_lowercase()).or_default().push(exhibit);
            }
        }
        hall
    }

    /// In order of title, with what cannot be played by itself at the end.
    pub(super) fn cards(&self) -> String {
        let has_card = |exhibit: &&Exhibit<'_>| match &exhibit.manifest.add_on {
            Some(entry) => (self.by_name.get(&entry.for_package.to_lowercase()))
                .is_none_or(|reader| reader.manifest.add_on.is_some()),
            None => exhibit.download.is_some() || !self.add_ons_of(exhibit).is_empty(),
        };
        let mut shown: Vec<&Exhibit<'_>> =
            self.by_name.values().copied().filter(has_card).collect();
        shown.sort_by_cached_key(|it| {
            (it.manifest.applets.is_empty(), title(it.manifest).to_lowercase())
        });
        shown.into_iter().map(|exhibit| self.card(exhibit)).collect()
    }

    fn add_ons_of(&self, exhibit: &Exhibit<'_>) -> &[&'a Exhibit<'a>] {
        let found = self.add_ons.get(&exhibit.manifest.name.to_lowercase());
        found.filter(|_| exhibit.manifest.add_on.is_none()).map_or(&[], Vec::as_slice)
    }

    /// A package that it needs, at any remove, and that is not here.
    fn lack(&self, manifest: &Manifest) -> Option<String> {
        let (mut wanted, mut met): (Vec<String>, BTreeSet<String>) =
            (needs(manifest).collect(), BTreeSet::new());
        while let Some(name) = wanted.pop() {
            let Some(exhibit) = self.by_name.get(&name) else { return Some(name) };
            if met.insert(name) {
                wanted.extend(needs(exhibit.manifest));
            }
        }
        None
    }

    /// What it asks of its user, and the links.
    fn foot(&self, exhibit: &Exhibit<'_>) -> String {
        let manifest: &Manifest = exhibit.manifest;
        let is_playable: bool = !manifest.applets.is_empty() || manifest.add_on.is_some();
        let lack: Option<String> = self.lack(manifest);
        let needed =
            manifest.needs.iter().filter_map(|name| self.by_name.get(&name.to_lowercase()));
        let needed: Vec<String> = needed.map(|other| text(title(other.manifest))).collect();
        let privileges: Vec<String> = manifest.privileges.iter().map(privilege).collect();
        let notes: [Option<String>; 5] = [
            exhibit.download.is_none().then(|| "It comes with AEE.".into()),
            (!is_playable).then(|| "It is for other applets to use.".into()),
            (!needed.is_empty()).then(|| format!("It uses {}.", needed.join(", "))),
            lack.as_ref()
                .map(|name| format!("It needs {}, which is not in this catalogue.", text(name))),
            (!privileges.is_empty()).then(|| format!("It may {}.", privileges.join(", and "))),
        ];
        let notes: String = notes.iter().flatten().map(|words| note(words)).collect();
        notes + &exhibit.actions(is_playable && lack.is_none())
    }

    fn add_on(&self, exhibit: &Exhibit<'_>) -> String {
        let pictures: String = exhibit.screenshots();
        format!(
            r#"<li data-name="{}">{}{}{}{}</li>"#,
            text(&exhibit.manifest.name),
            exhibit.heading("h4"),
            exhibit.description(),
            if pictures.is_empty() {
                pictures
            } else {
                format!(r#"<div class="strip">{pictures}</div>"#)
            },
            self.foot(exhibit)
        )
    }

    fn card(&self, exhibit: &Exhibit<'_>) -> String {
        let Manifest { name, terms: own_terms, .. } = exhibit.manifest;
        let hue: u64 = xxh3_64(name.as_bytes()) % 360;
        let pictures: String =
            if exhibit.screenshots.is_empty() { exhibit.icon() } else { exhibit.screenshots() };
        let mut add_ons: String =
            self.add_ons_of(exhibit).iter().map(|it| self.add_on(it)).collect();
        if !add_ons.is_empty() {
            add_ons = format!("<section><h3>Add-ons</h3><ul>{add_ons}</ul></section>");
        }
        format!(
            "<article data-name=\"{}\" style=\"--hue:{hue}\"><div class=\"strip\">{pictures}</div>\
             {}<p class=\"terms{}\">{}</p>{}{}{add_ons}</article>\n",
            text(name),
            exhibit.heading("h2"),
            if own_terms.is_some() { " paid" } else { "" },
            terms(own_terms.as_ref()),
            exhibit.description(),
            self.foot(exhibit)
        )
    }
}
