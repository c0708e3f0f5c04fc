//! The user's choices, as `settings.toml` gives them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use aee_formats::versioned;
use aee_runtime::Profile;
use aee_sdk::Size;
use aee_session::RunConfig;
use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use crate::action::Action;
use crate::bindings::{Bindings, Device};
use crate::gamepad;
use crate::host_key::HostKey;
use crate::language::language_tag;
use crate::surface::Surface;

const FORMAT: u32 = 1;
const MAX_KEYS_PER_ACTION: usize = 8;
const AUTOMATIC: &str = "auto";
pub(crate) const VOLUMES: RangeInclusive<u8> = 0..=100;
pub(crate) const SCALES: RangeInclusive<u8> = 0..=16;
pub(crate) const DEAD_ZONES: RangeInclusive<u8> = 10..=90;

/// How the player starts, and what the user has changed since.
pub struct Settings {
    /// Whether the screen is shown without the handset around it.
    pub is_bare: bool,
    /// The handset's language, if the user has chosen one.
    pub language: Option<String>,
    /// What in the file can have no effect. It is no reason not to start.
    pub warnings: Vec<String>,
    /// From 0 to 100.
    pub volume: u8,
    /// Silence, whatever the volume.
    pub is_muted: bool,
    /// The most pixels across that a pixel of the screen gets. With 0 it fills the window.
    pub scale: u8,
    /// Whether the window covers its monitor.
    pub is_full_screen: bool,
    /// Whether the costs of events are shown. The front decides this, and not the file.
    pub shows_graph: bool,
    /// How large a window can be made, if one can. The front decides this too.
    pub room: Option<Size>,
    pub(crate) surface: Surface,
    /// The name of a built-in profile. With none, each applet gets the handset that it asks for.
    pub(crate) device: Option<&'static str>,
    pub(crate) pauses_unfocused: bool,
    pub(crate) rumbles: bool,
    /// How far a stick must be pushed, in percent.
    pub(crate) dead_zone: u8,
    bindings: [Bindings; 2],
}

/// One setting that the user has changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The table that it is in, if any.
    pub table: Option<&'static str>,
    /// Its name there.
    pub name: &'static str,
    /// Its value, as TOML.
    pub value: String,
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
    device: Option<String>,
    scale: Option<u8>,
    full_screen: Option<bool>,
    pause_unfocused: Option<bool>,
    rumble: Option<bool>,
    dead_zone: Option<u8>,
    #[serde(default)]
    keys: BTreeMap<String, KeyNames>,
    #[serde(default)]
    pad: BTreeMap<String, KeyNames>,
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
        Self::usual(Surface::Window)
    }
}

fn within(name: &str, value: u8, range: RangeInclusive<u8>) -> Result<u8> {
    let (least, most): (u8, u8) = (*range.start(), *range.end());
    ensure!(range.contains(&value), "`{name}` is {value}, and must be from {least} to {most}");
    Ok(value)
}

fn device_named(name: &str) -> Result<Option<&'static str>> {
    let name: &str = name.trim();
    let mut names = Profile::BUILT_IN.iter().map(|(known, _)| *known);
    let found: Option<&str> = names.find(|known| known.eq_ignore_ascii_case(name));
    ensure!(
        found.is_some() || name.eq_ignore_ascii_case(AUTOMATIC),
        "`device` is `{}`, and must be basic, standard, large or {AUTOMATIC}",
        name.escape_debug()
    );
    Ok(found)
}

/// Names hold no control character, so only these two need escaping.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Reading them.
impl Settings {
    /// What a newcomer gets.
    pub fn usual(surface: Surface) -> Self {
        let usual = |device: Device| Bindings::usual(device, surface != Surface::Window);
        Self {
            is_bare: false,
            language: None,
            warnings: Vec::new(),
            volume: 60,
            is_muted: false,
            scale: 0,
            is_full_screen: false,
            shows_graph: false,
            room: None,
            surface,
            device: None,
            pauses_unfocused: true,
            rumbles: true,
            dead_zone: 50,
            bindings: [usual(Device::Keyboard), usual(Device::Pad)],
        }
    }

    /// Reads the text of `settings.toml`, for a window.
    pub fn parse(text: &str) -> Result<Self> {
        Self::default().with(text)
    }

