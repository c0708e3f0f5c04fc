//! The Shop, for the sandbox. Its answers are the resources `0`, `1` and so on.
//!
//! One event here pays for what is two on the handset: the order, and then the answer's picture.

use aee_sdk::{Applet, Event, Shell, UserEvent};
use aee_shop::Shop;

#[derive(Default)]
struct Metered {
    shop: Shop,
    answered: u32,
}

impl Applet for Metered {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        let is_handled: bool = self.shop.handle_event(shell, event);
        if self.shop.order().is_some() {
            let answer = shell.resource(&self.answered.to_string());
            self.shop.receive(&answer.expect("each order has an answer"));
            self.answered += 1;
            self.shop.handle_event(shell, Event::User(UserEvent::new(0, 0)));
        }
        is_handled
    }
}

aee_sdk::export!(Metered);
