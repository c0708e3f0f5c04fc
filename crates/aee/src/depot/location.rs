//! Where a catalogue is.

use std::fmt;
use std::path::{Path, PathBuf};

use aee_catalogue::Index;
use aee_formats::text::printable;
use anyhow::{Result, bail, ensure};

use crate::paths;

const MAX_BYTES: usize = 1000;
/// People copy the address of the page that they see.
const ENTRANCES: [&str; 2] = ["index.html", Index::FILE];

/// As text, it is the same however the user spelled it.
#[derive(Clone)]
pub enum Location {
    /// With no slash at its end.
    Web(String),
    Folder(PathBuf),
}

fn web_address(scheme: &str, rest: &str) -> Result<String> {
    let scheme: String = scheme.to_lowercase();
    let rest: &str = rest.split(['?', '#']).next().unwrap_or_default();
    let (host, path): (&str, &str) = rest.split_once('/').unwrap_or((rest, ""));
    ensure!(["http", "https"].contains(&&*scheme), "an address begins with https:// or http://");
    ensure!(!host.is_empty(), "the address names no host");
    ensure!(!host.contains('@'), "a catalogue's address cannot hold a user's name or password");
    let mut parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
    parts.pop_if(|last| ENTRANCES.contains(last));
    let host: String = host.to_lowercase();
    parts.insert(0, &host);
    Ok(format!("{scheme}://{}", parts.join("/")))
}

fn folder(path: &Path) -> Result<PathBuf> {
    let mut path: PathBuf = paths::resolved(path)?;
    if ENTRANCES.iter().any(|entrance| path.ends_with(entrance)) && !path.is_dir() {
        path.pop();
    }
    ensure!(path.to_str().is_some(), "the folder's path is not Unicode");
    Ok(path)
}

impl Location {
    /// From what the user typed. It need not exist.
    pub fn parse(text: &str) -> Result<Self> {
        let parsed: Result<Self> = match text.trim().split_once("://") {
            Some((scheme, rest)) => web_address(scheme, rest).map(Self::Web),
            None => folder(text.as_ref()).map(Self::Folder),
        };
        match parsed {
            Ok(location) if location.to_string().len() <= MAX_BYTES => Ok(location),
            Ok(_) => bail!("{:.80}: it is over the limit of {MAX_BYTES} bytes", printable(text)),
            Err(error) => Err(error.context(printable(text))),
        }
    }

    /// From its own text.
    pub(super) fn stored(text: &str) -> Self {
        if text.contains("://") { Self::Web(text.into()) } else { Self::Folder(text.into()) }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Web(address) => formatter.write_str(address),
            Self::Folder(path) => path.display().fmt(formatter),
        }
    }
}
