//! IShell's prompts and message boxes, which cover the applet's screen and take its keys.

use aee_brew_files::mif::Mif;
use aee_sdk::{Event, Key, Rect};

use super::panel::{self, Ink, Panel};
use crate::codes::{EFAILED, EVT_COMMAND, EVT_COPYRIGHT_END, EVT_DIALOG_END, SUCCESS};
use crate::drawing::text::{BOLD, NORMAL, Typeface};
use crate::fault::{Answer, Outcome};
use crate::guest::Units;
use crate::machine::{Args, Machine};
use crate::state::{Prompt, Task};

const COPYRIGHT_MS: u32 = 2000;
const MAX_BUTTONS: u32 = 8;
const MAX_CHARACTERS: usize = 4096;

fn text_of(vm: &mut Machine<'_>, text: u32, file: u32, id: u32) -> Outcome<String> {
    let units: Units = vm.string_or_resource(text, file, id & 0xFFFF)?.unwrap_or_default();
    Ok(vm.encoding().decode_wide(&units[..units.len().min(MAX_CHARACTERS)]))
}

/// With no time, it waits for a key.
fn open(vm: &mut Machine<'_>, mut prompt: Prompt, time_ms: u32) -> Answer {
    discard(vm)?;
    let screen: Rect = vm.screen()?.clip;
    prompt.bitmap = vm.create_bitmap(aee_sdk::Size::new(screen.width, screen.height), 16, 0, 0)?;
    if prompt.bitmap == 0 {
        return Ok(0);
    }
    if time_ms != 0 {
        vm.queue(time_ms, Task::EndPrompt)?;
    }
    show(vm, prompt).map(|()| 1)
}

fn show(vm: &mut Machine<'_>, mut prompt: Prompt) -> Outcome<()> {
    let (face, bold): (Typeface, Typeface) = (vm.typeface(NORMAL)?, vm.typeface(BOLD)?);
    let panel = Panel {
        bitmap: prompt.bitmap,
        room: vm.screen()?.clip,
        inks: panel::standard_inks(vm)?,
        is_drawn: true,
    };
    let mut panel = Panel::open(vm, panel, false)?;
    panel.title(vm, bold, &prompt.title, true, false)?;
    if !prompt.buttons.is_empty() {
        let (width, height): (i32, i32) =
            (panel.room.width / prompt.buttons.len() as i32, face.height() + 4);
        for (place, (_, label)) in (0..).zip(&prompt.buttons) {
            let button = Rect::new(place * width, panel.room.bottom() - height, width, height);
            let is_selected: bool = place == prompt.selected.into();
            panel.fill(
                vm,
                button,
                if is_selected { Ink::SelectedGround } else { Ink::ScrollBar },
            )?;
            panel.label(
                vm,
                button,
                face,
                label,
                if is_selected { Ink::SelectedText } else { Ink::Text },
                true,
            )?;
        }
        panel.room.height -= height;
    }
    let lines: Vec<&str> = panel.wrap(vm, face, &prompt.text)?;
    prompt.top = panel.lines(vm, face, &lines, prompt.top.into(), prompt.is_copyright)?;
    vm.state.prompt = Some(prompt);
    Ok(())
}

/// With no AEEPromptInfo, it is ISHELL_ShowCopyright.
pub(crate) fn prompt(vm: &mut Machine<'_>, [_, info, ..]: Args) -> Answer {
    if info == 0 {
        let Some(Mif { applets, author, copyright, version, .. }) = vm.mif()? else { return Ok(0) };
        let own = applets.into_iter().find(|applet| applet.class.0 == vm.applet.class);
        let lines: Vec<String> =
            [author, copyright, version].into_iter().filter(|line| !line.is_empty()).collect();
        let (title, text) =
            (own.map(|applet| applet.name).unwrap_or_default(), format!("\n{}", lines.join("\n")));
        return open(
            vm,
            Prompt { title, text, is_copyright: true, ..Prompt::default() },
            COPYRIGHT_MS,
        );
    }
    let [file, title, text, ids, default, button_ids, _, _, _, time_ms] = vm.words(info)?;
    let mut prompt = Prompt {
        title: text_of(vm, title, file, ids)?,
        text: text_of(vm, text, file, ids >> 16)?,
        ..Prompt::default()
    };
    for id in vm.string_within(crate::guest::Width::Wide, button_ids, MAX_BUTTONS)? {
        if id == default as u16 {
            prompt.selected = prompt.buttons.len() as u16;
        }
        prompt.buttons.push((id, text_of(vm, 0, file, id.into())?));
    }
    open(vm, prompt, time_ms)
}

/// Its title and its text are each a string, or else a resource.
pub(crate) fn message_box(
    vm: &mut Machine<'_>,
    file: u32,
    ids: [u32; 2],
    texts: [u32; 2],
) -> Answer {
    let (title, text) =
        (text_of(vm, texts[0], file, ids[0])?, text_of(vm, texts[1], file, ids[1])?);
    if title.is_empty() && text.is_empty() {
        Ok(0)
    } else {
        open(vm, Prompt { title, text, ..Prompt::default() }, 0)
    }
}

pub(crate) fn handle(vm: &mut Machine<'_>, event: Event) -> Outcome<()> {
    let (Event::Key(key, _), Some(mut prompt)) = (event, vm.state.prompt.clone()) else {
        return Ok(());
    };
    let button: Option<u16> = prompt.buttons.get(usize::from(prompt.selected)).map(|(id, _)| *id);
    match key {
        _ if prompt.is_copyright => return close(vm, None),
        Key::Up => prompt.top = prompt.top.saturating_sub(1),
        Key::Down => prompt.top = prompt.top.saturating_add(1),
        Key::Left => prompt.selected = prompt.selected.saturating_sub(1),
        Key::Right if usize::from(prompt.selected) + 1 < prompt.buttons.len() => {
            prompt.selected += 1
        }
        Key::Select | Key::Soft1 => return close(vm, button),
        Key::Clr | Key::Soft2 => return close(vm, None),
        _ => return Ok(()),
    }
    show(vm, prompt)
}

/// Takes the prompt away without telling the applet.
pub(crate) fn discard(vm: &mut Machine<'_>) -> Outcome<Option<Prompt>> {
    let Some(prompt) = vm.state.prompt.take() else { return Ok(None) };
    vm.release(prompt.bitmap)?;
    vm.cancel(|task| task == Task::EndPrompt).map(|()| Some(prompt))
}

pub(crate) fn close(vm: &mut Machine<'_>, button: Option<u16>) -> Outcome<()> {
    let Some(prompt) = discard(vm)? else { return Ok(()) };
    vm.wants_update = true;
    vm.send(if prompt.is_copyright { EVT_COPYRIGHT_END } else { EVT_DIALOG_END }, 0, 0)?;
    button.map_or(Ok(()), |id| vm.send(EVT_COMMAND, id, 0).map(drop))
}

pub(crate) fn end_dialog(vm: &mut Machine<'_>, _: Args) -> Answer {
    if vm.state.prompt.is_none() { Ok(EFAILED) } else { close(vm, None).map(|()| SUCCESS) }
}
