//! Runs the tests that are written in Apex. `cargo test --test cases FILTER` picks some by name.
//!
//! | Where | Passes if |
//! |---|---|
//! | `cases/**/*.apex` | Each script that `//# case: name` opens ends with no failure, in itself or in a job. `//# error: text` expects a compile error on its line, and `//# fails: text` a failure. |
//! | `apex/*/` | Every `@IsTest` method in the folder passes. |
//! | `scenarios/*/` | The folder's scripts, run in order, print `SCENARIO PASSED`. |
//! | `rejects/*.cls` | The line marked `// error`, and no other, has a compile error. |

use apexbox::{Outcome, Problem, Sandbox};
use libtest_mimic::{Arguments, Failed, Trial};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Verdict = Result<(), Failed>;

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for file in entries("tests/cases", usize::MAX).filter(|path| has_extension(path, "apex")) {
        trials.extend(cases_in(&file));
    }
    let trial_of =
        |check: fn(&Path) -> Verdict| move |path: PathBuf| Trial::test(name_of(&path), move || check(&path));
    trials.extend(entries("tests/apex", 1).filter(|path| path.is_dir()).map(trial_of(test_folder)));
    trials.extend(entries("tests/scenarios", 1).filter(|path| path.is_dir()).map(trial_of(scenario)));
    trials
        .extend(entries("tests/rejects", 1).filter(|path| has_extension(path, "cls")).map(trial_of(reject)));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn entries(folder: impl AsRef<Path>, depth: usize) -> impl Iterator<Item = PathBuf> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).max_depth(Some(depth)).sort_by_file_name(Ord::cmp);
    walk.build().flatten().skip(1).map(ignore::DirEntry::into_path)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

fn name_of(path: &Path) -> String {
    let parts: Vec<_> =
        path.with_extension("").iter().skip(1).map(|part| part.display().to_string()).collect();
    parts.join("/")
}

fn cases_in(file: &Path) -> Vec<Trial> {
    const OPENER: &str = "//# case:";
    let text = match std::fs::read_to_string(file) {
        Ok(text) if text.contains(OPENER) => text,
        other => {
            return vec![Trial::test(name_of(file), move || {
                Err(format!("no cases: {:?}", other.err()).into())
            })];
        }
    };
    let mut parts = text.split(OPENER);
    let mut lines_before = parts.next().unwrap_or_default().matches('\n').count();
    let to_trial = |part: &str| {
        // Blank lines stand for the earlier cases, so that line numbers are those of the file.
        let script = format!("{}//{part}", "\n".repeat(lines_before));
        lines_before += part.matches('\n').count();
        let name = part.lines().next().unwrap_or_default().trim();
        let file = file.to_owned();
        Trial::test(format!("{}/{name}", name_of(&file)), move || case(&script).map_err(in_file(&file)))
    };
    parts.map(to_trial).collect()
}

fn in_file(file: &Path) -> impl FnOnce(Failed) -> Failed {
    move |failed| format!("in {}:\n{}", file.display(), failed.message().unwrap_or_default()).into()
}

/// Each line that has the marker, and the text after it.
fn marked<'a>(code: &'a str, marker: &str) -> Vec<(u32, &'a str)> {
    let lines = (1..).zip(code.lines());
    lines.filter_map(|(number, line)| Some((number, line.split_once(marker)?.1.trim()))).collect()
}

fn case(script: &str) -> Verdict {
    let mut sandbox = Sandbox::empty()?;
    let errors = marked(script, "//# error:");
    expect_errors(&sandbox.check_script(script)?, &errors)?;
    if !errors.is_empty() {
        return Ok(());
    }
    let outcome = sandbox.run(script).unwrap_or_else(|error| error.outcome().clone());
    match (marked(script, "//# fails:").first(), &outcome.failures[..]) {
        (None, []) => Ok(()),
        (Some((_, expected)), []) => Err(format!("passed, but should fail with: {expected}").into()),
        (Some((_, expected)), failures) if failures.iter().any(|failure| failure.contains(expected)) => {
            Ok(())
        }
        _ => Err(transcript(&outcome).into()),
    }
}

fn expect_errors(found: &[Problem], expected: &[(u32, &str)]) -> Verdict {
    let text =
        |problem: &Problem| format!("{} {}", problem.message, problem.help.as_deref().unwrap_or_default());
    let is_met = |(line, wanted): &&(u32, &str)| {
        found.iter().any(|problem| problem.line == *line && text(problem).contains(wanted))
    };
    let is_foreseen = |problem: &&Problem| {
        !problem.is_error || expected.iter().filter(is_met).any(|(line, _)| *line == problem.line)
    };
    let missing = expected
        .iter()
        .filter(|error| !is_met(error))
        .map(|(line, text)| format!("line {line} lacks: {text}"));
    let surprises = found.iter().filter(|problem| !is_foreseen(problem));
    let surprises = surprises.map(|problem| format!("{}:{}: {}", problem.file, problem.line, text(problem)));
    none_of(missing.chain(surprises))
}

fn none_of(complaints: impl Iterator<Item = String>) -> Verdict {
    let complaints: Vec<String> = complaints.collect();
    if complaints.is_empty() { Ok(()) } else { Err(complaints.join("\n").into()) }
}

fn test_folder(folder: &Path) -> Verdict {
    let results = Sandbox::open([folder])?.test()?.into_iter();
    none_of(
        results
            .filter_map(|test| Some(format!("{}: {}", test.name, traced(&test.failure?, &test.stack_trace)))),
    )
}

fn scenario(folder: &Path) -> Verdict {
    let (mut sandbox, mut told) = (Sandbox::open([folder])?, String::new());
    for script in entries(folder, 1).filter(|path| has_extension(path, "apex")) {
        let result = sandbox.run(&std::fs::read_to_string(&script)?);
        let outcome = result.as_ref().unwrap_or_else(|error| error.outcome());
        told += &format!("in {}:\n{}\n", script.display(), transcript(outcome));
        if result.is_err() || outcome.script_failed {
            break;
        }
        if outcome.debug.iter().any(|line| line == "SCENARIO PASSED") {
            return Ok(());
        }
    }
    Err(told.into())
}

fn reject(file: &Path) -> Verdict {
    let code = std::fs::read_to_string(file)?;
    let &(line, _) = marked(&code, "// error").first().ok_or("no line is marked `// error`")?;
    let problems = Sandbox::open([file])?.check()?;
    problems.iter().find(|problem| problem.is_error).ok_or("it compiles")?;
    expect_errors(&problems, &[(line, "")])
}

fn transcript(outcome: &Outcome) -> String {
    let failures = outcome.failures.iter().zip(&outcome.stack_traces);
    let failures = failures.map(|(failure, stack_trace)| traced(failure, stack_trace));
    outcome.debug.iter().cloned().chain(failures).collect::<Vec<_>>().join("\n")
}

fn traced(failure: &str, stack_trace: &str) -> String {
    stack_trace.lines().fold(failure.to_owned(), |text, frame| format!("{text}\n    at {frame}"))
}
