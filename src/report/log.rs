//! Debug logs in the platform's format, one file for each transaction.

use crate::org::files::write_whole;
use crate::primitive::Datetime;
use crate::runtime::{Context, Event, Failure, JobStep, Limit, Machine, Observer, Request};
use std::fmt::{Display, Write};
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::{fs, io};

const HEADER: &str = "65.0 APEX_CODE,DEBUG;APEX_PROFILING,INFO;CALLOUT,INFO;DB,INFO;SYSTEM,DEBUG";
/// As on the platform.
const MAX_BYTES: usize = 20 << 20;
/// The least time between two lines, so that every span has a width.
const TICK_NANOS: u64 = 1_000;
const USAGE: [Limit; 13] = [
    Limit::Queries,
    Limit::QueryRows,
    Limit::Searches,
    Limit::DmlStatements,
    Limit::PublishImmediate,
    Limit::DmlRows,
    Limit::CpuTime,
    Limit::HeapSize,
    Limit::Callouts,
    Limit::EmailInvocations,
    Limit::FutureCalls,
    Limit::QueueableJobs,
    Limit::MobilePushCalls,
];

pub struct DebugLog {
    folder: PathBuf,
    last_number: u64,
    log: Log,
    error: Option<io::Error>,
}

/// One transaction's lines.
#[derive(Default)]
struct Log {
    /// Part of the file's name.
    title: String,
    text: String,
    began: Option<Datetime>,
    nanos: u64,
    /// The line that closes each span that is open, innermost last.
    open: Vec<String>,
    is_full: bool,
}

impl DebugLog {
    /// Makes the folder. Files are numbered on from those that it holds, so that none is overwritten.
    pub fn new(folder: &Path) -> io::Result<DebugLog> {
        fs::create_dir_all(folder)?;
        let number = |entry: fs::DirEntry| entry.file_name().to_str()?.split_once('-')?.0.parse::<u32>().ok();
        let last_number = fs::read_dir(folder)?.flatten().filter_map(number).max().unwrap_or(0).into();
        Ok(DebugLog { folder: folder.into(), last_number, log: Log::default(), error: None })
    }

    /// The first error in writing a file, after which no more were tried.
    pub fn finish(self) -> io::Result<()> {
        self.error.map_or(Ok(()), Err)
    }

    fn save(&mut self) {
        let Log { title, text, .. } = std::mem::take(&mut self.log);
        if self.error.is_none() && !text.is_empty() {
            self.last_number += 1;
            let path = self.folder.join(format!("{:06}-{title}.log", self.last_number));
            self.error = write_whole(&path, |file| write!(file, "{HEADER}\n{text}")).err();
        }
    }
}

impl Observer for DebugLog {
    fn observe(&mut self, event: &Event, machine: &Machine) {
        match event {
            Event::TransactionBegan => self.log = Log { began: Some(machine.now()), ..Log::default() },
            Event::TransactionEnding { failure } => {
                self.log.end(machine, *failure);
                self.save();
            }
            _ if self.log.began.is_some() => self.log.record(event, machine),
            _ => {}
        }
    }
}

impl Log {
    fn record(&mut self, event: &Event, machine: &Machine) {
        let at =
            || machine.frames().next().map_or("[EXTERNAL]".into(), |frame| format!("[{}]", frame.line()));
        match event {
            Event::StepBegan { step } => {
                self.start(machine, &title(step));
                let (class, id) = (&step.job.class.qualified_name, class_id(machine, step));
                self.open(
                    machine,
                    format!("CODE_UNIT_STARTED|[EXTERNAL]|{id}|{class}"),
                    format!("CODE_UNIT_FINISHED|{class}"),
                );
            }
            Event::StepEnding { .. } if machine.transaction.in_test => {
                self.close(machine, "CODE_UNIT_FINISHED", "")
            }
            Event::TriggerBegan { trigger, event } => {
                let (name, timing) = (trigger.name, if event.before { "Before" } else { "After" });
                let object = trigger.trigger_object().map_or("", |object| &object.name);
                if machine.transaction.context == Context::PlatformEvent {
                    self.start(machine, name);
                }
                let unit = format!(
                    "{name} on {object} trigger event {timing}{:?}|__sfdc_trigger/{name}",
                    event.operation
                );
                self.open(
                    machine,
                    format!("CODE_UNIT_STARTED|[EXTERNAL]|01q000000000000|{unit}"),
                    format!("CODE_UNIT_FINISHED|{unit}"),
                );
            }
            Event::TriggerEnded => self.close(machine, "CODE_UNIT_FINISHED", ""),
            Event::Debug { level, text } => self.note(machine, format!("USER_DEBUG|{}|{level}|{text}", at())),
            Event::QueryBegan { text, subqueries } => {
                let query = text.split_whitespace().collect::<Vec<_>>().join(" ");
                let begin = format!("SOQL_EXECUTE_BEGIN|{}|Aggregations:{subqueries}|{query}", at());
                self.open(machine, begin, format!("SOQL_EXECUTE_END|{}|Rows:0", at()));
            }
            Event::QueryEnded { rows } => self.close(machine, "SOQL_EXECUTE_END", &rows.to_string()),
            Event::DmlBegan { operation, object, rows } => {
                let begin = format!("DML_BEGIN|{}|Op:{operation:?}|Type:{}|Rows:{rows}", at(), object.name);
                self.open(machine, begin, format!("DML_END|{}", at()));
            }
            Event::DmlEnded => self.close(machine, "DML_END", ""),
            Event::Caught { exception } => {
                let message = exception.field("message").unwrap_or_default();
                let (class, message) =
                    (&exception.class().qualified_name, message.str().unwrap_or_else(|_| "".into()));
                self.note(machine, format!("EXCEPTION_THROWN|{}|{class}: {message}", at()));
            }
            Event::EmailQueued => self.note(machine, format!("EMAIL_QUEUE|{}", at())),
            Event::CalloutBegan { request: Request { url, method, .. } } => {
                self.note(
                    machine,
                    format!("CALLOUT_REQUEST|{}|System.HttpRequest[Endpoint={url}, Method={method}]", at()),
                );
            }
            Event::CalloutEnded { response, .. } => {
                let status = response.map_or(0, |response| response.status);
                self.note(
                    machine,
                    format!("CALLOUT_RESPONSE|{}|System.HttpResponse[StatusCode={status}]", at()),
                );
            }
            _ => {}
        }
    }

