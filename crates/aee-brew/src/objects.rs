//! What the handset keeps for each object that it has given to a module. States hold these types,
//! in an encoding without names, so a change to a field needs a new version of the saved module.
//!
//! An address of 0 is none. Texts and pixels are in the module's heap, and so count against it.

use aee_sdk::{Rect, Voice};
use serde::{Deserialize, Serialize};

use crate::rgb::{ColorItem, Rgb, STANDARD_COLORS};

/// BREW's AEERect.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Area(pub [i16; 4]);

impl From<Area> for Rect {
    fn from(Area([x, y, width, height]): Area) -> Self {
        Self::new(x.into(), y.into(), width.into(), height.into())
    }
}

impl From<Rect> for Area {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self([x, y, width, height].map(|value| value as i16))
    }
}

/// A function of the module's, and the first argument that it gets.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Callback {
    pub function: u32,
    pub data: u32,
}

/// The data of one kind of object.
pub(crate) trait Part: Sized {
    fn of(object: &mut Object) -> Option<&mut Self>;
}

macro_rules! objects {
    ($($kind:ident,)*) => {
        #[derive(Clone, Serialize, Deserialize)]
        pub(crate) enum Object {
            $($kind($kind),)*
        }

        /// A table of functions. Its number is part of their addresses, and so never changes.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Table {
            Helpers,
            Callbacks,
            $($kind,)*
        }

        impl Object {
            pub(crate) fn table(&self) -> Table {
                match self {
                    $(Self::$kind(_) => Table::$kind,)*
                }
            }
        }

        $(impl Part for $kind {
            fn of(object: &mut Object) -> Option<&mut Self> {
                if let Object::$kind(part) = object { Some(part) } else { None }
            }
        })*
    };
}

objects! {
    Shell, Display, Graphics, Bitmap, Image, Menu, StaticText, TextEntry, FileManager, File,
    MemoryStream, Sound, HeapAccess, Media, Licence,
}

impl Object {
    /// The objects and blocks that go when it does.
    pub(crate) fn holdings(&self) -> Vec<u32> {
        match self {
            Self::Display(display) => vec![display.destination],
            Self::Graphics(graphics) => vec![graphics.destination, graphics.clip_corners],
            Self::Image(image) => vec![image.bitmap, image.opacities, image.display],
            Self::Menu(menu) => {
                let items = menu.items.iter().flat_map(|item| [item.text, item.image]);
                items.chain([menu.control.title]).collect()
            }
            Self::StaticText(text) => vec![text.control.title, text.text],
            Self::TextEntry(entry) => vec![entry.control.title, entry.text, entry.soft_keys],
            Self::MemoryStream(stream) if stream.on_free.is_none() => vec![stream.buffer],
            _ => Vec::new(),
        }
    }

