//! The module information file, `.mif`: a module's applets, its maker and its privileges.

use std::collections::{BTreeMap, BTreeSet};

use aee_sdk::ClassId;

use crate::container::{self, Index, ItemType};

/// The most applets that one module may have.
pub const MAX_APPLETS: usize = 64;
/// The longest `.mif` that is read or written.
pub const MAX_BYTES: usize = 1 << 20;

const AUTHOR: u16 = 6;
const COPYRIGHT: u16 = 7;
const VERSION: u16 = 8;

const MODULE_RECORD: u16 = 0;
const MODULE_RECORD_BYTES: usize = 40;
const MODULE_FORMAT: u16 = 0x1002;
const PRIVILEGES_AT: usize = 24;
const APPLET_COUNT_AT: usize = 28;

const APPLET_RECORDS: u16 = 2;
const APPLET_RECORD_BYTES: usize = 20;
/// An applet's name has its base ID, and its pictures the next three.
const BASE_ID_AT: usize = 8;
const BASE_ID_STEP: u16 = 20;
const FLAGS_AT: usize = 18;
const HIDDEN: u8 = 1;

/// What a `.mif` says. A text that it lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mif {
    /// An extension, which only serves other modules, has none.
    pub applets: Vec<Applet>,
    /// Who made the module.
    pub author: String,
    /// Its copyright notice.
    pub copyright: String,
    /// Free text, such as `Version 1.0`.
    pub version: String,
    /// What it may do.
    pub privileges: Privileges,
}

/// One applet of a module. Each picture is a whole PNG or BMP file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Applet {
    /// The class that the module is asked to create.
    pub class: ClassId,
    /// What a launcher calls it.
    pub name: String,
    /// Usually 26 pixels square.
    pub icon: Option<Vec<u8>>,
    /// Up to 65 by 42.
    pub image: Option<Vec<u8>>,
    /// Usually 16 square.
    pub thumbnail: Option<Vec<u8>>,
    /// Whether a launcher leaves it out.
    pub is_hidden: bool,
}

/// BREW's privilege bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Privileges(pub u32);

impl Privileges {
    /// Using files of its own.
    pub const FILE: Self = Self(1);
    /// Writing to the shared folder.
    pub const SHARED_WRITE: Self = Self(0x40);

    /// Whether all of `wanted` are among these.
    pub fn contains(self, wanted: Self) -> bool {
        self.0 & wanted.0 == wanted.0
    }
}

impl Mif {
    /// # Errors
    /// If it is no `.mif`, or is damaged. The message continues a sentence about the file.
    pub fn read(file: &[u8]) -> Result<Self, String> {
        check_length(file)?;
        let index = Index::read(file, file.len())?;
        let item = |item_type, id| index.find(item_type, id).map(|place| &file[place]);
        let text = |id| item(ItemType::STRING, id).map(container::text_of).unwrap_or_default();
        let module: &[u8] = item(ItemType::BINARY, MODULE_RECORD)
            .ok_or("it has no module record, so it may be a .bar under another name")?;
        let privileges: [u8; 4] =
            field(module, PRIVILEGES_AT).ok_or("its module record is cut short")?;
        // The module record's count of applets is wrong in some files, so it is not consulted.
        let listed: Option<&[u8]> = item(ItemType::BINARY, APPLET_RECORDS);
        let records = listed.unwrap_or_default().chunks(APPLET_RECORD_BYTES);
        // A few bytes at the end of a file from a phone belong to no record.
        let applets = records.take(MAX_APPLETS + 1).filter_map(|record| {
            let base = u16::from_le_bytes(field(record, BASE_ID_AT)?);
            let picture = |step: u16| -> Option<Vec<u8>> {
                container::file_of(item(ItemType::IMAGE, base.checked_add(step)?)?).map(Vec::from)
            };
            Some(Applet {
                class: ClassId(u32::from_le_bytes(field(record, 0)?)),
                name: text(base),
                icon: picture(1),
                image: picture(2),
                thumbnail: picture(3),
                is_hidden: record.get(FLAGS_AT).is_some_and(|flags| flags & HIDDEN != 0),
            })
        });
        let applets: Vec<Applet> = applets.collect();
        if applets.is_empty() && listed.is_some_and(|records| records.len() < APPLET_RECORD_BYTES) {
            return Err("its applet record is cut short".into());
        }
        check_applets(&applets)?;
        Ok(Self {
            applets,
            author: text(AUTHOR),
            copyright: text(COPYRIGHT),
            version: text(VERSION),
            privileges: Privileges(u32::from_le_bytes(privileges)),
        })
    }

