//! Snake.

mod game;
mod rocks;

use aee_sdk::{
    Align, Applet, Color, Display, Event, Font, JobId, Key, Millis, Point, Rect, Shell, Size,
    TimerId, log,
};

use game::{CELLS, COLUMNS, Cell, Direction, Game, ROWS};

const STEP: TimerId = TimerId(0);
const SCATTER: JobId = JobId(0);
const ROCKS_PER_SLICE: usize = 1;

#[derive(Default)]
struct Snake {
    game: Game,
    best: u32,
}

impl Applet for Snake {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match event {
            Event::Start => self.best = shell.load_prefs("best", 1).unwrap_or(0),
            Event::Resume => {}
            Event::Continue(SCATTER) => self.scatter(shell),
            Event::Timer(STEP) => self.step(shell),
            Event::KeyPress(Key::Select) if self.game.is_over => self.game = Game::default(),
            Event::KeyPress(key) => return self.steer(key),
            Event::Suspend => {
                shell.cancel_timer(STEP);
                shell.cancel_job(SCATTER);
                return true;
            }
            _ => return false,
        }
        if self.game.rocks.len() < rocks::ROCKS {
            shell.continue_later(SCATTER);
        } else if !self.game.is_over {
            shell.set_timer(STEP, Millis(150));
        }
        self.draw(&mut shell.display());
        true
    }
}

impl Snake {
    fn steer(&mut self, key: Key) -> bool {
        match key {
            Key::Up => self.game.turn(Direction::Up),
            Key::Right => self.game.turn(Direction::Right),
            Key::Down => self.game.turn(Direction::Down),
            Key::Left => self.game.turn(Direction::Left),
            _ => return false,
        }
        true
    }

    fn scatter(&mut self, shell: &mut Shell) {
        for _ in 0..ROCKS_PER_SLICE {
            rocks::try_rock(&mut self.game, random_cell(shell));
        }
    }

    fn step(&mut self, shell: &mut Shell) {
        if self.game.step(random_cell(shell)) {
            shell.sound().tone(880, 60);
        }
        // Saving at once means that not even a pulled battery loses the record.
        if self.game.score() > self.best {
            self.best = self.game.score();
            if let Err(error) = shell.save_prefs("best", 1, &self.best) {
                log::warn!("the best score was not saved: {error}");
            }
        }
        if self.game.is_over {
            log::info!("game over: score {}, best {}", self.game.score(), self.best);
        }
    }

    fn draw(&self, display: &mut Display) {
        let Size { width, height } = display.size();
        let side: i32 = (width / COLUMNS as i32).min((height - 16) / ROWS as i32);
        let left: i32 = (width - side * COLUMNS as i32) / 2;
        let square = |cell: Cell| -> Rect {
            Rect::new(
                left + (cell % COLUMNS) as i32 * side,
                16 + (cell / COLUMNS) as i32 * side,
                side - 1,
                side - 1,
            )
        };
        display.clear(Color::BLACK);
        display.fill_rect(
            Rect::new(left, 16, side * COLUMNS as i32, side * ROWS as i32),
            Color::hex(0x1C3320),
        );
        self.game.rocks.iter().for_each(|&cell| display.fill_rect(square(cell), Color::GREY));
        self.game.snake.iter().for_each(|&cell| display.fill_rect(square(cell), Color::GREEN));
        display.fill_rect(square(self.game.apple), Color::RED);
        let scores: String = format!("Score {}  Best {}", self.game.score(), self.best);
        display.text(&scores, Point::new(left + 1, 1), Font::Normal, Color::WHITE);
        if self.game.is_over {
            let area = Rect::new(0, height / 3, width, 28);
            display.text_box(
                "Game over\nSELECT plays again",
                area,
                Font::Normal,
                Color::YELLOW,
                Align::Centre,
            );
        }
        display.update();
    }
}

fn random_cell(shell: &mut Shell) -> Cell {
    shell.random_below(CELLS as u32) as Cell
}

aee_sdk::export!(Snake);
