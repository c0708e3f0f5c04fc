//! The command line.

mod catalogues;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use aee_sdk::{ClassId, Millis};
use aee_tools::profiler::Choice;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

pub use catalogues::{CatalogueAction, Consent, IssueArgs, LicenceAction, PublishArgs};

/// A BREW-style handset emulator. With no command, it opens the window on Invincible Tank.
#[derive(Parser)]
#[command(
    version,
    override_usage = "aee [COMMAND]\n       aee <FILE> [OPTIONS]    The same as `aee run`",
    after_help = "Exit codes: 0 fine; 1 the applet or the check failed; 2 bad usage or bad input."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

impl Cli {
    /// Puts `run` before a first argument that is a file. A mistyped command is left as it is.
    pub fn spell_out(mut words: Vec<OsString>) -> Vec<OsString> {
        let is_file = |word: &OsString| -> bool {
            let path = Path::new(word);
            let is_command: bool =
                word == "help" || Self::command().find_subcommand(word).is_some();
            let is_flag: bool = word.as_encoded_bytes().starts_with(b"-");
            let looks_like_path: bool = path.extension().is_some() || path.components().count() > 1;
            !is_command && !is_flag && (looks_like_path || path.exists())
        };
        if words.get(1).is_some_and(is_file) {
            words.insert(1, "run".into());
        }
        words
    }

