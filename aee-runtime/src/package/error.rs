//! Why a package was refused.

use aee_formats::text::printable;

/// Why a package was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", printable(.0))]
pub struct PackageError(pub(crate) String);