    /// The file.
    ///
    /// # Errors
    /// If it is past a limit, or two applets have one class.
    pub fn write(&self) -> Result<Vec<u8>, String> {
        check_applets(&self.applets)?;
        let mut items: BTreeMap<(ItemType, u16), Vec<u8>> = BTreeMap::new();
        let mut texts: Vec<(u16, &String)> =
            vec![(AUTHOR, &self.author), (COPYRIGHT, &self.copyright), (VERSION, &self.version)];
        let mut records: Vec<u8> = Vec::new();
        for (applet, number) in self.applets.iter().zip(1..) {
            let base: u16 = number * BASE_ID_STEP;
            texts.push((base, &applet.name));
            for (picture, id) in
                [&applet.icon, &applet.image, &applet.thumbnail].into_iter().zip(base + 1..)
            {
                let Some(file) = picture else { continue };
                let mime_type = if file.starts_with(b"BM") { "image/bmp" } else { "image/png" };
                items.insert((ItemType::IMAGE, id), container::image_item(mime_type, file));
            }
            records.extend(record::<APPLET_RECORD_BYTES>(&[
                (0, &applet.class.0.to_le_bytes()),
                (BASE_ID_AT, &base.to_le_bytes()),
                (FLAGS_AT, &[if applet.is_hidden { HIDDEN } else { 0 }]),
            ]));
        }
        for (id, text) in texts.into_iter().filter(|(_, text)| !text.is_empty()) {
            items.insert((ItemType::STRING, id), container::string_item(text));
        }
        let module: [u8; MODULE_RECORD_BYTES] = record(&[
            (0, &MODULE_FORMAT.to_le_bytes()),
            (PRIVILEGES_AT, &self.privileges.0.to_le_bytes()),
            (APPLET_COUNT_AT, &(self.applets.len() as u16).to_le_bytes()),
        ]);
        items.insert((ItemType::BINARY, MODULE_RECORD), module.into());
        if !records.is_empty() {
            items.insert((ItemType::BINARY, APPLET_RECORDS), records);
        }
        let file: Vec<u8> = container::write(&items)?;
        check_length(&file).map(|()| file)
    }
}

fn field<const BYTES: usize>(record: &[u8], place: usize) -> Option<[u8; BYTES]> {
    record.get(place..)?.first_chunk().copied()
}

/// Zeros, with each field at its place.
fn record<const BYTES: usize>(fields: &[(usize, &[u8])]) -> [u8; BYTES] {
    let mut record: [u8; BYTES] = [0; BYTES];
    for &(place, bytes) in fields {
        record[place..place + bytes.len()].copy_from_slice(bytes);
    }
    record
}

fn check_length(file: &[u8]) -> Result<(), String> {
    match file.len() {
        ..=MAX_BYTES => Ok(()),
        length => Err(format!("it has {length} bytes, and the limit is {MAX_BYTES}")),
    }
}

fn check_applets(applets: &[Applet]) -> Result<(), String> {
    if applets.len() > MAX_APPLETS {
        return Err(format!("it lists over {MAX_APPLETS} applets"));
    }
    let mut seen: BTreeSet<ClassId> = BTreeSet::new();
    match applets.iter().find(|applet| !seen.insert(applet.class)) {
        Some(applet) => Err(format!("it lists the class {} twice", applet.class)),
        None => Ok(()),
    }
}
