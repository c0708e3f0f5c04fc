//! The handset's language, from what a person or a system calls it.

use anyhow::{Result, ensure};

/// The languages that the handset itself speaks, as people name them.
const NAMES: [(&str, &[&str]); 2] = [
    ("en", &["english", "英文", "英语", "eng"]),
    ("zh", &["chinese", "mandarin", "中文", "简体中文", "汉语", "cn", "chs", "zho", "chi"]),
];

/// A tag in lower case, such as `zh` for `Chinese` or `pt-br` for `pt-BR`.
///
/// # Errors
/// If it is neither a tag nor a known name.
pub fn language_tag(name: &str) -> Result<String> {
    let name: String = name.trim().to_lowercase();
    if let Some((tag, _)) = NAMES.iter().find(|(_, names)| names.contains(&name.as_str())) {
        return Ok((*tag).into());
    }
    let primary: &str = name.split(['-', '_', '.']).next().unwrap_or_default();
    ensure!(
        (2..=3).contains(&primary.len()) && primary.bytes().all(|byte| byte.is_ascii_lowercase()),
        "`{}` is not a language tag, such as en or zh",
        name.escape_debug()
    );
    Ok(name)
}
