use crate::{Verdict, args::Run, output::Witness, target::Stage, watch::Watcher};
pub fn prepare_process() {}
pub fn run(_: &Run, _: Stage<'_>, _: &aee_runtime::Script, _: Option<Watcher>) -> anyhow::Result<Verdict> { anyhow::bail!("use --headless") }
pub fn replay(_: &mut aee_tools::session::Session, _: &mut Witness<'_>, _: &aee_tools::session::Course) -> anyhow::Result<()> { anyhow::bail!("no window") }
