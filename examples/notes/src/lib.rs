//! One module with two applets. Notes keeps files, and calls a class in the `word-count` module.
//! About shows what the handset is.

mod about;
mod ids;
mod notes;

use ids::{ABOUT, NOTES};

aee_sdk::export! {
    applet NOTES => notes::Notes,
    applet ABOUT => about::About,
}
