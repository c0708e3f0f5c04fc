//! Pixels, images, sound, typing, and the warnings for what is dropped.

mod images;
mod kit;
mod models;
mod prices;
mod sound;
mod typing;
