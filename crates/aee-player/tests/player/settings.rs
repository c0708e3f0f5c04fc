use aee_player::{HostKey, Settings, UserInput, language_tag};
use aee_runtime::Profile;

use crate::front::{Front, applet, session, taps, up};

#[test]
fn a_file_as_people_save_it_remaps_keys() {
    let text = "\u{FEFF}Volume = 10\r\n\r\n[KEYS]\r\nUP = ['z', 'f9', ' ']\r\nselect = 'Ц'\r\n";
    let mut front = Front::with(session(&applet(""), Profile::BASIC), text);
    front.tap("Z").tap("F9").tap("Space").tap("Up").tap("Enter");
    front.take(&[UserInput::KeyDown { key: HostKey::named("W"), typed: Some('ц') }, up("W")]);
    assert_eq!(front.inputs(), taps("up up up select"));
}

#[test]
fn a_released_file_with_every_setting_still_reads() {
    let text = include_str!("../../../../tests/fixtures/0.1.1/settings.toml");
    let Settings { volume, scale, is_muted, language, warnings, .. } =
        Settings::parse(text).unwrap();
    assert_eq!((volume, scale, is_muted, language.as_deref()), (35, 3, true, Some("zh")));
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_mistake_is_refused_with_its_place_and_cause() {
    for (text, expected) in [
        ("bare = true\nvolum = 3", "line 2: unknown field `volum`"),
        ("volume = 1\nVOLUME = 2", "set twice"),
        ("volume = 101", "must be from 0 to 100"),
        ("Format = 2\nnew = 1", "it has format 2"),
        ("device = 'huge'", "`device` is `huge`, and must be basic, standard, large or auto"),
        ("dead_zone = 5", "must be from 10 to 90"),
        ("[pad]\nup = 'Z'", "[pad] up: `Z` is not a button"),
        ("[keys]\njump = 'z'", "`jump`, which is not one of"),
        ("[keys]\nup = 'CapsLock'", "[keys] up: `CapsLock` is not a key"),
    ] {
        let error = format!("{:#}", Settings::parse(text).err().unwrap());
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn what_can_have_no_effect_is_a_warning() {
    let text = "language = 'klingon'\n[keys]\nclr = \"\\u001B\"\ndown = 'z'\nend = '😀'\nup = 'Z'";
    assert_eq!(
        Settings::parse(text).unwrap().warnings,
        [
            "`language` is ignored: `klingon` is not a language tag, such as en or zh",
            "[keys] clr: no key types `\\u{1b}`",
            "[keys] end: no key types `😀`",
            "[keys] down: `Z` goes to up instead",
        ]
    );
}

#[test]
fn a_language_may_be_named_as_people_name_it() {
    let tags =
        ["chinese", "中文", "ZH-cn", "English", "fr"].map(|name| language_tag(name).unwrap());
    assert_eq!(tags, ["zh", "zh", "zh-cn", "en", "fr"]);
}
