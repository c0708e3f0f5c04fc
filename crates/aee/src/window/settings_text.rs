//! Changes values in the text of `settings.toml`, and leaves the rest as the user wrote it.

use aee_player::Choice;
use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

const BOM: char = '\u{FEFF}';

pub(super) fn edit(text: &str, choices: &[Choice]) -> Result<String> {
    let mut document: DocumentMut = text.trim_start_matches(BOM).parse()?;
    // With nothing else in the file, its comments would end up below what is added.
    let mut edited: String = if text.starts_with(BOM) { BOM.into() } else { String::new() };
    if document.is_empty() {
        edited.extend(document.to_string().lines().map(|line| format!("{line}\n")));
        document.set_trailing("");
    }
    for choice in choices {
        let mut table: &mut dyn TableLike = document.as_table_mut();
        if let Some(name) = choice.table {
            let mut new = Table::new();
            new.decor_mut().set_prefix("\n");
            let inner: &mut Item = table.entry(&spelling(table, name)).or_insert(Item::Table(new));
            table =
                inner.as_table_like_mut().with_context(|| format!("`{name}` is not a table"))?;
        }
        set(table, choice.name, choice.value.parse()?);
    }
    edited += &document.to_string();
    let edited: String = edited.replace("\r\n", "\n");
    Ok(if text.contains("\r\n") { edited.replace('\n', "\r\n") } else { edited })
}

/// The name in the letter case that the file has it in.
fn spelling(table: &dyn TableLike, name: &str) -> String {
    let spellings = table.iter().map(|(key, _)| key).filter(|key| key.eq_ignore_ascii_case(name));
    // Of several, the last in order of name is the one that counts.
    spellings.max().unwrap_or(name).into()
}

fn set(table: &mut dyn TableLike, name: &str, mut value: Value) {
    let key: String = spelling(table, name);
    let Some(old) = table.get_mut(&key).and_then(Item::as_value_mut) else {
        table.insert(&key, Item::Value(value));
        return;
    };
    *value.decor_mut() = old.decor().clone();
    let comments: String = comments_within(old);
    *old = value;
    if let Some(mut key) = table.key_mut(&key).filter(|_| !comments.is_empty()) {
        let above: &str =
            key.leaf_decor().prefix().and_then(|raw| raw.as_str()).unwrap_or_default();
        let above: String = format!("{comments}{above}");
        key.leaf_decor_mut().set_prefix(above);
    }
}

/// Those in a list of several lines, each on a line of its own.
fn comments_within(value: &Value) -> String {
    let Some(list) = value.as_array() else { return String::new() };
    let around = list.iter().flat_map(|item| [item.decor().prefix(), item.decor().suffix()]);
    let gaps = around.flatten().chain([list.trailing()]).filter_map(|raw| raw.as_str());
    let comments = gaps.flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty());
    comments.map(|comment| format!("{comment}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(text: &str) -> String {
        let choices = [
            Choice { table: None, name: "volume", value: "70".into() },
            Choice { table: Some("keys"), name: "up", value: r#"["I"]"#.into() },
        ];
        edit(text, &choices).unwrap()
    }

    #[test]
    fn only_the_chosen_values_change() {
        for (before, after) in [
            ("", "volume = 70\n\n[keys]\nup = [\"I\"]\n"),
            ("# Mine", "# Mine\nvolume = 70\n\n[keys]\nup = [\"I\"]\n"),
            (
                "\u{FEFF}# 我的\r\nVolume=1  # quiet\r\n\r\n[KEYS] # left hand\r\n# go\r\nUP = 'z'\r\n# end\r\n",
                "\u{FEFF}# 我的\r\nVolume=70  # quiet\r\n\r\n[KEYS] # left hand\r\n# go\r\nUP = [\"I\"]\r\n# end\r\n",
            ),
            ("keys = { up = 'z' } # short\n", "keys = { up = [\"I\"] } # short\nvolume = 70\n"),
            ("keys.down = 'z'\n", "keys.down = 'z'\nkeys.up = [\"I\"]\nvolume = 70\n"),
            (
                "[keys]\nup = [\n  'z', # one\n  'x', # two\n]\n",
                "volume = 70\n[keys]\n# one\n# two\nup = [\"I\"]\n",
            ),
        ] {
            assert_eq!(chosen(before), after);
        }
    }
}
