//! What IShell tells of applets, and starting and closing them.

use aee_brew_files::mif::{Mif, Privileges};
use aee_sdk::{AppletInfo, ClassId};

use super::classes;
use crate::codes::{SUCCESS, code_of};
use crate::fault::{Answer, Outcome};
use crate::machine::{Args, Machine};

pub(super) fn is_installed(vm: &mut Machine<'_>, class: u32) -> bool {
    class == vm.applet.class || vm.shell().applets().iter().any(|applet| applet.class.0 == class)
}

/// Of an AEEAppInfo, only the class is known.
fn give_info(vm: &mut Machine<'_>, to: u32, class: u32) -> Outcome<()> {
    vm.give_words(to, &[class, 0, 0, 0, 0])
}

pub(super) fn query_class(vm: &mut Machine<'_>, [_, class, to, ..]: Args) -> Answer {
    if to == 0 && classes::is_served(class) {
        return Ok(1);
    }
    if is_installed(vm, class) { give_info(vm, to, class).map(|()| 1) } else { Ok(0) }
}

pub(super) fn start(vm: &mut Machine<'_>, [_, class, _, arguments, ..]: Args) -> Answer {
    let arguments: String = vm.byte_text(arguments)?;
    let arguments: Vec<&str> =
        [arguments.as_str()].into_iter().filter(|text| !text.is_empty()).collect();
    Ok(code_of(vm.shell().start_applet(ClassId(class), &arguments).map_err(|error| error as u32)))
}

pub(super) fn close(vm: &mut Machine<'_>, _: Args) -> Answer {
    vm.shell().close();
    Ok(SUCCESS)
}

pub(super) fn start_listing(vm: &mut Machine<'_>, _: Args) -> Answer {
    vm.state.listed_applets = 0;
    Ok(0)
}

pub(super) fn list_next(vm: &mut Machine<'_>, [_, to, ..]: Args) -> Answer {
    let applets: Vec<AppletInfo> = vm.shell().applets();
    let Some(applet) = applets.get(vm.state.listed_applets as usize) else { return Ok(0) };
    vm.state.listed_applets += 1;
    give_info(vm, to, applet.class.0).map(|()| applet.class.0)
}

/// Every module has its own files, and none has a network or a telephone.
pub(super) fn check_privilege(vm: &mut Machine<'_>, [_, wanted, ..]: Args) -> Answer {
    let may_share: bool =
        vm.mif()?.is_some_and(|mif: Mif| mif.privileges.contains(Privileges::SHARED_WRITE));
    let held =
        Privileges(Privileges::FILE.0 | if may_share { Privileges::SHARED_WRITE.0 } else { 0 });
    Ok(held.contains(Privileges(wanted)).into())
}

impl Machine<'_> {
    pub(crate) fn mif(&mut self) -> Outcome<Option<Mif>> {
        let is_it = |path: &&String| path.ends_with(".mif") && !path.contains('/');
        let Some(path) = self.program.files.keys().find(is_it) else { return Ok(None) };
        Ok(self.whole_file(path)?.ok().and_then(|file| Mif::read(&file).ok()))
    }
}
