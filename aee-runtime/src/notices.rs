//! The handset's own screens: a call, a message, a low battery and a failed applet.

use aee_sdk::{
    Align, Applet, ClassId, Color, Display, Event, Font, Key, Millis, Note, Point, Rect, Shell,
    Size, TimerId, Voice,
};

use crate::engines::BuiltIn;
use crate::ledger::Bar;
use crate::package::{AppletEntry, Manifest, Package, Resources};

/// Each stays above those before it, and above every applet. Its number is its class ID.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Notice {
    Failure = 1,
    Message = 2,
    Battery = 3,
    Call = 4,
}

impl Notice {
    const ALL: [Self; 4] = [Self::Failure, Self::Message, Self::Battery, Self::Call];

    pub(crate) fn of(class: ClassId) -> Option<Self> {
        Self::ALL.into_iter().find(|notice| notice.class() == class)
    }

    pub(crate) fn class(self) -> ClassId {
        ClassId(self as u32)
    }
}

const DISMISS: TimerId = TimerId(0);
const SHOWN_FOR: Millis = Millis(3000);
const RING: [Note; 5] = [
    Note::midi(88, 120),
    Note::midi(83, 120),
    Note::midi(88, 120),
    Note::midi(91, 240),
    Note::rest(1200),
];
const CHIME: [Note; 2] = [Note::midi(84, 90), Note::midi(91, 160)];

/// What comes before the link for buying.
pub(crate) fn explain(bar: Bar, language: &str) -> &'static str {
    match (bar, language.starts_with("zh")) {
        (Bar::NotBought, false) => "It needs a licence. Buy one at",
        (Bar::NotBought, true) => "需要许可证才能运行。购买地址：",
        (Bar::DemoEnded, false) => "The demo has ended. Your saves are kept. Buy a licence at",
        (Bar::DemoEnded, true) => "试用已结束，存档仍然保留。购买地址：",
        (Bar::LicenceEnded, false) => "Your licence has ended. Your saves are kept. Renew it at",
        (Bar::LicenceEnded, true) => "许可证已到期，存档仍然保留。续购地址：",
    }
}

pub(crate) fn package() -> Package {
    // No installed package can have this name.
    let mut manifest = Manifest::new("(handset)");
    manifest.applets = Notice::ALL.map(|notice| AppletEntry::new(notice.class(), "Notice")).into();
    Package::built_in(manifest, Resources::new(), |class, saved| {
        Some(Box::new(NoticeScreen { notice: Notice::of(class)?, is_answered: saved == [1] }))
    })
}

struct NoticeScreen {
    notice: Notice,
    is_answered: bool,
}

impl BuiltIn for NoticeScreen {
    fn save(&self) -> Vec<u8> {
        vec![self.is_answered.into()]
    }
}

impl Applet for NoticeScreen {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match (event, self.notice) {
            (Event::Start | Event::Resume, _) => {
                self.alert(shell);
                self.paint(shell);
            }
            (Event::Suspend, _) => shell.cancel_timer(DISMISS),
            (Event::Key(Key::Send, _), Notice::Call) => {
                self.is_answered = true;
                shell.sound().stop(Voice::Music);
                shell.sound().vibrate(Millis(0));
                self.paint(shell);
            }
            (Event::Key(..), Notice::Call) => {}
            (
                Event::Timer(DISMISS)
                | Event::Key(Key::Select | Key::Clr | Key::Soft1 | Key::Soft2, _),
                _,
            ) => shell.close(),
            _ => {}
        }
        true
    }
}

impl NoticeScreen {
    fn alert(&self, shell: &mut Shell) {
        match self.notice {
            Notice::Call => {
                shell.sound().repeat(Voice::Music, &RING);
                shell.sound().vibrate(Millis(600));
            }
            Notice::Message | Notice::Battery => {
                shell.sound().play(Voice::Effect, &CHIME);
                shell.set_timer(DISMISS, SHOWN_FOR);
            }
            _ => {}
        }
    }

