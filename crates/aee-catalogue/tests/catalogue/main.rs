//! Catalogues, licences and the Shop, with no disk or network.

mod indices;
mod installing;
mod kit;
mod licences;
mod shop;
