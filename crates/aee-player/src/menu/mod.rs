//! The menu: its pages, where their parts are, and the way through them.

mod cursor;
mod pages;
mod panel;
mod sheet;

pub(crate) use cursor::{Menu, Move};
pub(crate) use pages::Context;
pub(crate) use panel::{Panel, Part, Room};
pub(crate) use sheet::{Command, Dial, Mark, Page, Row, Sheet, Switch};
