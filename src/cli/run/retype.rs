//! The command line that the user typed, changed a little and written so that a shell reads it back.

use super::RunArgs;
use crate::report::shell;
use clap::Args;

#[derive(Default)]
pub struct Retyped {
    kept: Vec<String>,
    /// `--` and the paths after it.
    rest: Vec<String>,
    pub dropped: Vec<String>,
}

impl Retyped {
    /// The arguments after the command's name, less these flags and their values.
    pub fn without(flags: &[&str]) -> Retyped {
        let options = RunArgs::augment_args(clap::Command::new("run"));
        let takes_value = |word: &str| {
            let is_named = |option: &&clap::Arg| {
                option.get_long().is_some_and(|long| word.strip_prefix("--") == Some(long))
                    || option.get_short().is_some_and(|short| word == format!("-{short}"))
            };
            options.get_arguments().find(is_named).is_some_and(|option| option.get_action().takes_values())
        };
        let mut retyped = Retyped::default();
        let mut words = wild::args_os().skip(2).map(|word| word.to_string_lossy().into_owned());
        while let Some(word) = words.next() {
            let value = takes_value(&word).then(|| words.next()).flatten();
            match word.split('=').next().unwrap_or_default() {
                "--" => retyped.rest = [word].into_iter().chain(&mut words).collect(),
                flag if flags.contains(&flag) => retyped.dropped.push(flag.into()),
                _ => retyped.kept.extend([word].into_iter().chain(value)),
            }
        }
        retyped
    }

    pub fn command(&self, name: &str, more: &[String]) -> String {
        let words = self.kept.iter().chain(more).chain(&self.rest);
        shell::command(["apexbox", name].into_iter().chain(words.map(String::as_str)))
    }
}
