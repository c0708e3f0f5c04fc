//! Classic BREW projects, and the kit that builds them.

mod arithmetic;
mod old_sources;
mod projects;
mod slots;

use crate::sandpit::Sandpit;

/// A new project in the folder `my clock`.
fn project() -> Sandpit {
    let pit = Sandpit::new();
    pit.run("new --lang brew 'my clock'").expect(0, &["aee run"]);
    pit
}

/// C for an applet of any class, around the `handle_event` that `code` defines.
fn applet(code: &str) -> String {
    format!(
        r#"
        #include "AEEAppGen.h"
        #include "AEEFile.h"
        #include "AEEStdLib.h"
        {code}
        AEE_EXTERN int AEEClsCreateInstance(AEECLSID cls, IShell *shell, IModule *module, void **out) {{
            return !AEEApplet_New(sizeof(AEEApplet), cls, shell, module, (IApplet **)out,
                (AEEHANDLER)handle_event, NULL);
        }}"#
    )
}