    /// Writes the first line, unless there is one.
    fn start(&mut self, machine: &Machine, title: &str) {
        if self.text.is_empty() {
            self.title = title.into();
            self.line(machine, "EXECUTION_STARTED");
        }
    }

    /// Writes a line that a full log leaves out, and gives whether it did.
    fn try_note(&mut self, machine: &Machine, line: String) -> bool {
        if self.text.is_empty() {
            self.start(machine, "anonymous");
            self.line(machine, "CODE_UNIT_STARTED|[EXTERNAL]|execute_anonymous_apex");
            self.open.push("CODE_UNIT_FINISHED|execute_anonymous_apex".into());
        }
        if !self.is_full && self.text.len() + line.len() > MAX_BYTES {
            self.is_full = true;
            self.text += "*********** MAXIMUM DEBUG LOG SIZE REACHED ***********\n";
        }
        if !self.is_full {
            self.line(machine, inert(&line));
        }
        !self.is_full
    }

    fn note(&mut self, machine: &Machine, line: String) {
        self.try_note(machine, line);
    }

    fn open(&mut self, machine: &Machine, begin: String, end: String) {
        if self.try_note(machine, begin) {
            self.open.push(end);
        }
    }

    /// Closes the innermost span of a kind, and those that an exception left open inside it.
    fn close(&mut self, machine: &Machine, kind: &str, rows: &str) {
        let Some(depth) = self.open.iter().rposition(|end| end.starts_with(kind)).filter(|_| !self.is_full)
        else {
            return;
        };
        if !rows.is_empty() {
            self.open[depth] = self.open[depth].replace("Rows:0", &format!("Rows:{rows}"));
        }
        self.close_to(machine, depth);
    }

    fn close_to(&mut self, machine: &Machine, depth: usize) {
        for end in self.open.split_off(depth.min(self.open.len())).iter().rev() {
            self.line(machine, end);
        }
    }

    fn end(&mut self, machine: &Machine, failure: Option<&Failure>) {
        self.close_to(machine, 1);
        if let Some(failure) = failure {
            let line = failure.trace.first().map_or("EXTERNAL".into(), |frame| frame.line().to_string());
            self.note(machine, format!("EXCEPTION_THROWN|[{line}]|{failure}"));
            self.note(machine, format!("FATAL_ERROR|{failure}\n\n{}", failure.stack_trace()));
        }
        self.note(machine, "CUMULATIVE_LIMIT_USAGE".into());
        self.line(machine, "LIMIT_USAGE_FOR_NS|(default)|");
        for limit in USAGE {
            let lead =
                if matches!(limit, Limit::CpuTime | Limit::HeapSize) { "Maximum" } else { "Number of" };
            let (used, allowed) = (machine.limits.used(limit), machine.limits.allowed(limit));
            _ = writeln!(self.text, "  {lead} {}: {used} out of {allowed}", limit.label());
        }
        self.text.push('\n');
        self.line(machine, "CUMULATIVE_LIMIT_USAGE_END");
        self.close_to(machine, 0);
        self.line(machine, "EXECUTION_FINISHED");
    }

    fn line(&mut self, machine: &Machine, line: impl Display) {
        self.nanos = machine.elapsed_nanos().max(self.nanos + TICK_NANOS);
        let time = machine.now().local(&machine.org.timezone);
        _ = writeln!(self.text, "{} ({})|{line}", time.strftime("%H:%M:%S%.3f"), self.nanos);
    }
}

fn title(step: &JobStep) -> String {
    let class = &step.job.class.qualified_name;
    match step.phase {
        Context::BatchStart => format!("{class}-start"),
        Context::BatchExecute => format!("{class}-chunk-{}", step.chunk),
        Context::BatchFinish => format!("{class}-finish"),
        Context::Finalizer => format!("{class}-finalizer"),
        _ => class.clone(),
    }
}

fn class_id(machine: &Machine, step: &JobStep) -> String {
    let id = crate::stock::class_id(machine, step.job.class.outermost().name).ok().flatten();
    id.map_or("01p000000000000".into(), |id| id.to_15())
}

/// Keeps the later lines of a text from being read as events, which have a `|` before a name in capitals.
fn inert(text: &str) -> String {
    let is_event = |line: &str| {
        let name = line.split('|').nth(1).unwrap_or_default().trim_end();
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
    };
    let lines = text.split_inclusive(['\n', '\r']).enumerate();
    lines
        .map(|(at, line)| if at > 0 && is_event(line) { line.replace('|', "¦") } else { line.into() })
        .collect()
}
