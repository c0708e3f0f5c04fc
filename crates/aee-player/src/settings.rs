//! The user's choices, as `settings.toml` gives them.

use std::collections::BTreeMap;

use aee_formats::versioned;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::bindings::{Action, Bindings};
use crate::host_key::HostKey;
use crate::language::language_tag;
use crate::view::Surface;

const FORMAT: u32 = 1;
const MAX_KEYS_PER_ACTION: usize = 8;

/// How the player starts.
pub struct Settings {
    /// Whether the screen is shown without the handset around it.
    pub is_bare: bool,
    /// The handset's language, if the user has chosen one.
    pub language: Option<String>,
    /// Where the user keeps these, for the help to say.
    pub location: String,
    /// What in the file can have no effect. It is no reason not to start.
    pub warnings: Vec<String>,
    /// From 0 to 100.
    pub volume: u8,
    /// Silence, whatever the volume.
    pub is_muted: bool,
    /// What it is shown on. The front decides this, and not the file.
    pub surface: Surface,
    pub(crate) bindings: Bindings,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<u32>,
    volume: Option<u8>,
    muted: Option<bool>,
    bare: Option<bool>,
    language: Option<String>,
    #[serde(default)]
    keys: BTreeMap<String, KeyNames>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a key is named in quotes, such as \"Z\", or listed, such as [\"Z\", \"Up\"]"
)]
enum KeyNames {
    One(String),
    Many(Vec<String>),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            is_bare: false,
            language: None,
            location: "settings.toml".into(),
            warnings: Vec::new(),
            volume: 60,
            is_muted: false,
            surface: Surface::Window,
            bindings: Bindings::default(),
        }
    }
}

impl Settings {
    /// Reads the text of `settings.toml`.
    pub fn parse(text: &str) -> Result<Self> {
        let file: File = versioned::parse_in_any_case(text, FORMAT)?;
        let mut settings = Self::default();
        settings.volume = file.volume.unwrap_or(settings.volume);
        ensure!(
            settings.volume <= 100,
            "`volume` is {}, and must be from 0 to 100",
            settings.volume
        );
        settings.is_muted = file.muted.unwrap_or_default();
        settings.is_bare = file.bare.unwrap_or_default();
        match file.language.as_deref().map(language_tag).transpose() {
            Ok(tag) => settings.language = tag,
            Err(error) => settings.warnings.push(format!("`language` is ignored: {error}")),
        }
        settings.bind(&file.keys)?;
        Ok(settings)
    }

    /// Rows of what happens and its keys: the handset's, then the emulator's.
    pub fn help(&self) -> [Vec<(String, String)>; 2] {
        self.bindings.help()
    }

    /// Whether this key does anything.
    pub fn uses(&self, key: &HostKey) -> bool {
        self.bindings.action(key).is_some()
    }

    fn bind(&mut self, keys: &BTreeMap<String, KeyNames>) -> Result<()> {
        let mut owners: BTreeMap<HostKey, &str> = BTreeMap::new();
        for (name, key_names) in keys {
            let action = Action::from_name(name)?;
            let host_keys: Vec<HostKey> =
                key_names.parse().with_context(|| format!("[keys] {name}"))?;
            for host_key in &host_keys {
                let shown: String = host_key.to_string().escape_debug().collect();
                let rival: Option<&str> = owners.insert(host_key.clone(), name);
                if !host_key.can_be_sent() {
                    self.warnings.push(format!("[keys] {name}: no key types `{shown}`"));
                } else if let Some(rival) = rival.filter(|rival| rival != name) {
                    self.warnings.push(format!("[keys] {rival}: `{shown}` goes to {name} instead"));
                }
            }
            self.bindings.rebind(action, host_keys);
        }
        Ok(())
    }
}

impl KeyNames {
    fn parse(&self) -> Result<Vec<HostKey>> {
        let names: &[String] = match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Many(names) => names,
        };
        ensure!(names.len() <= MAX_KEYS_PER_ACTION, "it has more than {MAX_KEYS_PER_ACTION} keys");
        names.iter().map(|name| HostKey::parse(name)).collect()
    }
}