    /// These, but for what the text of a `settings.toml` says.
    pub fn with(mut self, text: &str) -> Result<Self> {
        let file: File = versioned::parse_in_any_case(text, FORMAT)?;
        self.volume = within("volume", file.volume.unwrap_or(self.volume), VOLUMES)?;
        self.scale = within("scale", file.scale.unwrap_or(self.scale), SCALES)?;
        self.dead_zone = within("dead_zone", file.dead_zone.unwrap_or(self.dead_zone), DEAD_ZONES)?;
        self.is_muted = file.muted.unwrap_or(self.is_muted);
        self.is_bare = file.bare.unwrap_or(self.is_bare);
        self.is_full_screen = file.full_screen.unwrap_or(self.is_full_screen);
        self.pauses_unfocused = file.pause_unfocused.unwrap_or(self.pauses_unfocused);
        self.rumbles = file.rumble.unwrap_or(self.rumbles);
        self.device = file.device.as_deref().map_or(Ok(self.device), device_named)?;
        match file.language.as_deref().map(language_tag).transpose() {
            Ok(tag) => self.language = tag.or(self.language),
            Err(error) => self.warnings.push(format!("`language` is ignored: {error}")),
        }
        self.bind(Device::Keyboard, &file.keys)?;
        self.bind(Device::Pad, &file.pad)?;
        Ok(self)
    }

    fn bind(&mut self, device: Device, keys: &BTreeMap<String, KeyNames>) -> Result<()> {
        let table: &str = device.table();
        let mut owners: Vec<(HostKey, &str)> = Vec::new();
        for (name, key_names) in keys {
            let action = Action::from_name(name).map_err(|error| anyhow!("[{table}] {error}"))?;
            let host_keys: Vec<HostKey> =
                key_names.parse(device).with_context(|| format!("[{table}] {name}"))?;
            for host_key in &host_keys {
                let shown: String = host_key.to_string().escape_debug().collect();
                let rival = owners.iter().rfind(|(owned, _)| owned == host_key);
                if !host_key.can_be_sent() {
                    self.warnings.push(format!("[{table}] {name}: no key types `{shown}`"));
                } else if let Some((_, rival)) = rival.filter(|(_, rival)| rival != name) {
                    let warning = format!("[{table}] {rival}: `{shown}` goes to {name} instead");
                    self.warnings.push(warning);
                }
                owners.push((host_key.clone(), name));
            }
            let host_keys = host_keys.into_iter().filter(HostKey::can_be_sent);
            self.bindings_mut(device).rebind(action, host_keys.collect());
        }
        Ok(())
    }
}

/// Using them.
impl Settings {
    /// Puts a run on the handset that the user has chosen, if any. An applet that does not fit that
    /// one stays on its own.
    pub fn put_on_chosen_handset(&self, config: &mut RunConfig) {
        match self.device.map(|device| on_handset(config, Some(device))) {
            Some(Ok(chosen)) => *config = chosen,
            Some(Err(error)) => log::warn!("the chosen handset is not used: {error:#}"),
            None => {}
        }
    }

    pub(crate) fn bindings(&self, device: Device) -> &Bindings {
        &self.bindings[device as usize]
    }

    pub(crate) fn bindings_mut(&mut self, device: Device) -> &mut Bindings {
        &mut self.bindings[device as usize]
    }

    /// All that can be kept, always in the same order.
    pub(crate) fn choices(&self) -> Vec<Choice> {
        let plain: [(&str, String); 10] = [
            ("volume", self.volume.to_string()),
            ("muted", self.is_muted.to_string()),
            ("bare", self.is_bare.to_string()),
            ("language", quoted(self.language.as_deref().unwrap_or_default())),
            ("device", quoted(self.device.unwrap_or(AUTOMATIC))),
            ("scale", self.scale.to_string()),
            ("full_screen", self.is_full_screen.to_string()),
            ("pause_unfocused", self.pauses_unfocused.to_string()),
            ("rumble", self.rumbles.to_string()),
            ("dead_zone", self.dead_zone.to_string()),
        ];
        let mut choices: Vec<Choice> =
            plain.into_iter().map(|(name, value)| Choice { table: None, name, value }).collect();
        for device in [Device::Keyboard, Device::Pad] {
            for action in Action::all() {
                let keys: Vec<String> = self.bindings(device).keys_of(action);
                let keys: Vec<String> = keys.iter().map(|key| quoted(key)).collect();
                let value: String = format!("[{}]", keys.join(", "));
                choices.push(Choice { table: Some(device.table()), name: action.name(), value });
            }
        }
        choices
    }
}

/// The same run on a built-in handset, or on the one that its applet asks for.
pub(crate) fn on_handset(config: &RunConfig, device: Option<&str>) -> Result<RunConfig> {
    let own: Option<Profile> = config.package()?.manifest().profile();
    let mut moved: RunConfig = config.clone();
    moved.setup.profile = device.and_then(Profile::named).or(own).unwrap_or_default();
    moved.setup.gives_own_screens = device.is_none();
    moved.check_module().map(|()| moved)
}

impl KeyNames {
    fn parse(&self, device: Device) -> Result<Vec<HostKey>> {
        let names: &[String] = match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Many(names) => names,
        };
        ensure!(names.len() <= MAX_KEYS_PER_ACTION, "it has more than {MAX_KEYS_PER_ACTION} keys");
        let parse: fn(&str) -> Result<HostKey> = match device {
            Device::Keyboard => HostKey::parse,
            Device::Pad => gamepad::parse_button,
        };
        names.iter().map(|name| parse(name)).collect()
    }
}
