//! `aee new`.

use std::path::{Path, PathBuf};

use aee_formats::text::printable_path;
use aee_runtime::Manifest;
use aee_sdk::ClassId;
use aee_tools::disk::{self, At};
use aee_tools::project::{brew, c_header};
use aee_tools::source_tree;
use anyhow::{Context, Result, ensure};

use crate::args::{Language, NewArgs};
use crate::terminal;

const SETTINGS: (&str, &str) = ("aee.toml", include_str!("../../template/aee.toml.in"));
const RUST_TEMPLATE: [(&str, &str); 5] = [
    ("Cargo.toml", include_str!("../../template/Cargo.toml.in")),
    SETTINGS,
    ("src/lib.rs", include_str!("../../template/lib.rs")),
    ("tests/budget.rs", include_str!("../../template/budget.rs")),
    (".gitignore", "/target\n*.aee\n"),
];

const C_TEMPLATE: [(&str, &str); 4] = [
    SETTINGS,
    ("src/applet.c", include_str!("../../template/applet.c")),
    ("src/aee.h", "{header}"),
    (".gitignore", "*.aee\n"),
];

const BREW_TEMPLATE: [(&str, &str); 3] = [
    ("aee.toml", include_str!("../../template/brew.toml.in")),
    ("src/applet.c", include_str!("../../template/brew.c")),
    (".gitignore", "*.aee\n*.zip\n"),
];

/// Where the new project finds AEE's crates.
enum Sdk {
    Tree(PathBuf),
    Git(String),
}

impl Sdk {
    fn find(given: Option<&str>) -> Result<Self> {
        if let Some(url) = given.filter(|given| given.contains("://")) {
            return Ok(Self::Git(url.into()));
        }
        let tree: PathBuf = given.map_or_else(source_tree::root, PathBuf::from);
        ensure!(
            tree.join("crates/aee-sdk/Cargo.toml").exists(),
            "{}: AEE's source tree is not there; name it, or its git URL, with --sdk",
            printable_path(&tree)
        );
        Ok(Self::Tree(std::path::absolute(tree)?))
    }

    fn dependency(&self, name: &str) -> Result<String> {
        Ok(match self {
            Self::Git(url) => format!("{{ git = {} }}", toml::Value::from(url.as_str())),
            Self::Tree(tree) => {
                let path: PathBuf = tree.join("crates").join(name);
                format!(
                    "{{ path = {} }}",
                    toml::Value::from(path.to_str().context("its name is not UTF-8").at(tree)?)
                )
            }
        })
    }
}

/// Cargo takes fewer names than a handset does.
fn crate_name(name: &str) -> String {
    let plain: String =
        name.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    match plain.trim_matches('-') {
        "" => "applet".into(),
        plain
            if plain.starts_with(|letter: char| letter.is_ascii_digit())
                || plain.starts_with("aee") =>
        {
            format!("applet-{plain}")
        }
        plain @ ("test" | "std" | "core" | "alloc" | "log" | "serde" | "budget") => {
            format!("applet-{plain}")
        }
        plain => plain.into(),
    }
}

pub fn new(NewArgs { dir, sdk, lang }: &NewArgs) -> Result<()> {
    let title: String =
        std::path::absolute(dir).at(dir)?.file_name().unwrap_or_default().to_string_lossy().into();
    let name: String = title
        .replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-")
        .trim_matches(['-', '_'])
        .into();
    ensure!(
        Manifest::is_valid_name(&name) && title.len() <= 64,
        "{}: an applet's name needs a letter or digit, at most 64 bytes, and to be no device of \
         Windows, such as AUX",
        printable_path(dir)
    );
    ensure!(
        !dir.exists() || dir.read_dir().at(dir)?.next().is_none(),
        "{}: the folder is not empty",
        printable_path(dir)
    );
    let class: ClassId = Manifest::new(&name).applets[0].class;
    let mut fields: Vec<(&str, String)> = vec![
        ("{crate}", crate_name(&name)),
        ("{class}", class.to_string()),
        ("{name}", name.clone()),
        ("{title}", toml::Value::from(title).to_string()),
    ];
    let last_step: &str = match lang {
        Language::Rust => {
            let sdk = Sdk::find(sdk.as_deref())?;
            fields.extend([
                ("{aee-sdk}", sdk.dependency("aee-sdk")?),
                ("{aee-test}", sdk.dependency("aee-test")?),
            ]);
            write_files(dir, &RUST_TEMPLATE, &fields)?;
            if let Sdk::Tree(tree) = &sdk {
                copy_lock_file(tree, dir)?;
            }
            "cargo test"
        }
        Language::C => {
            fields.push(("{header}", c_header::text()));
            write_files(dir, &C_TEMPLATE, &fields)?;
            "aee pack"
        }
        Language::Brew => {
            fields.push(("{macro}", brew::kit::macro_name(&name)));
            write_files(dir, &BREW_TEMPLATE, &fields)?;
            disk::write(&dir.join(format!("src/{name}.bid")), brew::bid(&name, class).as_bytes())?;
            brew::kit::write(&dir.join("kit"))?;
            "aee pack"
        }
    };
    let folder: String = disk::quoted(dir);
    terminal::print(&format!(
        "Made {folder}. Next:\n\n    cd {folder}\n    aee run . --watch\n    {last_step}"
    ));
    Ok(())
}

fn write_files(dir: &Path, templates: &[(&str, &str)], fields: &[(&str, String)]) -> Result<()> {
    for &(file, template) in templates {
        let text: String = fields
            .iter()
            .fold(template.into(), |text: String, (field, value)| text.replace(field, value));
        let path: PathBuf = dir.join(file);
        std::fs::create_dir_all(path.parent().unwrap_or(dir)).at(dir)?;
        disk::write(&path, text.as_bytes())?;
    }
    Ok(())
}

/// Starts the project on the versions that AEE was tested with. Cargo drops the ones it does not need.
fn copy_lock_file(tree: &Path, project: &Path) -> Result<()> {
    let lock: PathBuf = tree.join("Cargo.lock");
    if lock.exists() {
        disk::write(&project.join("Cargo.lock"), &std::fs::read(&lock).at(&lock)?)?;
    }
    Ok(())
}
