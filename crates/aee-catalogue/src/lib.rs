//! Catalogues and licences: their signed files, and the rules for what may be installed.
//!
//! Like the session, it touches no disk, clock or network. A front gives it those as a [`Depot`].
//! Only AEE's own crates use this one, so it may change between releases.

mod counter;
mod depot;
mod download;
mod index;
mod key;
mod licence;
mod plan;
mod signed;
mod stock;

pub use counter::ShopCounter;
pub use depot::{Depot, Holding, Owner, Progress, Subscription, Transfer};
pub use download::Download;
pub use index::{FileEntry, Index, Title};
pub use key::{PublicKey, SecretKey};
pub use licence::{LicenceFile, format_day, parse_day};
pub use plan::Plan;
pub use stock::{Offer, Refresh, Standing, Stock};
