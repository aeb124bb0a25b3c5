//! An error or a warning for the user, about a place in a source or about the command as a whole.

use super::terminal;
use super::text::{count, inert, is_command};
use crate::name::NameMap;
use crate::runtime::{Failure, Frame, Stop};
use crate::syntax::{Missing, Problem, Severity, SourceRef, Span};
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError, MietteSpanContents,
    Report, SourceCode, SourceSpan, SpanContents,
};
use serde_json::{Value, json};

/// Any more are counted, and left to `--json`.
const MAX_SHOWN: usize = 200;
/// A source whose lines are longer was written by a program, and is no help to look at.
const MAX_QUOTED_LINE: usize = 1_000;

#[derive(Clone, Debug)]
pub struct Notice {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    place: Option<(SourceRef, Span)>,
    label: Option<String>,
    /// Whether the place is only named, and its source not shown.
    is_one_line: bool,
    ended_the_run: bool,
    missing: Option<Box<Missing>>,
}

impl Notice {
    pub fn error(message: impl Into<String>) -> Notice {
        Notice {
            severity: Severity::Error,
            message: message.into(),
            help: None,
            place: None,
            label: None,
            is_one_line: false,
            ended_the_run: false,
            missing: None,
        }
    }

    pub fn warning(message: impl Into<String>) -> Notice {
        Notice { severity: Severity::Warning, ..Notice::error(message) }
    }

    pub fn with_help(self, help: impl Into<Option<String>>) -> Notice {
        Notice { help: help.into(), ..self }
    }

    pub fn in_one_line_at(self, frame: Option<Frame>) -> Notice {
        Notice { place: frame.as_ref().map(place_of), is_one_line: true, ..self }
    }

    /// Why apexbox could not go on.
    pub fn of_stop(failure: &Failure) -> Vec<Notice> {
        let notice = Notice::error(&failure.message).with_help(failure.hint.clone());
        let notice = match &failure.stop {
            Some(Stop::Compile(source, errors)) => {
                return Problem::all_in(source, errors).map(Notice::from).collect();
            }
            Some(Stop::Unsupported(_)) => Notice { severity: Severity::Unsupported, ..notice },
            Some(Stop::Refused { help, .. }) => notice.with_help(help.clone()),
            _ => notice,
        };
        let place = failure.trace.first().map(place_of);
        vec![Notice { place, label: Some("the run stopped here".into()), ended_the_run: true, ..notice }]
    }

    /// Sums up the custom objects and fields that `notices` found no metadata for, if there are any.
    pub fn of_missing_metadata(notices: &[Notice]) -> Option<Notice> {
        const SHOWN: usize = 12;
        let name = |Missing { object, field, .. }: &Missing| {
            field.as_ref().map_or(object.clone(), |field| format!("{object}.{field}"))
        };
        let names: NameMap<()> =
            notices.iter().filter_map(|it| Some((name(it.missing.as_ref()?), ()))).collect();
        let mut list = names.names().take(SHOWN).collect::<Vec<_>>().join(", ");
        if names.len() > SHOWN {
            list += &format!(" and {}", count(names.len() - SHOWN, "other"));
        }
        let help = "if the spelling is right, do one of these:\n\
            retrieve it:  sf project retrieve start --metadata CustomObject:NAME\n\
            describe it:  sf sobject describe --sobject NAME --json > NAME.json, then pass --schema NAME.json\n\
            infer it:     pass --infer-schema, to declare it from how the code uses it";
        (!names.is_empty())
            .then(|| Notice::error(format!("no metadata describes {list}")).with_help(help.to_owned()))
    }

