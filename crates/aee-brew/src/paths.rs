//! BREW's paths, and their names in the handset's flat folders.

/// The longest path that BREW has room for.
pub(crate) const MAX_BYTES: usize = 63;
/// A path that starts so is in the shared folder.
pub(crate) const SHARED: &str = "fs:/shared/";

/// A path in one spelling: lower case, from the module's own folder or from [`SHARED`], with no
/// slash at its end. There is none for a path that leads anywhere else.
pub(crate) fn normalise(path: &str) -> Option<String> {
    let path: String = path.to_lowercase().replace('\\', "/") + "/";
    let (root, rest): (&str, &str) = match path.strip_prefix("fs:/") {
        Some(rest) => match rest.split_once('/')? {
            ("~", rest) => ("", rest),
            ("shared", rest) => (SHARED, rest),
            _ => return None,
        },
        None => path.strip_prefix("../shared/").map_or(("", &path), |rest| (SHARED, rest)),
    };
    let mut parts: Vec<&str> = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ if part.contains(|letter: char| letter.is_control() || letter == ':') => return None,
            _ => parts.push(part),
        }
    }
    let path: String = parts.join("/");
    (path.len() <= MAX_BYTES).then(|| root.to_owned() + &path)
}

/// What the paths inside a folder start with.
pub(crate) fn inside(folder: &str) -> String {
    if folder.is_empty() || folder == SHARED { folder.into() } else { format!("{folder}/") }
}

/// The file name that stands for a path. A slash becomes `^`, and whatever else a system might
/// refuse becomes `%` and its code. A plain name stays as it is.
pub(crate) fn flatten(path: &str) -> String {
    let stem: &str = path.split('.').next().unwrap_or_default();
    let is_device: bool = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.strip_suffix(|last: char| last.is_ascii_digit()).unwrap_or(stem));
    let spell = |(place, letter): (usize, char)| -> String {
        let is_at_an_end: bool = place == 0 || place + 1 == path.len();
        let is_refused: bool = "%^?<>*|\"".contains(letter)
            || is_at_an_end && ". ".contains(letter)
            || place == 0 && is_device;
        match letter {
            '/' => "^".into(),
            _ if is_refused => format!("%{:02x}", letter as u8),
            _ => letter.into(),
        }
    };
    path.char_indices().map(spell).collect()
}

pub(crate) fn unflatten(name: &str) -> String {
    let name: String = name.to_lowercase().replace('^', "/");
    let mut pieces = name.split('%');
    let first: String = pieces.next().unwrap_or_default().into();
    pieces.fold(first, |path, piece| {
        match piece.get(..2).and_then(|code| u8::from_str_radix(code, 16).ok()) {
            Some(code) => format!("{path}{}{}", char::from(code), &piece[2..]),
            None => format!("{path}%{piece}"),
        }
    })
}
