//! BREW's interfaces, as the applet in `tests/brew/drills` calls them.

mod controls;
mod drawing;
mod faults;
mod manual;
mod services;

use aee_end_to_end::drills;
use aee_runtime::Profile;
use aee_test::{Phone, PhoneBuilder};

fn phone_for(drill: &str) -> PhoneBuilder {
    Phone::with(&drills::package(drills::MODULE)).profile(Profile::BASIC).arg(drill)
}

/// Every check that the drill makes of its own calls must hold.
fn passed(phone: PhoneBuilder) -> Phone {
    let phone = phone.start();
    assert!(!phone.log().concat().contains("FAILED"), "{:?}", phone.log());
    let checks = phone.log().iter().find_map(|line| line.strip_suffix(" checks")).unwrap();
    assert!(checks.parse::<u32>().unwrap() > 1, "there is no such drill");
    phone
}

fn drill(name: &str) -> Phone {
    passed(phone_for(name))
}

fn said(phone: &Phone) -> Vec<&str> {
    phone.log().iter().map(String::as_str).filter(|line| !line.ends_with(" checks")).collect()
}

fn warnings(phone: &Phone) -> Vec<&str> {
    phone.report().warnings.iter().map(|line| line.text.as_str()).collect()
}
