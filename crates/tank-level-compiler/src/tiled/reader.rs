//! Reads a map, and follows its references to tilesets and templates.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::element::Element;
use super::error::{ReadError, Result};
use super::files::{self, Files};
use super::inheritance::SavedObject;
use super::json;
use super::map::{Layer, LayerContent, Map};
use super::object::{Object, Position};
use super::project::{Project, Usage};
use super::property::PropertySet;
use super::tileset::{Tileset, Tilesets};
use crate::remarks::{Remarks, quoted};

/// Every use of a template copies it.
const LARGEST_TEMPLATE_KIB: usize = 16;

/// The map, and the files that were tried, whether or not it loaded.
pub(crate) fn load(path: &Path, remarks: &mut Remarks) -> (Option<Map>, Vec<PathBuf>) {
    let mut reader = Reader {
        path,
        files: Files::default(),
        project_files: Files::default(),
        project: Project::default(),
        tilesets: BTreeMap::new(),
        templates: BTreeMap::new(),
        remarks,
    };
    let map: Option<Map> =
        reader.map().map_err(|error| reader.remarks.problem(&error.subject(), error.cause)).ok();
    (map, reader.files.into_paths().chain(reader.project_files.into_paths()).collect())
}

struct Reader<'a> {
    path: &'a Path,
    files: Files,
    /// Counted apart, so that a project never takes a map past its limits.
    project_files: Files,
    project: Project,
    tilesets: BTreeMap<PathBuf, Result<Rc<Tileset>>>,
    templates: BTreeMap<PathBuf, Result<SavedObject>>,
    remarks: &'a mut Remarks,
}

