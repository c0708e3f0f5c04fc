//! The kit's slot numbers, against the engine's tables.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use aee_tools::project::brew::kit;

use crate::sandpit::Sandpit;

const HELPERS: &str = "AEEStdLib";
/// The module implements these.
const MODULES_OWN: [&str; 2] = ["IApplet", "IModule"];
/// Each only starts the tables of other interfaces, such as the one named.
const BASES: [(&str, &str); 4] =
    [("IBase", "IShell"), ("IAStream", "IFile"), ("IControl", "IStatic"), ("IDIB", "IBitmap")];
/// Where sources know a slot by another name than its own.
const OTHER_NAMES: [(&str, &str); 13] = [
    ("StartAppletEx", "StartApplet"),
    ("SendEventEx", "SendEvent"),
    ("UpdateEx", "Update"),
    ("GETCHTYPE", "chartype"),
    ("GETTIMESECONDS", "GetSeconds"),
    ("FASSIGN_STR", "f_assignstr"),
    ("FASSIGN_INT", "f_assignint"),
    ("MSLEEP", "sleep"),
    ("FLTTOINT", "f_toint"),
    ("memcpy", "memmove"),
    ("strcasecmp", "stricmp"),
    ("strncasecmp", "strnicmp"),
    ("atof", "f_assignstr"),
];

/// The interface, the name and the slot of each function that the headers declare.
fn declarations() -> Vec<(String, String, usize)> {
    let pit = Sandpit::new();
    kit::write(&pit.path("")).unwrap();
    let headers = kit::FILES.iter().filter_map(|(name, _)| name.strip_prefix("include/AEE"));
    pit.write("all.c", headers.map(|name| format!("#include <AEE{name}>\n")).collect::<String>());
    let mut clang = Command::new("clang");
    clang.args(["@compile.flags", "-Iinclude", "-E", "-P", "all.c"]).current_dir(pit.path(""));
    let output = clang.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let declaration = |statement: &str| {
        let (function, label) = statement.split_once("__asm__")?;
        let name =
            function.rsplit_once("extern")?.1.split('(').next()?.rsplit([' ', '*']).next()?;
        let slot = label.rsplit('"').nth(1)?.parse().ok()?;
        let (interface, name) =
            if label.contains("helper") { (HELPERS, name) } else { name.split_once('_')? };
        Some((interface.into(), name.into(), slot))
    };
    String::from_utf8(output.stdout).unwrap().split(';').filter_map(declaration).collect()
}

/// The C library's functions that are helpers under another name.
fn aliases() -> impl Iterator<Item = (String, String, usize)> {
    let (_, start) = kit::FILES.iter().find(|(name, _)| *name == "src/start.S").unwrap();
    start.lines().filter_map(|line| {
        let (name, slot) = line.trim().strip_prefix("alias")?.trim().split_once(", ")?;
        (!name.starts_with('_')).then(|| (HELPERS.into(), name.into(), slot.parse().unwrap()))
    })
}

#[test]
#[ignore = "needs clang"]
fn each_function_of_the_headers_calls_the_engines_slot_of_that_name() {
    let mut reached: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
    for (interface, name, number) in declarations().into_iter().chain(aliases()) {
        let is = |other: &str| other.eq_ignore_ascii_case(&interface);
        if MODULES_OWN.into_iter().any(is) {
            continue;
        }
        let derived = BASES.iter().find(|(base, _)| is(base)).map_or(&*interface, |pair| pair.1);
        let mut tables = aee_brew::interfaces().iter();
        let table = tables.find(|table| table.name.eq_ignore_ascii_case(derived)).expect(derived);
        let found = table.slots.get(number).map_or("nothing", |slot| slot.name);
        assert!(
            found.eq_ignore_ascii_case(name.trim_start_matches("aee_"))
                || OTHER_NAMES.contains(&(&name, found)),
            "{interface}'s {name} calls slot {number}, which is {found}"
        );
        reached.entry(table.name).or_default().insert(number);
    }
    // A queued callback holds its one function itself.
    for table in aee_brew::interfaces().iter().filter(|table| table.name != "AEECallback") {
        let declared = reached.get(table.name).map_or(0, BTreeSet::len);
        assert_eq!(declared, table.slots.len(), "the headers lack some of {}", table.name);
    }
}
