use aee_end_to_end::{linked, panic_message};
use aee_runtime::{Input, Script};
use aee_sdk::controls::{Response, Style, TextEntry};
use aee_sdk::{Applet, Event, Key, Millis, Shell, log};
use aee_test::{Chain, Phone, Profile};

use super::kit::warnings;

/// SEND opens an entry, and `*` throws it away.
#[derive(Default)]
struct Form(Option<TextEntry>);

impl Applet for Form {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match (event, self.0.as_mut().map(|entry| entry.handle_event(shell, event))) {
            (Event::Key(Key::Send, _), _) => self.0 = Some(TextEntry::new("Name", 8)),
            (Event::Key(Key::Star, _), _) => self.0 = None,
            (Event::Char(_), None) => return false,
            (_, Some(Response::Done(text))) => {
                log::info!("<{text}>");
                self.0 = None;
            }
            _ => {}
        }
        self.0.iter().for_each(|entry| entry.draw(&mut shell.display(), &Style::default()));
        true
    }
}

const MODULE: aee_sdk::Module = aee_sdk::Module::new(|_| Some(aee_sdk::abi::applet::<Form>()));

fn form() -> Phone {
    Phone::start(&linked("form", MODULE), Profile::BASIC)
}

#[test]
fn an_entry_takes_typing_and_multi_tap_together() {
    let mut phone = form();
    phone
        .tap(Key::Send)
        .type_text("Bé")
        .tap(Key::Num6)
        .tap(Key::Num6)
        .type_text("😀")
        .tap(Key::Num6);
    assert!(!phone.call().handset().wants_text() && phone.hang_up().handset().wants_text());
    phone
        .play("0ms TYPE ' #X' too long # a comment")
        .tap(Key::Select)
        .assert_logged("<Bén😀m #X>")
        .tap(Key::Up);
    assert!(!phone.handset().wants_text() && warnings(&phone).is_empty());
    assert!(warnings(phone.type_text("late"))[0].contains("not asking for text"));

    let message = panic_message(|| _ = phone.wait_for_log("<Bén", Millis(10)));
    assert!(
        message.contains("only new lines count") && message.contains("assert_logged"),
        "{message}"
    );
}

#[test]
fn an_applet_that_forgets_its_entry_gets_its_keys_back() {
    assert!(!form().tap(Key::Send).tap(Key::Star).type_text("w").handset().wants_text());
}

#[test]
fn every_character_survives_a_script() {
    let characters =
        (' '..='\u{3100}').chain(['\u{FEFF}', '😀']).filter(|character| !character.is_control());
    let script: Script = characters.map(|character| (Millis(5), Input::Char(character))).collect();
    assert_eq!(script.to_string().replace('\n', "\r\n").parse::<Script>().unwrap(), script);
    for (line, cause) in [("1s type it's", "open quote"), ("1s type # no", "needs text")] {
        let error = format!("\n{line}").parse::<Script>().unwrap_err().to_string();
        assert!(error.contains("line 2") && error.contains(cause), "{error}");
    }
}
