//! The handset, as applets of every kind meet it.
//!
//! A crate may use `export!` only once, so the other modules here are made with `Module::new`.

mod abi_manual;
mod add_ons;
mod brew_applet;
mod brew_interfaces;
mod drawing;
mod events;
mod examples;
mod explanations;
mod hostile_calls;
mod life_cycle_model;
mod loading;
mod manual;
mod media;
mod neighbours;
mod phone_states;
mod sandbox;
mod services;
mod terms;
