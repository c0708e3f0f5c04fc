//! The arguments of the commands for catalogues and licences.

use std::path::PathBuf;

use aee_runtime::Day;
use clap::{Args, Subcommand};

#[derive(Args)]
pub struct PublishArgs {
    /// The catalogue's folder, to put on any web host
    pub dir: PathBuf,
    /// .aee packages or projects' folders, to add or update. Earlier titles stay
    pub packages: Vec<PathBuf>,
    /// Your secret key, outside the folder. It is made if it is missing
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,
    /// What the catalogue is called [default: as before; at first, after its author or folder]
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    /// Take out the title with this name; repeat it for more
    #[arg(long, value_name = "NAME")]
    pub withdraw: Vec<String>,
}

#[derive(Args)]
pub struct Consent {
    /// Allow an update more privileges than the installed version has, without asking
    #[arg(short, long)]
    pub yes: bool,
}

#[derive(Subcommand)]
pub enum CatalogueAction {
    /// Add a catalogue, pin its key and show that key's fingerprint
    Add {
        #[arg(value_name = "URL|DIR")]
        location: String,
    },
    /// Forget a catalogue and its key. What was installed from it stays
    Remove {
        #[arg(value_name = "URL|DIR|NAME")]
        location: String,
    },
    /// List the catalogues and their titles
    List {
        /// [default: the built-in one, and all that were added]
        #[arg(value_name = "URL|DIR|NAME")]
        location: Option<String>,
    },
}

#[derive(Args)]
pub struct IssueArgs {
    /// The name of the package that was bought, or its .aee file
    pub package: PathBuf,
    /// The key that `aee publish` made
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,
    /// Who bought it, such as a name or an order's number
    #[arg(long, value_name = "TEXT")]
    pub buyer: Option<String>,
    /// Its last day, such as 2027-01-31 [default: it is for good]
    #[arg(long, value_name = "DATE", value_parser = aee_catalogue::parse_day)]
    pub until: Option<Day>,
    /// The file to write [default: NAME.aeelicence]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum LicenceAction {
    /// Sign a licence for a buyer
    Issue(IssueArgs),
    /// Add a licence that you have bought
    Add { file: PathBuf },
    /// Show what is left of each demo and licence
    List,
}