    pub(crate) fn control(&mut self) -> Option<&mut Control> {
        match self {
            Self::Menu(Menu { control, .. })
            | Self::StaticText(StaticText { control, .. })
            | Self::TextEntry(TextEntry { control, .. }) => Some(control),
            _ => None,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Shell;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Display {
    /// With none, it draws on the screen.
    pub destination: u32,
    pub clip: Option<Area>,
    pub colors: [Rgb; STANDARD_COLORS.len()],
}

impl Default for Display {
    fn default() -> Self {
        Self { destination: 0, clip: None, colors: STANDARD_COLORS.map(Rgb::hex) }
    }
}

impl Display {
    pub(crate) fn color(&self, item: ColorItem) -> Rgb {
        self.colors[item as usize]
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Graphics {
    pub destination: u32,
    pub background: Rgb,
    pub line: Rgb,
    pub fill: Rgb,
    pub fills: bool,
    pub point_size: u8,
    pub paint_mode: u8,
    pub stroke: u8,
    pub hint: u8,
    pub viewport: Option<Area>,
    pub is_framed: bool,
    /// The point of the world that is at the viewport's top left.
    pub origin: [i16; 2],
    /// BREW's AEEClip.
    pub clip: [u16; 8],
    /// A copy of a clipping polygon's corners.
    pub clip_corners: u32,
}

/// All of it is in the module's memory, as an IDIB.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bitmap;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Image {
    pub bitmap: u32,
    /// A byte for each pixel, unless all are opaque.
    pub opacities: u32,
    pub display: u32,
    pub offset: [i16; 2],
    pub draw_size: Option<[i16; 2]>,
    pub scaled_size: Option<[i16; 2]>,
    pub frame_width: u16,
    pub frame_count: u16,
    pub operation: u8,
    pub millis_a_frame: u32,
    /// Where it was last started, and the frame that comes next.
    pub animation: ([i16; 2], u16),
    pub on_decoded: Callback,
    pub on_redraw: Callback,
}

/// What every control has.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Control {
    pub area: Area,
    pub properties: u32,
    pub is_active: bool,
    pub title: u32,
    /// The first row in view.
    pub top: u16,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum MenuForm {
    #[default]
    Vertical,
    SoftKeys,
    OneLine,
    Icons,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Menu {
    pub control: Control,
    pub form: MenuForm,
    pub items: Vec<MenuItem>,
    pub selected: u16,
    pub is_silent: bool,
    /// In the order of AEEMenuColors. With none, the display's is used.
    pub colors: [Option<Rgb>; 9],
    /// BREW's AEEItemStyle, for the other items and for the selected one.
    pub own_styles: [Option<[u16; 6]>; 2],
}

impl Menu {
    /// No frame, a little padding, and transparent icons.
    pub(crate) const STANDARD_STYLE: [u16; 6] = [0, 0, 2, 1, 7, 0];

    pub(crate) fn styles(&self) -> [[u16; 6]; 2] {
        self.own_styles.map(|own| own.unwrap_or(Self::STANDARD_STYLE))
    }

    pub(crate) fn chosen(&self) -> Option<MenuItem> {
        self.items.get(usize::from(self.selected)).copied()
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct MenuItem {
    pub id: u16,
    pub text: u32,
    pub image: u32,
    pub font: u16,
    pub data: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct StaticText {
    pub control: Control,
    pub text: u32,
    pub title_font: u16,
    pub text_font: u16,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct TextEntry {
    pub control: Control,
    pub text: u32,
    /// Zero is no limit of its own.
    pub max_characters: u16,
    pub cursor: u16,
    pub types_digits: bool,
    pub types_capitals: bool,
    pub command: Option<u16>,
    pub soft_keys: u32,
    /// The digit whose letter can still change, and that letter's place among its own.
    pub cycling: Option<(u8, u8)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct FileManager {
    pub last_error: u32,
    pub listing: Option<Listing>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Listing {
    pub folder: String,
    pub wants_folders: bool,
    /// The last path that it gave.
    pub last: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct File {
    pub path: String,
    pub position: u32,
    pub can_write: bool,
    pub appends: bool,
    /// It hears of this file's errors, if it is still there.
    pub manager: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct MemoryStream {
    pub buffer: u32,
    pub length: u32,
    pub position: u32,
    /// If there is one, it is called in place of freeing the buffer.
    pub on_free: Option<Callback>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Sound {
    pub on_status: Callback,
    /// BREW's AEESoundInfo.
    pub settings: [u8; 5],
    pub volume: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct HeapAccess;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Media {
    pub class: u32,
    /// As the handset names it.
    pub resource: String,
    pub is_song: bool,
    pub on_status: Callback,
    pub volume: u8,
    pub repeats: u32,
    /// Zero unless it is playing or paused.
    pub plays_left: u32,
    /// The milliseconds that were left.
    pub paused_with: Option<u32>,
}

impl Media {
    /// One song and one sample are heard at a time.
    pub(crate) fn voice(&self) -> Voice {
        if self.is_song { Voice::Music } else { Voice::Bass }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Licence;
