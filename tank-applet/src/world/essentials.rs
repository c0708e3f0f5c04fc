//! What a save leaves out of a crowded world, so that closing the game still fits one event.

use super::state::World;
use crate::geometry::Vector;

/// The cycles that a snapshot may take, and a little over what each of its parts does.
const ALLOWANCE: usize = 170_000;
const ENEMY_PRICE: usize = 5_200;
const SHOT_PRICE: usize = 1_400;
const ROUTE_PRICE: usize = 2_400;
const CORNER_PRICE: usize = 700;

impl World {
    /// Shows `save` the world with every tank, and as many bombs, shells and routes as there is
    /// time for. A tank that is taken up without its route asks for another.
    pub fn with_essentials<Saved>(&mut self, save: impl FnOnce(&Self) -> Saved) -> Saved {
        let mut left: usize = ALLOWANCE.saturating_sub(ENEMY_PRICE * self.enemies.len());
        let mut afford = |count: usize, price: usize| -> usize {
            let kept: usize = count.min(left / price);
            left -= kept * price;
            kept
        };
        let mut bombs = self.bombs.split_off(afford(self.bombs.len(), SHOT_PRICE));
        let mut shells = self.shells.split_off(afford(self.shells.len(), SHOT_PRICE));
        let mut routes: Vec<(usize, Vec<Vector>)> = Vec::with_capacity(self.enemies.len());
        for (index, enemy) in self.enemies.iter_mut().enumerate() {
            let route: &mut Vec<Vector> = &mut enemy.navigator.follower.corners;
            if !route.is_empty() && afford(1, ROUTE_PRICE + CORNER_PRICE * route.len()) == 0 {
                routes.push((index, std::mem::take(route)));
            }
        }
        let saved: Saved = save(self);
        self.bombs.append(&mut bombs);
        self.shells.append(&mut shells);
        for (index, route) in routes {
            self.enemies[index].navigator.follower.corners = route;
        }
        saved
    }
}