impl Reader<'_> {
    fn map(&mut self) -> Result<Map> {
        let text: String = self.files.text(self.path, "it", None)?;
        if json::is_json(&text) {
            return Err(ReadError::new(None, "not XML: in Tiled, save the map as TMX, not JSON"));
        }
        let map: Element = files::parse(&text, "map")?;
        check_orientation(&map)?;
        self.project = Project::find(self.path, &mut self.project_files, self.remarks);
        let tilesets: Tilesets = self.tilesets(&map, self.path)?;
        let mut properties: Vec<Rc<PropertySet>> =
            vec![Rc::new(PropertySet::of(&map, &self.project.enums))];
        properties.extend(map.class().and_then(|class| self.project.defaults(class, Usage::Map)));
        Ok(Map {
            project: self.project.path.clone(),
            size: size_of(&map)?,
            properties,
            layers: self.layers(&map, &tilesets)?,
        })
    }

    fn layers(&mut self, parent: &Element, tilesets: &Tilesets) -> Result<Vec<Layer>> {
        let mut layers: Vec<Layer> = Vec::new();
        for layer in &parent.children {
            let content: LayerContent = match layer.name.as_str() {
                "properties" | "tileset" => continue,
                _ if layer.flag("visible") == Some(false) => LayerContent::Hidden,
                "group" => LayerContent::Group {
                    offset: offset_of(layer)?,
                    layers: self.layers(layer, tilesets)?,
                },
                "objectgroup" => LayerContent::Objects {
                    offset: offset_of(layer)?,
                    objects: (layer.children.iter())
                        .map(|object: &Element| self.object(object, tilesets))
                        .collect::<Result<_>>()?,
                },
                _ => LayerContent::Paint,
            };
            let name: String = layer.attribute("name").unwrap_or_default().to_owned();
            layers.push(Layer { name, content });
        }
        Ok(layers)
    }

    fn object(&mut self, element: &Element, tilesets: &Tilesets) -> Result<Object> {
        let mut saved = SavedObject::read(element, tilesets, &self.project.enums)?;
        if let Some(reference) = element.attribute("template") {
            let path: PathBuf = files::beside(self.path, reference);
            match self.template(path, element.line) {
                Ok(template) => saved = saved.with_template(template),
                Err(error) if element.flag("visible") == Some(false) && !error.is_past_limit => {}
                Err(error) => return Err(error),
            }
        }
        saved.resolve(&self.project, &mut self.files)
    }

    fn template(&mut self, path: PathBuf, line: Option<usize>) -> Result<SavedObject> {
        if let Some(known) = self.templates.get(&path) {
            return known.clone();
        }
        let template: Result<SavedObject> = (self.files.text(&path, path.display(), line))
            .and_then(|text| {
                self.parse_template(&text, &path).map_err(|error| error.in_file(&path))
            });
        self.templates.insert(path, template.clone());
        template
    }

    fn parse_template(&mut self, text: &str, path: &Path) -> Result<SavedObject> {
        if text.len() > LARGEST_TEMPLATE_KIB * 1024 {
            let cause: String = format!("a template may be at most {LARGEST_TEMPLATE_KIB} KiB");
            return Err(ReadError::past_limit(None, cause));
        }
        let template: Element = files::parse(text, "template")?;
        let object: &Element =
            template.child("object").ok_or_else(|| template.error("the template has no object"))?;
        if object.attribute("template").is_some() {
            return Err(object.error("a template cannot be made from another template"));
        }
        SavedObject::read(object, &self.tilesets(&template, path)?, &self.project.enums)
    }

    /// Those of the map or the template in `file`.
    fn tilesets(&mut self, parent: &Element, file: &Path) -> Result<Tilesets> {
        let mut tilesets = Tilesets::new();
        for element in parent.children_named("tileset") {
            let tileset: Result<Rc<Tileset>> = match element.attribute("source") {
                Some(source) => self.external_tileset(source, file, element.line),
                None => Ok(Rc::new(Tileset::read(element, file, &self.project.enums))),
            };
            match tileset {
                Err(error) if error.is_past_limit => return Err(error),
                _ => tilesets.insert(element.whole_number("firstgid")?.unwrap_or(1), tileset),
            };
        }
        Ok(tilesets)
    }

    fn external_tileset(
        &mut self,
        source: &str,
        file: &Path,
        line: Option<usize>,
    ) -> Result<Rc<Tileset>> {
        let path: PathBuf = files::beside(file, source);
        if let Some(known) = self.tilesets.get(&path) {
            return known.clone();
        }
        let tileset: Result<Rc<Tileset>> = (self.files.text(&path, path.display(), line))
            .map_err(|error| if file == self.path { error } else { error.in_file(file) })
            .and_then(|text| files::parse(&text, "tileset").map_err(|error| error.in_file(&path)))
            .map(|element: Element| Rc::new(Tileset::read(&element, &path, &self.project.enums)));
        if let Err(error @ ReadError { is_past_limit: false, .. }) = &tileset {
            let cause: String = format!("{}; only tile objects need a tileset", error.cause);
            self.remarks.note(&error.subject(), cause);
        }
        self.tilesets.insert(path, tileset.clone());
        tileset
    }
}

fn check_orientation(map: &Element) -> Result<()> {
    let cause: String = match map.attribute("orientation").unwrap_or_default() {
        "orthogonal" => return Ok(()),
        known @ ("isometric" | "staggered" | "hexagonal" | "oblique") => format!("it is {known}"),
        other => format!("its orientation is {}", quoted(other)),
    };
    Err(ReadError::new(None, format!("{cause}, and must be orthogonal")))
}

fn size_of(map: &Element) -> Result<Option<[u64; 2]>> {
    if map.flag("infinite") == Some(true) {
        return Ok(None);
    }
    let count = |key: &str| -> Result<u64> {
        let missing = || map.error(format!("<map> has no {key}"));
        map.whole_number(key)?.map(u64::from).ok_or_else(missing)
    };
    Ok(Some([count("width")? * count("tilewidth")?, count("height")? * count("tileheight")?]))
}

fn offset_of(layer: &Element) -> Result<Position> {
    Ok([layer.number("offsetx")?, layer.number("offsety")?].map(Option::unwrap_or_default))
}