    /// Its heading, body and hint.
    fn words(&self, is_chinese: bool) -> [&'static str; 3] {
        match (self.notice, self.is_answered, is_chinese) {
            (Notice::Call, false, false) => {
                ["Incoming call", "555-0100", "SEND answers, END rejects"]
            }
            (Notice::Call, false, true) => ["来电", "555-0100", "SEND 接听，END 拒接"],
            (Notice::Call, true, false) => ["In a call", "555-0100", "END hangs up"],
            (Notice::Call, true, true) => ["通话中", "555-0100", "END 挂断"],
            (Notice::Message, _, false) => {
                ["New message", "On my way. See you at eight!", "SELECT goes back"]
            }
            (Notice::Message, _, true) => ["新短信", "在路上了，八点见！", "SELECT 返回"],
            (Notice::Battery, _, false) => {
                ["Battery low", "Connect the charger soon.", "SELECT goes back"]
            }
            (Notice::Battery, _, true) => ["电量不足", "请尽快连接充电器。", "SELECT 返回"],
            (Notice::Failure, _, false) => ["", "", "SELECT goes on"],
            (Notice::Failure, _, true) => ["", "", "SELECT 继续"],
        }
    }

    fn paint(&self, shell: &mut Shell) {
        let args: Vec<String> = shell.args();
        let [mut heading, mut body, hint]: [&str; 3] =
            self.words(shell.language().starts_with("zh"));
        if let [title, explanation, ..] = args.as_slice() {
            (heading, body) = (title, explanation);
        }
        let link: Option<&String> = args.get(2);
        let accent = Color::hex(match self.notice {
            Notice::Failure if link.is_some() => 0x6B55B0,
            Notice::Call => 0x1E9E55,
            Notice::Message => 0x2D74D6,
            Notice::Battery => 0xD98516,
            Notice::Failure => 0xC2362F,
        });
        let mut display: Display<'_> = shell.display();
        let Size { width, height } = display.size();
        let small: Font = if width < 160 { Font::Small } else { Font::Normal };
        display.clear(Color::hex(0x10151F));
        display.fill_rect(Rect::new(0, 0, width, 22), accent);
        display.text_box(
            heading,
            Rect::new(4, 4, width - 8, 14),
            Font::Normal,
            Color::WHITE,
            Align::Centre,
        );
        let footer = Rect::new(2, height - small.line_height() - 4, width - 4, small.line_height());
        if self.notice == Notice::Failure {
            let area = Rect::new(5, 28, width - 10, footer.y - 30);
            let used: i32 = display.text_box(body, area, small, Color::WHITE, Align::Left) + 6;
            if let Some(link) = link {
                let rest = Rect { y: area.y + used, height: area.height - used, ..area };
                display.text_box(link, rest, small, Color::hex(0xF2B632), Align::Left);
            }
        } else {
            self.draw_symbol(
                &mut display,
                Point::new(width / 2, height * 2 / 5),
                (width / 40).max(1),
                accent,
            );
            let area = Rect::new(5, height * 3 / 5, width - 10, footer.y - height * 3 / 5);
            display.text_box(body, area, Font::Normal, Color::WHITE, Align::Centre);
        }
        display.text_box(hint, footer, small, Color::hex(0x9AA7BD), Align::Centre);
        display.update();
    }

    fn draw_symbol(&self, display: &mut Display<'_>, centre: Point, unit: i32, accent: Color) {
        let block = |x: i32, y: i32, width: i32, height: i32| -> Rect {
            Rect::new(centre.x + x * unit, centre.y + y * unit, width * unit, height * unit)
        };
        let at = |x: i32, y: i32| -> Point { centre.offset(x * unit, y * unit) };
        display.fill_circle(centre, 9 * unit, accent);
        match self.notice {
            Notice::Call => {
                let receiver: [(i32, i32); 12] = [
                    (-6, 2),
                    (-6, -1),
                    (-3, -3),
                    (3, -3),
                    (6, -1),
                    (6, 2),
                    (3, 2),
                    (3, 0),
                    (2, -1),
                    (-2, -1),
                    (-3, 0),
                    (-3, 2),
                ];
                display.fill_polygon(&receiver.map(|(x, y)| at(x, y)), Color::WHITE);
            }
            Notice::Message => {
                display.fill_rect(block(-6, -4, 12, 8), Color::WHITE);
                display.line(at(-6, -4), at(0, 1), accent);
                display.line(at(6, -4), at(0, 1), accent);
            }
            _ => {
                display.fill_rect(block(-6, -3, 11, 6), Color::WHITE);
                display.fill_rect(block(5, -1, 1, 2), Color::WHITE);
                display.fill_rect(block(-5, -2, 2, 4), Color::hex(0xC2362F));
            }
        }
    }
}
