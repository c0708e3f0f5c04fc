use aee_sdk::{Applet, Color, Event, Font, Key, Millis, Point, Shell, TimerId};

#[derive(Default)]
struct Stopwatch {
    seconds: u32,
}

impl Applet for Stopwatch {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match event {
            Event::Start | Event::Resume | Event::Suspend => {}
            Event::Timer(_) => self.seconds += 1,
            Event::Key(Key::Select, _) => self.seconds = 0,
            _ => return false,
        }
        shell.set_timer(TimerId(0), Millis(1000));
        let text: String = format!("{} s", self.seconds);
        let mut display = shell.display();
        display.clear(Color::hex(0x14284B));
        display.text(&text, Point::new(8, 8), Font::Large, Color::YELLOW);
        display.text("SELECT resets", Point::new(8, 36), Font::Normal, Color::WHITE);
        display.update();
        true
    }
}

aee_sdk::export!(Stopwatch);
