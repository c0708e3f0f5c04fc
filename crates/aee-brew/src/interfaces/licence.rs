//! ILicense, over the terms of the module's package. Its slots are as the emulator zeebx has them.

use aee_sdk::Licence;
use aee_sdk::abi::Work;

use crate::fault::Answer;
use crate::helpers::end_of_day;
use crate::machine::{Args, Interface, Machine, Slot, slot, unsupported};
use crate::ownership::{ADD_REF, RELEASE};

const NO_LIMIT: u32 = 0;
const USES: u32 = 1;
const DATE: u32 = 2;
const DEMO: u32 = 1;
const PURCHASE: u32 = 2;

pub(super) const LICENCE: Interface =
    Interface { name: "ILicense", work: Work::Files, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("IsExpired", |vm, _| Ok((vm.shell().licence() == Licence::Expired).into())),
    slot("GetInfo", |vm, [_, to, ..]| give_limit(vm, to)),
    // The handset counts the uses itself.
    unsupported("SetUsesRemaining"),
    slot("GetPurchaseInfo", get_purchase_info),
];

/// Gives the uses that are left or the time at which it ends, and answers with which that is.
fn give_limit(vm: &mut Machine<'_>, to: u32) -> Answer {
    let (kind, limit): (u32, u32) = match vm.shell().licence() {
        Licence::Demo { uses_left: Some(uses), .. } => (USES, uses),
        Licence::Demo { days_left: Some(days), .. }
        | Licence::Purchased { days_left: Some(days) } => (DATE, end_of_day(vm, days)),
        Licence::Expired => (DATE, end_of_day(vm, 0)),
        _ => (NO_LIMIT, u32::MAX),
    };
    vm.give_words(to, &[limit]).map(|()| kind)
}

fn get_purchase_info(vm: &mut Machine<'_>, [_, kind_to, limit_to, sequence, ..]: Args) -> Answer {
    let kind: u32 = give_limit(vm, limit_to)?;
    vm.give(kind_to, &[kind as u8])?;
    vm.give_words(sequence, &[0])?;
    Ok(if vm.shell().licence().is_unlocked() { PURCHASE } else { DEMO })
}
