//! What each difficulty changes. The AI is the same on all three.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    /// The least lives that a level starts with.
    pub fn lives(self) -> u32 {
        [5, 3, 2][self as usize]
    }

    pub fn armour(self) -> u32 {
        [10, 8, 6][self as usize]
    }

    pub fn enemy_shell_speed(self, normal: i32) -> i32 {
        normal * [6, 8, 10][self as usize] / 8
    }

    pub fn score(self, points: u32) -> u32 {
        points * [1, 2, 3][self as usize]
    }
}
