//! Skill decides games: looking wins, and not looking loses.
//!
//! The sweep prints the table in `docs/tank-ai.md`.

use tank_applet::internals::{Difficulty, Pilot, Ticks};
use tank_level_format::Level;

use crate::campaign::resource;
use crate::players::{Player, stars};
use crate::worlds::{campaign, load};

/// The levels before this one teach.
const FIRST_REAL_LEVEL: u32 = 4;

/// The stars of each game.
fn games(player: Player, level: &Level, difficulty: Difficulty, seeds: u64) -> Vec<u8> {
    (0..seeds).map(|seed| stars(&player.play(level, difficulty, seed))).collect()
}

fn percent_won(games: &[u8]) -> usize {
    100 * games.iter().filter(|&&stars| stars > 0).count() / games.len()
}

#[test]
fn on_one_seed_looking_clears_every_level_and_not_looking_only_those_that_teach() {
    for (number, level) in campaign() {
        assert_ne!(games(Player::Autopilot, &level, Difficulty::Normal, 1), [0], "level {number}");
        assert_ne!(games(Player::Clumsy, &level, Difficulty::Easy, 1), [0], "level {number}");
        for player in Player::blind().filter(|_| u32::from(number) >= FIRST_REAL_LEVEL) {
            assert_eq!(games(player, &level, Difficulty::Normal, 1), [0], "{number}: {player:?}");
        }
    }
}

#[test]
#[ignore = "plays 16,000 games; run it in release"]
fn over_many_seeds_only_skill_wins_and_each_part_of_the_campaign_asks_for_more() {
    const SEEDS: u64 = 60;
    let (mut failures, mut clumsy_wins) = (Vec::new(), Vec::new());
    for (number, level) in campaign() {
        let teaches = u32::from(number) < FIRST_REAL_LEVEL;
        let autopilot = games(Player::Autopilot, &level, Difficulty::Normal, SEEDS);
        let [easy, clumsy] = [Difficulty::Easy, Difficulty::Normal]
            .map(|difficulty| percent_won(&games(Player::Clumsy, &level, difficulty, SEEDS)));
        let blind: Vec<_> = Player::blind()
            .map(|player| games(player, &level, Difficulty::Normal, SEEDS))
            .collect();
        let luckiest = blind.iter().map(|games| percent_won(games)).max().unwrap();
        let line = format!(
            "level {number:>2}: autopilot {}%, clumsy on easy {easy}%, on normal {clumsy}%, \
             luckiest blind {luckiest}%",
            percent_won(&autopilot)
        );
        println!("{line}");
        let is_fair = percent_won(&autopilot) == 100 && autopilot.contains(&3) && easy >= 90;
        let is_right =
            if teaches { clumsy == 100 } else { luckiest <= 5 && !blind.concat().contains(&3) };
        if !is_fair || !is_right {
            failures.push(line);
        }
        clumsy_wins.push(clumsy);
    }
    let by_fours: Vec<usize> =
        clumsy_wins.chunks(4).map(|wins| wins.iter().sum::<usize>() / wins.len()).collect();
    println!("clumsy on normal, by fours: {by_fours:?}");
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(by_fours.is_sorted_by(|earlier, later| earlier >= later) && by_fours[5] < 50);
    assert!(clumsy_wins.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 25), "{clumsy_wins:?}");
}

#[test]
fn survival_ends_for_everyone_and_later_for_the_skilful() {
    let level = Level::from_bytes(resource("survival.level")).unwrap();
    let waves = |player: Player| -> u32 {
        let game = |seed| {
            let mut world = load(level.clone(), Pilot::Keypad, Difficulty::Normal, seed);
            world.begin_survival(&level);
            player.play_on(&mut world, seed, Ticks::seconds(1500));
            assert_eq!(world.scoreboard.lives, 0, "{player:?}");
            world.waves.unwrap().number
        };
        (0..3).map(game).sum()
    };
    let waves = [Player::blind().next().unwrap(), Player::Clumsy, Player::Autopilot].map(waves);
    assert!(waves[0] < waves[1] && waves[1] < waves[2] && waves[2] >= 30, "{waves:?}");
}
