//! Every word that the player reads.

use crate::level::LevelNumber;

pub struct Text {
    pub play: &'static str,
    pub help: &'static str,
    pub resume: &'static str,
    pub restart: &'static str,
    pub next_level: &'static str,
    pub quit: &'static str,
    pub back: &'static str,
    pub level: &'static str,
    pub arena: &'static str,
    pub objective: &'static str,
    pub paused: &'static str,
    pub cleared: &'static str,
    pub victory: &'static str,
    pub lost: &'static str,
    pub time: &'static str,
    pub destroyed: &'static str,
    pub accuracy: &'static str,
    pub level_names: [&'static str; LevelNumber::COUNT],
    pub level_hints: [[&'static str; 2]; LevelNumber::COUNT],
    pub hunters: &'static str,
    pub arena_objective: &'static str,
    /// What a key does, then the key.
    pub keys: [(&'static str, &'static str); 5],
}

pub const ENGLISH: Text = Text {
    play: "Play",
    help: "Help",
    resume: "Resume",
    restart: "Restart",
    next_level: "Next level",
    quit: "Quit to title",
    back: "Back",
    level: "Level",
    arena: "Arena",
    objective: "Destroy every tank",
    paused: "Paused",
    cleared: "Cleared!",
    victory: "Invincible!",
    lost: "Destroyed",
    time: "Time",
    destroyed: "Tanks",
    accuracy: "Accuracy",
    level_names: ["Brick Farm", "Dry Canyon", "Ice Fortress"],
    level_hints: [
        ["The turret aims itself.", "Keep moving to dodge."],
        ["Hunters will find you.", "Face a tank to lock it."],
        ["Heavies hit hard.", "Duck behind the walls."],
    ],
    hunters: "Hunters:",
    arena_objective: "Sit back and watch",
    keys: [
        ("Drive", "Up, 2"),
        ("Reverse", "Down, 8"),
        ("Turn", "Left, Right, 4, 6"),
        ("Fire", "Select, 5"),
        ("Pause", "CLR"),
    ],
};
