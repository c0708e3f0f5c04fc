//! Keys, time and the life cycle, as one applet sees them.

use aee_end_to_end::linked;
use aee_runtime::{Cause, Input};
use aee_sdk::{Applet, Color, Event, JobId, Key, Millis, Shell, TimerId, UserEvent, log};
use aee_test::{Phone, Point};

/// Logs every event. Digit keys make it act, and an argument names an event to answer `false`.
#[derive(Default)]
struct Probe {
    is_spinning: bool,
}

impl Applet for Probe {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        log::info!("{} {}", shell.now().0, describe(event));
        match event {
            Event::Start | Event::Resume | Event::Timer(TimerId(9)) => {
                shell.display().clear(Color::GREEN);
                shell.display().update();
            }
            Event::KeyRelease(Key::Num1) => {
                for (timer, delay) in [(1, 50), (2, 20), (3, 20), (4, 30), (1, 10)] {
                    shell.set_timer(TimerId(timer), Millis(delay));
                }
                shell.cancel_timer(TimerId(4));
                log::info!("{:?}", [2, 4].map(|timer| shell.timer_remaining(TimerId(timer))));
            }
            Event::KeyRelease(Key::Num2) => self.is_spinning = true,
            Event::KeyRelease(Key::Num3) => (0..2).for_each(|_| shell.continue_later(JobId(7))),
            Event::KeyRelease(Key::Num4) => shell.set_timer(TimerId(9), Millis(100)),
            Event::KeyRelease(Key::Num5) => {
                log::info!("{} {:?}", shell.random(), shell.date_time())
            }
            Event::KeyRelease(Key::Num6) => {
                (0..65).for_each(|timer| shell.set_timer(TimerId(timer), Millis(9)))
            }
            Event::KeyRelease(Key::Num7) => {
                log::info!(
                    "{} posted",
                    (0..99).filter(|_| shell.post(UserEvent::new(0, 0)).is_ok()).count()
                );
            }
            Event::KeyRelease(Key::Num8) => panic!("on purpose"),
            _ => {}
        }
        if self.is_spinning {
            shell.set_timer(TimerId(0), Millis(0));
        }
        !shell.args().iter().any(|refused| refused == event.name())
    }
}

const MODULE: aee_sdk::Module = aee_sdk::Module::new(|_| Some(aee_sdk::abi::applet::<Probe>()));

fn describe(event: Event) -> String {
    match event {
        Event::Key(key, flags) if flags.is_empty() => format!("Key({key:?})"),
        Event::Key(key, _) => format!("Repeat({key:?})"),
        other => format!("{other:?}"),
    }
}

fn phone(args: &[&str]) -> Phone {
    args.iter()
        .fold(Phone::with(&linked("probe", MODULE)), |phone, arg| phone.arg(arg))
        .tolerate_faults()
        .start()
}

/// What is logged during `action`.
fn logged(phone: &mut Phone, action: impl FnOnce(&mut Phone) -> &mut Phone) -> String {
    let before = phone.log().len();
    action(phone).log()[before..].join(", ")
}

#[test]
fn events_keep_brews_codes() {
    let events = [
        Event::Start,
        Event::Stop,
        Event::Suspend,
        Event::Resume,
        Event::KeyPress(Key::Up),
        Event::KeyRelease(Key::Clr),
    ];
    let codes =
        [(0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 0), (0x101, 0xE031, 0), (0x102, 0xE030, 0)];
    assert_eq!(events.map(Event::to_raw), codes);
    assert_eq!(Event::Key(Key::Num0, aee_sdk::KeyFlags::REPEAT).to_raw(), (0x100, 0xE021, 0x40));
}

#[test]
fn a_held_key_repeats_but_is_pressed_once() {
    let log = logged(&mut phone(&[]), |phone| {
        phone.press(Key::Up).wait(Millis(900)).hold(Key::Up, Millis(750)).wait(Millis(500))
    });
    assert_eq!(
        log,
        "0 KeyPress(Up), 0 Key(Up), 1500 Repeat(Up), 1600 Repeat(Up), 1650 KeyRelease(Up)"
    );
}

#[test]
fn timers_fire_once_in_order_of_time_then_of_arrival() {
    let log =
        logged(phone(&[]).press(Key::Num1), |phone| phone.release(Key::Num1).wait(Millis(999)));
    assert_eq!(
        log,
        "0 KeyRelease(Num1), [Some(Millis(20)), None], \
         10 Timer(TimerId(1)), 20 Timer(TimerId(2)), 20 Timer(TimerId(3))"
    );
}

