//! Catalogues and licences, with no disk or network.

mod indices;
mod installing;
mod kit;
mod licences;
