//! Seals on what the user is shown, so that an old order cannot install or remove anything else.

use aee_shop::order::{Deal, Pick};

use crate::depot::{Holding, Owner};
use crate::key::sha256;
use crate::plan::Plan;

fn identity(Holding { manifest, owner, sha256 }: &Holding) -> String {
    let owner: String = match owner {
        Owner::BuiltIn => "built in".into(),
        Owner::Catalogue(key) => key.to_string(),
        Owner::User => "user".into(),
    };
    let manifest: String = toml::to_string(manifest).unwrap_or_default();
    format!("{owner}\0{}\0{manifest}\0", sha256.as_deref().unwrap_or_default())
}

pub(super) fn to_install(pick: Pick, plan: &Plan) -> Deal {
    let packages: String = plan.offers.iter().map(|offer| identity(&offer.holding())).collect();
    let whole: String = format!("{packages}{} {}", plan.new_privileges.bits(), plan.is_update);
    Deal { pick, seal: sha256(whole.as_bytes()) }
}

pub(super) fn to_remove(held: &Holding) -> Deal {
    Deal { pick: Pick::Held(held.manifest.name.clone()), seal: sha256(identity(held).as_bytes()) }
}
