//! Arguments and exit codes.

mod check;
mod data;
mod learn;
mod query;
mod run;
mod settings;
mod sources;
mod test;
mod watch;

use crate::org::threads::{guarded, with_large_stack};
use crate::report::{Notice, terminal, text};
use crate::runtime::Failure;
use clap::builder::Styles;
use clap::{CommandFactory, Parser, Subcommand};
use serde_json::json;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  apexbox run AccountUpdateBatch.cls --generate Account=5000
  apexbox run -e \"System.debug(1 + 1);\"
  apexbox rehearse AccountUpdateBatch.cls --generate Account=5000
  apexbox test force-app --code-coverage
  apexbox check Pasted.cls --fix
  apexbox learn

Exit codes: 0 all went well, 1 the Apex failed, 2 it could not be run, 130 Ctrl-C ended it.";

const COMPLETION_EXAMPLES: &str = "\
Examples:
  apexbox completions bash > ~/.local/share/bash-completion/completions/apexbox
  apexbox completions zsh > ~/.zfunc/_apexbox
  apexbox completions fish > ~/.config/fish/completions/apexbox.fish
  apexbox completions powershell | Out-String | Invoke-Expression   # a line for $PROFILE";

/// Runs, tests and teaches Salesforce Batch Apex with no org.
#[derive(Parser)]
#[command(name = "apexbox", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run batch classes and anonymous Apex
    Run(Box<run::RunArgs>),
    /// Run @IsTest classes
    Test(Box<test::TestArgs>),
    /// Compile only, and report every error
    Check(check::CheckArgs),
    /// Run a batch job many ways, and report what will go wrong in production
    #[command(after_help = run::rehearse::EXAMPLES)]
    Rehearse(Box<run::RunArgs>),
    /// Query --data or --generate records, as a table, CSV or JSON
    Query(Box<query::QueryArgs>),
    /// Learn Batch Apex, in lessons that check your answers
    Learn(learn::LearnArgs),
    /// Print a script that completes these commands in a shell
    #[command(after_help = COMPLETION_EXAMPLES)]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Success = 0,
    ApexFailed = 1,
    CouldNotRun = 2,
    Interrupted = 130,
}

/// Why a command could not get under way. Nothing has been printed on standard output yet.
struct Refusal(Vec<Notice>);

type Result<T> = std::result::Result<T, Refusal>;

pub fn main() -> ExitCode {
    // The shells of Windows leave wildcards to the program.
    let exit = match Cli::try_parse_from(wild::args_os()) {
        Ok(Cli { command }) => with_large_stack(|| command.execute()),
        Err(error) => usage_error(&error),
    };
    if let Some(error) = terminal::output_error() {
        Notice::show_all(&[Notice::error(format!("the output could not be written: {error}"))]);
        return ExitCode::from(Exit::CouldNotRun as u8);
    }
    ExitCode::from(exit as u8)
}

impl Command {
    fn execute(self) -> Exit {
        match self {
            Command::Run(args) => attempt("run", args.json, || run::run(&args)),
            Command::Test(args) => attempt("test", args.is_json(), || test::test(&args)),
            Command::Check(args) => attempt("check", args.json, || check::check(&args)),
            Command::Rehearse(args) => attempt("rehearse", args.json, || run::rehearse::rehearse(&args)),
            Command::Query(args) => attempt("query", args.is_json(), || query::query(&args)),
            Command::Learn(args) => attempt("learn", args.json, || learn::learn(&args)),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "apexbox", &mut script);
                terminal::print(&String::from_utf8_lossy(&script));
                Exit::Success
            }
        }
    }
}

fn attempt(command: &str, as_json: bool, work: impl FnOnce() -> Result<Exit>) -> Exit {
    guarded(work).map_err(Refusal::from).flatten().unwrap_or_else(|refusal| refusal.report(command, as_json))
}

/// Also prints `--help` and `--version`. With `--json` even a mistake is a document, since a program is reading.
fn usage_error(error: &clap::Error) -> Exit {
    let styled = error.render().ansi().to_string();
    let arguments: Vec<_> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    // clap echoes the arguments among its own colours, so it is asked again for the text without those.
    let plain = Cli::command().styles(Styles::plain()).try_get_matches().err();
    let plain = plain.map_or_else(|| error.to_string(), |plain| plain.render().ansi().to_string());
    let is_harmless = arguments.iter().all(|word| text::inert(word) == *word);
    let shown = if is_harmless { styled } else { text::inert(&plain).into_owned() };
    match &arguments[..] {
        _ if !error.use_stderr() => {
            terminal::print(&shown);
            Exit::Success
        }
        [_, command, ..] if arguments.iter().any(|word| word == "--json") => {
            let (message, help) = plain.split_once("\n\n").unwrap_or((&plain, ""));
            Refusal::new(message.trim_start_matches("error: "), help.trim().to_owned()).report(command, true)
        }
        _ => {
            terminal::tell(&shown);
            Exit::CouldNotRun
        }
    }
}

impl Refusal {
    fn new(message: impl Into<String>, help: impl Into<Option<String>>) -> Refusal {
        Notice::error(message).with_help(help).into()
    }

    /// Puts first the warnings that came before it.
    fn after(self, earlier: &[Notice]) -> Refusal {
        Refusal([earlier, &self.0].concat())
    }

    fn report(self, command: &str, as_json: bool) -> Exit {
        let diagnostics: Vec<_> = self.0.iter().map(Notice::to_json).collect();
        let document = match command {
            _ if !as_json => {
                Notice::show_all(&self.0);
                return Exit::CouldNotRun;
            }
            "run" => crate::report::run::json::of_refusal(&self.0),
            "test" | "query" => {
                let (status, message) =
                    (Exit::CouldNotRun as u8, self.0.last().map(|notice| &notice.message));
                text::json(&json!({ "status": status, "message": message, "diagnostics": diagnostics }))
                    + "\n"
            }
            _ => text::json(&json!({ "success": false, "diagnostics": diagnostics })) + "\n",
        };
        terminal::print(&document);
        Exit::CouldNotRun
    }
}

impl From<Notice> for Refusal {
    fn from(notice: Notice) -> Refusal {
        Refusal(vec![notice])
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Refusal {
        Refusal(Notice::of_stop(&failure))
    }
}

impl From<crate::project::ProjectError> for Refusal {
    fn from(error: crate::project::ProjectError) -> Refusal {
        Refusal::new(error.to_string(), error.help)
    }
}

impl From<crate::data::DataError> for Refusal {
    fn from(error: crate::data::DataError) -> Refusal {
        Refusal::new(error.message, error.help)
    }
}
