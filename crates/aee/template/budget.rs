use aee_test::{Key, Millis, Phone, Profile};

#[test]
fn every_event_fits_the_budget_of_the_slowest_handset() {
    let mut phone = Phone::start(&aee_test::build("."), Profile::BASIC);

    phone.wait(Millis::seconds(3)).tap(Key::Select);
    phone.call().wait(Millis::seconds(1)).hang_up();

    phone.assert_within_budget();
}
