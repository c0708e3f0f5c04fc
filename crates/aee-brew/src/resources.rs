//! Items of the `.bar` and `.mif` files in a module's folder.

use aee_brew_files::container::{self, Index, ItemType};

use crate::disk::{DiskResult, Volume};
use crate::fault::Outcome;
use crate::guest::{Units, Width, units_of};
use crate::machine::Machine;
use crate::paths;

fn read_item(
    volume: &mut Volume<'_>,
    path: &str,
    kind: ItemType,
    id: u16,
) -> Option<(Vec<u8>, usize)> {
    let length: u32 = volume.length(path).ok()?;
    let header: Vec<u8> = volume.read(path, 0, Index::HEADER_BYTES as u32).ok()?;
    let index: Vec<u8> =
        volume.read(path, 0, Index::extent(&header).ok()?.try_into().ok()?).ok()?;
    let item = Index::read(&index, length as usize).ok().and_then(|index| index.find(kind, id));
    let bytes = item.and_then(|item| volume.read(path, item.start as u32, item.len() as u32).ok());
    // Whether or not there is such an item, the index has been read.
    Some((bytes.unwrap_or_default(), index.len()))
}

impl Machine<'_> {
    pub(crate) fn volume(&mut self) -> Volume<'_> {
        Volume::new(&mut self.disk, self.program, self.host)
    }

    /// The path that a module's string names, unless it leads out of the module's reach.
    pub(crate) fn path(&mut self, name: u32) -> Outcome<Option<String>> {
        Ok(paths::normalise(&self.byte_text_within(name, 256)?))
    }

    pub(crate) fn whole_file(&mut self, path: &str) -> Outcome<DiskResult<Vec<u8>>> {
        let bytes: DiskResult<Vec<u8>> = self.volume().read(path, 0, u32::MAX);
        self.charge(bytes.as_ref().map_or(0, Vec::len) as u64)?;
        Ok(bytes)
    }

    pub(crate) fn item(&mut self, file: u32, id: u32, kind: ItemType) -> Outcome<Option<Vec<u8>>> {
        let Some(path) = self.path(file)?.filter(|_| file != 0) else { return Ok(None) };
        let Some((item, index_bytes)) = read_item(&mut self.volume(), &path, kind, id as u16)
        else {
            self.warn(&format!("found no resource file {path}, or a damaged one"))?;
            return Ok(None);
        };
        self.charge((item.len() + index_bytes) as u64)?;
        Ok((!item.is_empty()).then_some(item))
    }

    pub(crate) fn resource_string(&mut self, file: u32, id: u32) -> Outcome<Option<Units>> {
        Ok(self.item(file, id, ItemType::STRING)?.map(|item| units_of(&container::text_of(&item))))
    }

    /// A wide string, or if that is null the resource that stands in for it.
    pub(crate) fn string_or_resource(
        &mut self,
        text: u32,
        file: u32,
        id: u32,
    ) -> Outcome<Option<Units>> {
        if text == 0 {
            self.resource_string(file, id)
        } else {
            self.string(Width::Wide, text).map(Some)
        }
    }

    /// The picture file in an item. With no ID, `file` is itself a picture.
    pub(crate) fn picture_file(&mut self, file: u32, id: u32) -> Outcome<Option<Vec<u8>>> {
        if id as u16 != 0 {
            let item: Option<Vec<u8>> = self.item(file, id, ItemType::IMAGE)?;
            return Ok(item.as_deref().and_then(container::file_of).map(Vec::from));
        }
        let Some(path) = self.path(file)? else { return Ok(None) };
        Ok(self.whole_file(&path)?.ok())
    }
}