    /// Whether all that it asks for is a window, with nothing to build first.
    pub fn only_plays(&self) -> bool {
        match &self.command {
            None => true,
            Some(Command::Run(run)) => !run.options.headless && !run.target.applet.is_dir(),
            Some(_) => false,
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Run an applet, in the window or headless
    #[command(after_help = "Examples:\n  aee run tank --device basic\n  aee run snake --watch\n  \
        aee run tank --headless --arg level=1 --for 30s --report report.json")]
    Run(Box<RunArgs>),
    /// Repeat a recorded run, and check every frame
    #[command(after_help = "Example:\n  aee replay game.aeerec --window")]
    Replay(ReplayArgs),
    /// Mash keys and interrupt an applet until it fails, then shrink the failure to a short script
    #[command(after_help = "Example:\n  aee monkey tank --device basic --seed 1 --events 10000")]
    Monkey(MonkeyArgs),
    /// Make a new applet project
    #[command(after_help = "Examples:\n  aee new snake\n  aee new --lang c clock")]
    New(NewArgs),
    /// Build a project into an .aee package
    #[command(after_help = "Example:\n  aee pack snake -o snake.aee")]
    Pack {
        /// The project's folder
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// The package to write, or for a BREW project a .zip of its files [default: NAME.aee]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Write a web page that plays an applet or a recording, or a program that plays an applet
    #[command(after_help = "Examples:\n  aee export tank -o tank.html\n  \
        aee export snake -o snake.zip\n  aee export bug.aeerec -o bug.html\n  \
        aee export snake --desktop -o snake-game")]
    Export(ExportArgs),
    /// Check packages, and make or update a catalogue of them: a web site that the Shop can read
    #[command(after_help = "Examples:\n  aee publish site maze.aee --key ../my.key\n  \
        aee publish site --withdraw maze --key ../my.key")]
    Publish(PublishArgs),
    /// Add, remove and list the catalogues that the Shop and `aee install` read
    #[command(after_help = "Examples:\n  aee catalogue add https://example.org/games\n  \
        aee catalogue list")]
    Catalogue {
        #[command(subcommand)]
        action: CatalogueAction,
        #[command(flatten)]
        data: Data,
    },
    /// Issue, add and list licences
    #[command(
        alias = "license",
        after_help = "Examples:\n  aee licence issue maze --key my.key --buyer \"Order 12\"\n  \
        aee licence add maze.aeelicence"
    )]
    Licence {
        #[command(subcommand)]
        action: LicenceAction,
        #[command(flatten)]
        data: Data,
    },
    /// Install or upgrade a package or an add-on. An upgrade keeps the applet's files
    #[command(after_help = "Examples:\n  aee install snake.aee\n  aee install notes")]
    Install {
        /// An .aee package, a BREW module's .mod, folder or zip, or a name that `aee catalogue list` shows
        #[arg(value_name = "FILE|NAME")]
        file: PathBuf,
        /// The catalogue to take it from [default: the one it came from, or the first that has it]
        #[arg(long, value_name = "URL|DIR|NAME")]
        from: Option<String>,
        #[command(flatten)]
        consent: Consent,
        #[command(flatten)]
        data: Data,
    },
    /// Install every update that the catalogues have
    #[command(after_help = "Example:\n  aee update")]
    Update {
        #[command(flatten)]
        consent: Consent,
        #[command(flatten)]
        data: Data,
    },
    /// Remove an applet or an add-on. Its files stay, unless --purge is given
    #[command(after_help = "Example:\n  aee uninstall snake")]
    Uninstall {
        /// The name that `aee list` shows
        name: String,
        /// Delete its files too
        #[arg(long)]
        purge: bool,
        #[command(flatten)]
        data: Data,
    },
    /// List the installed packages
    #[command(after_help = "Example:\n  aee list")]
    List {
        #[command(flatten)]
        data: Data,
    },
    /// List, copy and remove an applet's files
    #[command(after_help = "Examples:\n  aee files list snake\n  \
        aee files get snake best.prefs backup.prefs\n  aee files put :shared notes.txt\n  \
        aee files import tank.aeesave")]
    Files {
        #[command(subcommand)]
        action: FileAction,
        #[command(flatten)]
        data: Data,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(aee completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Default)]
pub struct Data {
    /// Where packages, files and settings are kept [default: your data folder; headless, none]
    #[arg(long, value_name = "DIR", global = true)]
    pub data_dir: Option<PathBuf>,
}

/// Which applet runs, and with whose files.
#[derive(Args, Default)]
pub struct Target {
    /// An installed name, an .aee package, a project's folder, a BREW module's .mod, folder or zip, or
    /// an .aeestate. An add-on starts its applet
    pub applet: PathBuf,
    #[command(flatten)]
    pub data: Data,
}

/// The handset that an applet runs on, and how it is started.
#[derive(Args, Default, PartialEq)]
pub struct HandsetOptions {
    /// basic, standard, large, or a TOML profile [default: the package's own, or large]
    #[arg(long, value_name = "NAME|FILE")]
    pub device: Option<PathBuf>,
    /// A start argument; repeat it for more
    #[arg(long = "arg", value_name = "TEXT", allow_hyphen_values = true)]
    pub args: Vec<String>,
    /// Decides every random number [default: 0 when headless]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The handset's language, such as en or zh [default: en when headless, else your own]
    #[arg(long, value_name = "TAG")]
    pub language: Option<String>,
    /// Which of the package's applets to start [default: the first]
    #[arg(long, value_name = "ID", value_parser = parse_class)]
    pub class: Option<ClassId>,
}

/// How a project is built and watched over.
#[derive(Args, Default)]
pub struct BuildOptions {
    /// Build a project for the sandbox, which checks the budget, instead of natively
    #[arg(long)]
    pub sandbox: bool,
    /// Let a native applet's handler take any time, as under a debugger
    #[arg(long)]
    pub no_monitor: bool,
}

/// The files that a run can write.
#[derive(Args, Clone, Default)]
pub struct Outputs {
    /// Write the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Write the totals as JSON
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Write what `aee replay` needs to repeat the run
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write the handset as it is when the run ends, for `aee run` to go on from
    #[arg(long, value_name = "FILE")]
    pub save_state: Option<PathBuf>,
    /// Write the frames as an animated GIF
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Write every event in the Chrome trace format, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Print the hottest functions, and write cycles by call stack for flame-graph tools
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Profile one event: `worst`, or its number, counted from 0 [default: all]
    #[arg(long, value_name = "N|worst", requires = "profile")]
    pub profile_event: Option<Choice>,
}

#[derive(Args, Default)]
pub struct RunArgs {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub options: RunOptions,
}

/// The flags of `aee run`, but for `--data-dir`.
#[derive(Args, Default)]
pub struct RunOptions {
    #[command(flatten)]
    pub(crate) handset: HandsetOptions,
    #[command(flatten)]
    pub(crate) build: BuildOptions,
    /// No window or sound, as fast as possible
    #[arg(long)]
    pub(crate) headless: bool,
    /// Virtual time to run, such as 500ms, 30s or 10m [default: headless, until it exits or
    /// idles, at most 10m]
    #[arg(long = "for", value_name = "TIME", value_parser = aee_formats::time::parse)]
    pub(crate) duration: Option<Millis>,
    /// Timed input, one step a line: `500ms tap select`
    #[arg(long, value_name = "FILE")]
    pub(crate) script: Option<PathBuf>,
    /// Rebuild and restart whenever the project is saved
    #[arg(long)]
    pub(crate) watch: bool,
    /// Let a state overwrite the saved files that have changed since [default: they are kept]
    #[arg(long)]
    pub(crate) replace_files: bool,
    /// Show the screen without the handset around it
    #[arg(long, conflicts_with = "headless")]
    pub(crate) bare: bool,
    #[command(flatten)]
    pub(crate) outputs: Outputs,
}

impl RunOptions {
    /// Whether the run has no window.
    pub fn is_headless(&self) -> bool {
        self.headless
    }

    /// The start arguments that the user gave.
    pub fn start_args(&self) -> &[String] {
        &self.handset.args
    }
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A file from --record, or from a failed test
    pub file: PathBuf,
    /// Watch it in the window
    #[arg(long)]
    pub window: bool,
    /// Run this build instead [default: the package or project that was recorded, as it is now]
    #[arg(long, value_name = "APPLET")]
    pub applet: Option<PathBuf>,
    /// Run the copy of the module that the recording holds
    #[arg(long, conflicts_with = "applet")]
    pub as_recorded: bool,
    /// Build a project for the sandbox, even if it was recorded natively
    #[arg(long)]
    pub sandbox: bool,
    /// Let a native applet's handler take any time, as under a debugger
    #[arg(long)]
    pub no_monitor: bool,
    #[command(flatten)]
    pub outputs: Outputs,
}

#[derive(Args)]
pub struct MonkeyArgs {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub handset: HandsetOptions,
    #[command(flatten)]
    pub build: BuildOptions,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub events: u64,
    /// Where to write a failure's script [default: in the temporary folder]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
#[command(
    mut_arg("applet", |arg| arg.help(
        "An installed name, an .aee package or add-on, a project's folder, a BREW module, a recording, or \
         `launcher` for everything that is installed"
    )),
    mut_arg("seed", |arg| arg.help("Decides every random number [default: new at each visit]")),
    mut_arg("language", |arg| arg.help("The handset's language [default: the player's]")),
    mut_arg("data_dir", |arg| arg.help("Where packages are installed [default: your data folder]"))
)]
pub struct ExportArgs {
    #[command(flatten)]
    pub target: Target,
    /// The page to write, a .zip of it for itch.io, or the program [default: NAME.html, or
    /// NAME-SYSTEM]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write one program for this kind of computer, in place of a page
    #[arg(long)]
    pub desktop: bool,
    #[command(flatten)]
    pub handset: HandsetOptions,
}

#[derive(Args)]
pub struct NewArgs {
    /// The folder to make. Its name becomes the applet's
    pub dir: PathBuf,
    /// The AEE source tree or git repository to depend on [default: the one that built this aee]
    #[arg(long, value_name = "DIR|URL")]
    pub sdk: Option<String>,
    /// `c` is for the sandbox, and `brew` is a classic ARM module. Both take C++ too
    #[arg(long, value_enum, ignore_case = true, default_value = "rust")]
    pub lang: Language,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    Rust,
    C,
    Brew,
}

/// Each takes an applet's name, or `:shared` for the shared folder.
#[derive(Subcommand)]
pub enum FileAction {
    /// List the files and their sizes
    List { applet: String },
    /// Copy a file out
    Get {
        applet: String,
        name: String,
        /// The file to write [default: NAME]
        to: Option<PathBuf>,
    },
    /// Copy a file in
    Put {
        applet: String,
        file: PathBuf,
        /// What the applet calls it [default: the file's own name]
        name: Option<String>,
    },
    /// Remove a file
    Remove { applet: String, name: String },
    /// Copy applets' files into one .aeesave file, which a web page can load
    Export {
        /// [default: all that are installed, and :shared]
        applets: Vec<String>,
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Load an .aeesave file, in place of the files with the same names
    Import { file: PathBuf },
}

fn parse_class(text: &str) -> Result<ClassId, std::num::ParseIntError> {
    match text.to_lowercase().strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => text.parse(),
    }
    .map(ClassId)
}
