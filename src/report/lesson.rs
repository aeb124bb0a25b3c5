//! The course, a lesson and the verdict on an answer, for a person and for a program.

use super::terminal::{BAD, CAUTION, FAINT, GOOD, HELP, STRONG};
use super::text::inert;
use super::{Notice, failure, shell};
use crate::learn::{Lesson, Progress, Setback, Verdict};
use serde_json::{Value, json};

const WIDTH: usize = 96;

pub fn list(lessons: &[(&Lesson, Option<Progress>)]) -> String {
    let width = lessons.iter().map(|(lesson, _)| lesson.name.chars().count()).max().unwrap_or(0);
    let row = |(lesson, progress): &(&Lesson, Option<Progress>)| {
        let state = match progress {
            Some(Progress { done: true, .. }) => format!("{GOOD}✓ done   {GOOD:#}"),
            Some(_) => format!("{CAUTION}· started{CAUTION:#}"),
            None => " ".repeat(9),
        };
        let (number, name, title) = (lesson.number, inert(&lesson.name), inert(&lesson.title));
        format!("  {number:2}  {STRONG}{name:width$}{STRONG:#}  {state}  {title}\n")
    };
    let done = lessons.iter().filter(|(_, progress)| progress.as_ref().is_some_and(|it| it.done)).count();
    let rows: String = lessons.iter().map(row).collect();
    format!("{STRONG}Lessons{STRONG:#} ({done} of {} done)\n\n{rows}", lessons.len())
}

pub fn entry_json(lesson: &Lesson, progress: Option<&Progress>) -> Value {
    json!({
        "number": lesson.number,
        "name": lesson.name,
        "title": lesson.title,
        "started": progress.is_some(),
        "done": progress.is_some_and(|progress| progress.done),
    })
}

/// Markdown, with its headings marked and its code set in.
pub fn page(markdown: &str) -> String {
    let (mut text, mut is_code) = (String::new(), false);
    for line in inert(markdown).lines() {
        match line {
            _ if line.starts_with("```") => is_code = !is_code,
            _ if is_code => text += &format!("    {HELP}{line}{HELP:#}\n"),
            _ if line.starts_with('#') => text += &format!("{STRONG}{line}{STRONG:#}\n"),
            _ => text += &format!("{line}\n"),
        }
    }
    text
}

/// Commands to type, each with what it is for.
pub fn commands(commands: &[(&str, String)]) -> String {
    let width = commands.iter().map(|(purpose, _)| purpose.len()).max().unwrap_or(0);
    let row = |(purpose, command): &(&str, String)| {
        format!("  {purpose:width$}  {HELP}{}{HELP:#}\n", inert(command))
    };
    format!("\n{}", commands.iter().map(row).collect::<String>())
}

pub fn verdict(verdict: &Verdict) -> String {
    let passed = verdict.passed.iter().map(|trial| format!("{GOOD}✓{GOOD:#} {}\n", inert(trial)));
    passed.chain(verdict.setback.iter().map(setback)).collect()
}

fn setback(Setback { trial, message, failure, .. }: &Setback) -> String {
    let mut text = format!("{BAD}✗{BAD:#} {STRONG}{}{STRONG:#}\n\n{}", inert(trial), paragraph(message));
    if let Some((failure, place)) = failure {
        let (headline, details) = (failure::headline(failure), failure::details(failure));
        text += &format!("\n  {BAD}{headline}{BAD:#}\n  {FAINT}in {place}{FAINT:#}\n{details}");
    }
    text
}

/// Indented, and broken between words.
pub fn paragraph(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("  ");
    let options = options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&inert(text).split_whitespace().collect::<Vec<_>>().join(" "), options) + "\n"
}

pub fn compile_errors(verdict: &Verdict) -> Vec<Notice> {
    verdict.setback.iter().flat_map(|it| &it.compile_errors).cloned().map(Notice::from).collect()
}

pub fn verdict_json(verdict: &Verdict) -> Value {
    let setback = |setback: &Setback| {
        json!({
            "trial": setback.trial,
            "message": setback.message,
            "error": setback.failure.as_ref().map(|(failure, _)| failure::to_json(failure)),
            "command": shell::command(&setback.command),
        })
    };
    json!({
        "success": verdict.setback.is_none(),
        "passed": verdict.passed,
        "failed": verdict.setback.as_ref().map(setback),
        "diagnostics": compile_errors(verdict).iter().map(Notice::to_json).collect::<Value>(),
    })
}