    pub fn to_json(&self) -> Value {
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Unsupported => "unsupported",
        };
        json!({
            "severity": severity,
            "message": self.message,
            "file": self.place.map(|(source, _)| &source.name),
            "line": self.place.map(|(source, span)| source.line(span.0)),
            "column": self.place.map(|(source, span)| source.column(span.0)),
            "label": self.place.and(self.label.as_ref()),
            "help": self.help,
        })
    }

    /// Prints on standard error.
    pub fn show_all(notices: &[Notice]) {
        notices.iter().take(MAX_SHOWN).for_each(|notice| terminal::tell(&notice.render()));
        if notices.len() > MAX_SHOWN {
            terminal::tell(&format!(
                "… and {}; --json lists all\n",
                count(notices.len() - MAX_SHOWN, "other")
            ));
        }
        if let Some(summary) = Notice::of_missing_metadata(notices) {
            terminal::tell(&summary.render());
        }
    }

    fn render(&self) -> String {
        let mut diagnostic = MietteDiagnostic::new(inert(&self.message));
        diagnostic.help = self.help.as_deref().map(|help| inert(help).into());
        diagnostic.severity = Some(match self.severity {
            Severity::Error => miette::Severity::Error,
            _ if self.ended_the_run => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Unsupported => miette::Severity::Advice,
        });
        let report = match self.place {
            Some((source, span)) => self.quoting(source, span, diagnostic),
            None => Report::new(diagnostic),
        };
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode());
        let mut text = String::new();
        _ = handler.with_wrap_lines(false).render_report(&mut text, &*report);
        text + "\n"
    }

    fn quoting(&self, source: SourceRef, span: Span, mut diagnostic: MietteDiagnostic) -> Report {
        let (name, line) = (inert(&source.name), source.line(span.0));
        if self.is_one_line
            || (line - 1..=line + 1).any(|near| source.line_text(near).len() > MAX_QUOTED_LINE)
        {
            diagnostic.message = format!("{name}:{line}:{}: {}", source.column(span.0), diagnostic.message);
            return Report::new(diagnostic);
        }
        let first_line = source.slice(span).split(['\r', '\n']).next().unwrap_or("");
        let label = self.label.as_deref().map(|label| inert(label).into());
        let around = source.lines(line - 1, line + 2);
        let label = LabeledSpan::new(label, (span.0 - around.0) as usize, first_line.len());
        let lines_before = source.line(around.0) as usize - 1;
        let excerpt =
            Excerpt { name: name.into(), text: without_commands(source.slice(around)), lines_before };
        Report::new(diagnostic.with_label(label)).with_source_code(excerpt)
    }
}

/// A few lines of a source. miette reads from the start of what it is given, for each span.
struct Excerpt {
    name: String,
    text: String,
    lines_before: usize,
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let read = self.text.read_span(span, before, after)?;
        let (name, line) = (self.name.clone(), self.lines_before + read.line());
        let (data, column, count) = (read.data(), read.column(), read.line_count());
        Ok(Box::new(MietteSpanContents::new_named(name, data, *read.span(), line, column, count)))
    }
}

fn place_of(frame: &Frame) -> (SourceRef, Span) {
    (frame.source(), Span(frame.offset, frame.offset))
}

/// Each stand-in has the byte length of what it hides, so that spans stay right.
fn without_commands(text: &str) -> String {
    let hide = |(at, character): (usize, char)| match character.len_utf8() {
        _ if !is_command(character) || text[at..].starts_with("\r\n") => character,
        _ if character == '\r' => '\n',
        1 => '?',
        2 => '¿',
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.char_indices().map(hide).collect()
}

impl From<Problem> for Notice {
    fn from(Problem { source, diagnostic }: Problem) -> Notice {
        let crate::syntax::Diagnostic { severity, span, message, label, help, missing, .. } = diagnostic;
        let ways_out = "add its metadata to the project, or pass --schema or --infer-schema";
        let help = help.or_else(|| missing.as_ref().map(|_| ways_out.into()));
        Notice {
            severity,
            message,
            help,
            place: Some((source, span)),
            label,
            is_one_line: false,
            ended_the_run: false,
            missing,
        }
    }
}
