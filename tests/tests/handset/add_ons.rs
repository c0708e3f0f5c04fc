//! Add-ons, and who may read them.

use aee_end_to_end::{Errand, MODULE, linked};
use aee_runtime::{Manifest, ModuleKind, Package, Privileges, Profile, Resources};
use aee_sdk::Error;
use aee_test::Phone;

fn digits() -> Resources {
    Resources::from([("a/digits".into(), b"0123456789".into())])
}

fn add_on(name: &str, for_package: &str) -> Package {
    Package::add_on(Manifest::add_on(name, for_package), digits()).unwrap()
}

#[test]
fn an_applet_lists_and_reads_its_own_add_ons_and_no_others() {
    let phone = Errand::phone(|shell| {
        assert_eq!(Vec::from_iter(shell.add_ons().iter()), ["first", "关卡"]);
        let mut buffer = [b'-'; 4];
        for (offset, filled) in [(11, b"----"), (8, b"89--"), (1, b"1234")] {
            let length = shell.add_on_resource_at("关卡", "a/digits", offset, &mut buffer);
            assert_eq!((length, &buffer), (Ok(10), filled));
        }
        for (add_on, name) in
            [("first", "b"), ("theirs", "a/digits"), ("absent", "a/digits"), ("firsta", "/digits")]
        {
            let answer = shell.add_on_resource_at(add_on, name, 0, &mut buffer);
            assert_eq!(answer, Err(Error::ResourceNotFound), "{add_on}");
        }
        assert_eq!(shell.resource("a/digits"), Err(Error::ResourceNotFound));
        assert_eq!(shell.applets().len(), 1);
    });
    let phone = phone.install(&add_on("关卡", "errand")).install(&add_on("first", "Errand"));
    phone.install(&linked("other", MODULE)).install(&add_on("theirs", "other")).start();
}

#[test]
fn a_resource_is_read_in_parts() {
    let package = Package::linked(Manifest::new("reader"), digits(), MODULE).unwrap();
    Errand::run(&mut Phone::start(&package, Profile::BASIC), |shell| {
        let mut buffer = [b'-'; 4];
        assert_eq!((shell.resource_at("a/digits", 7, &mut buffer), &buffer), (Ok(10), b"789-"));
        assert_eq!(shell.resource_at("b", 0, &mut buffer), Err(Error::ResourceNotFound));
    });
}

#[test]
fn an_add_on_comes_back_from_its_file() {
    let mut manifest = Manifest::add_on("caves", "tank");
    manifest.add_on.as_mut().unwrap().args.push("menu=caves".into());
    let bytes = Package::add_on(manifest.clone(), digits()).unwrap().to_bytes().unwrap();
    let read = Package::from_bytes(&bytes).unwrap();
    assert_eq!((read.manifest(), read.resources()), (&manifest, &digits()));
    assert_eq!((read.kind(), read.check(Profile::BASIC)), (ModuleKind::AddOn, Ok(())));
}

#[test]
fn an_add_on_is_resources_for_another_package_and_nothing_more() {
    let refused = |change: fn(&mut Manifest), cause: &str| {
        let mut manifest = Manifest::add_on("caves", "tank");
        change(&mut manifest);
        let error = Package::add_on(manifest, digits()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    };
    refused(|manifest| manifest.name = "Tank".into(), "not another package's name");
    refused(|manifest| *manifest = Manifest::add_on("caves", "../x"), "`../x`");
    refused(|manifest| manifest.add_on = None, "no [add_on] table");
    refused(|manifest| manifest.applets = Manifest::new("x").applets, "cannot have applets");
    refused(|manifest| manifest.privileges = Privileges::all(), "or privileges");
    refused(|manifest| manifest.add_on.as_mut().unwrap().args.push("a\0b".into()), "one line");
    let with_code = Package::sandboxed(Manifest::add_on("caves", "tank"), digits(), Vec::new());
    assert!(with_code.unwrap_err().to_string().contains("and a module"));
}
