//! Hands the player's pictures to the page's two canvases.

use aee_player::{Canvas, Player};
use aee_runtime::Picture;
use aee_sdk::Rect;
use aee_session::Observer;
use wasm_bindgen::Clamped;

use super::browser;

#[derive(Default)]
pub struct Painter {
    rgba: Vec<[u8; 4]>,
    /// The whole skin is new, so the screen and the keys may have moved.
    has_moved: bool,
    painted_screen: Option<Picture>,
}

impl Painter {
    pub fn paint_skin(&mut self, canvas: &Canvas, changed: &[Rect]) {
        self.has_moved = changed.contains(&canvas.bounds());
        if self.has_moved {
            browser::size_skin(canvas.size.width, canvas.size.height);
        }
        let areas = changed.iter().map(|area| area.intersection(canvas.bounds()));
        for area in areas.filter(|area| !area.is_empty()) {
            self.rgba.clear();
            for row in canvas.area(area) {
                self.rgba.extend(row.iter().map(|pixel| (pixel << 8 | 0xFF).to_be_bytes()));
            }
            browser::paint_skin(Clamped(self.rgba.as_flattened()), area.x, area.y, area.width);
        }
    }

    pub fn paint_screen(&mut self, player: &Player<impl Observer>) {
        if self.has_moved {
            let Rect { x, y, width, height } = player.screen_place().unwrap_or_default();
            browser::place_screen(x, y, width, height);
            browser::remove_buttons(&player.menu_words().unwrap_or("Keypad".into()));
            for (name, Rect { x, y, width, height }) in player.buttons() {
                browser::place_button(&name, x, y, width, height);
            }
        }
        let screen: &Picture = player.session().handset().screen();
        if self.painted_screen.as_ref() == Some(screen) {
            return;
        }
        self.painted_screen = Some(screen.clone());
        self.rgba.clear();
        self.rgba.extend(screen.pixels().map(|color| {
            let [red, green, blue]: [u8; 3] = color.to_rgb();
            [red, green, blue, 0xFF]
        }));
        browser::paint_screen(Clamped(self.rgba.as_flattened()), screen.size().width);
    }
}