#[test]
fn a_zero_timer_loop_neither_freezes_the_clock_nor_starves_keys() {
    let log = logged(phone(&[]).tap(Key::Num2), |phone| phone.wait(Millis(2)).press(Key::Up));
    assert_eq!(log, "1 Timer(TimerId(0)), 2 Timer(TimerId(0)), 2 KeyPress(Up), 2 Key(Up)");
}

#[test]
fn a_job_asked_for_twice_continues_once() {
    assert_eq!(
        logged(phone(&[]).tap(Key::Num3), |phone| phone.wait(Millis(99))),
        "10 Continue(JobId(7))"
    );
}

#[test]
fn queues_are_bounded() {
    phone(&[]).tap(Key::Num7).wait(Millis(1)).tap(Key::Num7).assert_logged("64 posted");
    let cause = phone(&[]).tap(Key::Num6).report().fault.clone().unwrap().cause;
    assert_eq!(cause.to_string(), "it has more than 64 timers and jobs pending");
}

#[test]
fn the_seed_decides_the_random_numbers_and_the_date() {
    let draw = |seed| {
        Phone::with(&linked("probe", MODULE))
            .seed(seed)
            .start()
            .tap(Key::Num5)
            .log()
            .last()
            .unwrap()
            .clone()
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
    assert!(
        draw(0).ends_with("year: 2005, month: 1, day: 1, hour: 12, minute: 0, second: 0 }"),
        "{}",
        draw(0)
    );
}

#[test]
fn a_suspended_applet_has_timers_but_no_keys_and_no_screen() {
    let mut phone = phone(&[]);
    phone.tap(Key::Num4).press(Key::Up);

    let log =
        logged(&mut phone, |phone| phone.call().tap(Key::Select).tap(Key::Clr).wait(Millis(2000)));
    assert_eq!(log, "0 KeyRelease(Up), 0 Suspend, 100 Timer(TimerId(9))");
    assert_ne!(phone.screen().pixel(Point::new(0, 100)), Some(Color::GREEN));

    assert_eq!(
        logged(&mut phone, |phone| phone.hang_up().wait(Millis(2000)).release(Key::Up)),
        "2000 Resume"
    );
    assert_eq!(phone.screen().pixel(Point::new(0, 100)), Some(Color::GREEN));
}

#[test]
fn a_message_and_a_low_battery_suspend_until_they_time_out_or_are_dismissed() {
    for input in [Input::Message, Input::LowBattery] {
        assert_eq!(
            logged(&mut phone(&[]), |phone| phone.input(input).wait(Millis(9000))),
            "0 Suspend, 3000 Resume"
        );
        assert_eq!(
            logged(&mut phone(&[]), |phone| phone.input(input).tap(Key::Select)),
            "0 Suspend, 0 Resume"
        );
    }
}

#[test]
fn answering_false_has_brews_meanings() {
    assert_eq!(phone(&["EVT_APP_START"]).log(), ["0 Start"]);
    assert!(!phone(&["EVT_APP_START"]).is_open());
    assert_eq!(
        logged(&mut phone(&["EVT_APP_RESUME"]), |phone| phone.call().hang_up()),
        "0 Suspend, 0 Resume, 0 Stop"
    );
    // The fresh start has no arguments, so the second call only suspends.
    let log = logged(&mut phone(&["EVT_APP_SUSPEND"]), |phone| phone.call().hang_up().call());
    assert_eq!(log, "0 Suspend, 0 Stop, 0 Start, 0 Suspend");
    assert!(phone(&[]).tap(Key::Clr).is_open());
    assert!(phone(&["EVT_KEY"]).tap(Key::Up).is_open());
    assert!(!phone(&["EVT_KEY"]).tap(Key::Clr).is_open());
}

#[test]
fn end_closes_the_applet_unseen_but_during_a_call_only_hangs_up() {
    assert_eq!(logged(&mut phone(&[]), |phone| phone.tap(Key::End)), "0 Stop");
    assert_eq!(logged(&mut phone(&[]), |phone| phone.call().tap(Key::End)), "0 Suspend, 0 Resume");
}

#[test]
fn a_static_applets_panic_is_caught_with_its_place() {
    let Cause::Panic(message) = phone(&[]).tap(Key::Num8).report().fault.clone().unwrap().cause
    else {
        panic!()
    };
    assert!(
        message.starts_with("on purpose (tests") && message.contains("events.rs:"),
        "{message}"
    );
}
