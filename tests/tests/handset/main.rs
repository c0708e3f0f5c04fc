//! The handset, as applets of every kind meet it.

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
