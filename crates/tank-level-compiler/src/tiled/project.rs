//! The Tiled project round a map. It holds the defaults of classes and the labels of enums, which
//! Tiled shows but does not save in the map.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::element::Element;
use super::error::{ReadError, Result};
use super::files::{self, Files};
use super::json;
use super::property::{Enum, Enums, PropertySet};
use crate::remarks::{Remarks, Subject, quoted};

/// An enum's labels are cut to this many characters, as each use copies one.
const LONGEST_LABEL: usize = 256;

/// What a class is given to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Usage {
    Map,
    Object,
    Tile,
}

#[derive(Default)]
pub(super) struct Project {
    pub path: Option<PathBuf>,
    pub enums: Enums,
    classes: BTreeMap<Usage, BTreeMap<String, Rc<PropertySet>>>,
}

impl Project {
    /// The nearest project that holds the map. A map needs none, so what goes wrong is a note.
    pub fn find(map: &Path, files: &mut Files, remarks: &mut Remarks) -> Self {
        let Ok(map) = fs::canonicalize(files::beside(map, ".")) else { return Self::default() };
        let mut found: Option<Self> = None;
        for folder in map.ancestors() {
            for path in project_files(folder) {
                let subject = Subject(path.display().to_string());
                match read_json(&path, files) {
                    Err(error) => note_unread(&error, remarks),
                    Ok(file) if !has_types(&file) => {}
                    Ok(file) if folder != map && !lists_folder(&file, folder, &map) => {
                        remarks.note(&subject, "not used, as the map is in none of its folders")
                    }
                    Ok(_) if found.is_some() => {
                        remarks.note(&subject, "not used, as another project comes first")
                    }
                    Ok(file) => {
                        // One beside the map is no surprise.
                        if folder != map {
                            remarks.note(&subject, "this project's classes and enums are used");
                        }
                        found = Some(Self::read(&file, &path, files, remarks));
                    }
                }
            }
            if let Some(project) = found {
                return project;
            }
        }
        Self::default()
    }

    /// As in Tiled, the letter case of the name matters.
    pub fn defaults(&self, class: &str, usage: Usage) -> Option<Rc<PropertySet>> {
        self.classes.get(&usage)?.get(class).cloned()
    }

    fn read(file: &Value, path: &Path, files: &mut Files, remarks: &mut Remarks) -> Self {
        let of_kind = |kind: &'static str| {
            let types = json::items(&file["propertyTypes"]).iter();
            types.filter(move |one: &&Value| one["type"] == kind)
        };
        let enums: Enums = of_kind("enum").map(named_enum).collect();
        let mut project = Self { path: Some(path.into()), enums, ..Self::default() };
        if let Some(reference) = object_types_file(file)
            && let Err(error) = project.add_object_types(&files::beside(path, reference), files)
        {
            note_unread(&error.in_file(path), remarks);
        }
        for class in of_kind("class") {
            let members: Vec<Element> = (json::items(&class["members"]).iter())
                .filter(|member: &&Value| member.is_object())
                .map(json::property)
                .collect();
            let usages = [("map", Usage::Map), ("object", Usage::Object), ("tile", Usage::Tile)]
                .into_iter()
                .filter(|(word, _)| json::items(&class["useAs"]).iter().any(|one| one == word))
                .map(|(_, usage)| usage);
            project.add_class(name_of(class), &members, usages, path);
        }
        project
    }

    /// Before Tiled 1.9, the defaults of objects were in a file of their own.
    fn add_object_types(&mut self, path: &Path, files: &mut Files) -> Result<()> {
        let text: String = files.text(path, path.display(), None)?;
        let types: Element =
            files::parse(&text, "objecttypes").map_err(|error| error.in_file(path))?;
        for one in &types.children {
            let name: &str = one.attribute("name").unwrap_or_default();
            self.add_class(name, &one.children, [Usage::Object], path);
        }
        Ok(())
    }

    fn add_class(
        &mut self,
        name: &str,
        members: &[Element],
        usages: impl IntoIterator<Item = Usage>,
        path: &Path,
    ) {
        let owner = Subject(format!("class {} in {}", quoted(name), path.display()));
        let defaults = Rc::new(PropertySet::new(members.iter(), &self.enums).owned_by(owner));
        for usage in usages.into_iter().filter(|_| !name.is_empty()) {
            self.classes.entry(usage).or_default().insert(name.to_owned(), defaults.clone());
        }
    }
}

/// In the order of their names.
fn project_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .map(|entry| entry.path())
        .filter(|path| {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("tiled-project"))
        })
        .collect();
    paths.sort();
    paths
}

fn read_json(path: &Path, files: &mut Files) -> Result<Value> {
    let text: Result<String> = files.text(path, "it", None);
    text.and_then(|text: String| json::parse(&text)).map_err(|error| error.in_file(path))
}

fn note_unread(error: &ReadError, remarks: &mut Remarks) {
    remarks.note(&error.subject(), format!("{}; its defaults are not used", error.cause));
}

fn has_types(file: &Value) -> bool {
    !json::items(&file["propertyTypes"]).is_empty() || object_types_file(file).is_some()
}

fn object_types_file(file: &Value) -> Option<&str> {
    file["objectTypesFile"].as_str().filter(|reference: &&str| !reference.is_empty())
}

fn lists_folder(file: &Value, project_folder: &Path, map_folder: &Path) -> bool {
    (json::items(&file["folders"]).iter())
        .filter_map(|listed: &Value| fs::canonicalize(project_folder.join(listed.as_str()?)).ok())
        .any(|listed: PathBuf| map_folder.starts_with(listed))
}

fn name_of(property_type: &Value) -> &str {
    property_type["name"].as_str().unwrap_or_default()
}

fn named_enum(fields: &Value) -> (String, Enum) {
    let label =
        |one: &Value| format!("{:.LONGEST_LABEL$}", one.as_str().unwrap_or_default().trim());
    let labels: Vec<String> = json::items(&fields["values"]).iter().map(label).collect();
    (name_of(fields).to_owned(), Enum { labels, is_flags: fields["valuesAsFlags"] == true })
}
