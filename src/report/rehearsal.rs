//! The verdict of `apexbox rehearse`, in words and as JSON.

use super::terminal::{BAD, CAUTION, FAINT, GOOD, HELP, STRONG};
use super::text::{brief, count, inert, list, number};
use super::{Notice, failure, run};
use crate::jobs::Order;
use crate::rehearse::{Aspect, Caveat, Difference, Finding, Growth, Mishap, Verdict, Way};
use crate::runtime::{Frame, Loss};
use crate::syntax::SourceRef;
use serde_json::{Value, json};

const MAX_DIFFERENCES: usize = 5;
const MAX_VALUE: usize = 60;

/// Gives the command that runs the job in some way, with one more flag.
pub type Command<'a> = &'a dyn Fn(Way, Option<&str>) -> String;

/// A finding in words.
#[derive(Default)]
struct Account {
    kind: &'static str,
    message: String,
    field: Option<String>,
    /// The line to look at comes first.
    lines: Vec<(SourceRef, u32)>,
    details: Vec<String>,
    records: Vec<String>,
    records_at_limit: Option<usize>,
    cure: String,
    /// What to compare the outcome of `command` with.
    baseline: Option<String>,
    command: String,
}

impl Account {
    fn of(finding: &Finding, verdict: &Verdict, command: Command) -> Account {
        match finding {
            Finding::Limit { way, mishap } => Account {
                command: command(*way, None),
                ..Account::of_limit(*way, mishap, verdict.largest_safe_scope)
            },
            Finding::LostState { way, loss } => {
                Account { command: command(*way, Some("--explain")), ..Account::of_loss(loss) }
            }
            Finding::Differs { ways, differences } => Account {
                baseline: Some(command(ways[0], Some("--diff"))),
                command: command(ways[1], Some("--diff")),
                ..Account::of_differences(*ways, differences)
            },
            Finding::StateGrowth { way, growth } => Account {
                command: command(*way, Some("--explain")),
                ..Account::of_growth(growth, verdict.records)
            },
        }
    }

    fn of_limit(way: Way, mishap: &Mishap, safe_scope: Option<usize>) -> Account {
        let cure = match safe_scope {
            Some(scope) => {
                format!(
                    "do queries, DML and calls once for the whole chunk, or use a scope of at most {}",
                    number(scope)
                )
            }
            None => {
                "no scope avoids it, so do less in that transaction, or keep less in the job's fields".into()
            }
        };
        Account {
            kind: "limit",
            message: format!("{}, {} hit a limit: {}", manner(way), mishap.place, mishap.failure.message),
            records: mishap.first_ids.iter().map(ToString::to_string).collect(),
            lines: mishap.failure.trace.iter().take(3).map(line_of).collect(),
            cure,
            ..Account::default()
        }
    }

    fn of_loss(loss: &Loss) -> Account {
        let mut lines: Vec<_> = [loss.read.frame, loss.changed.frame].iter().flatten().map(line_of).collect();
        lines.dedup_by_key(|(source, line)| (source.name.as_str(), *line));
        let (field, cure) = (Some(loss.name()), loss.cure().into());
        Account { kind: "lost-state", message: loss.message(), field, lines, cure, ..Account::default() }
    }

    fn of_differences([first, second]: [Way; 2], differences: &[Difference]) -> Account {
        let (kind, labels, cure) = if second.is_repeat {
            let cure = "select only the records that are not yet done, work values out from fields that the job \
                leaves alone, and upsert in place of insert";
            ("not-repeatable", ["after one run".into(), "after two".into()], cure)
        } else if second.order != first.order {
            let cure = "Salesforce does not promise the order of chunks: let no chunk overwrite or build on \
                another's work, or gather it in Stateful fields and settle it in finish";
            ("order-dependent", ["in order".into(), order_name(second.order).into()], cure)
        } else {
            let cure = "a chunk holds only some of the records that belong together: run the job over their \
                parents, or query all that a result depends on";
            ("scope-dependent", [manner(first), manner(second)], cure)
        };
        let mut details = Vec::new();
        for difference in differences.iter().take(MAX_DIFFERENCES) {
            details.push(match difference.aspect {
                Aspect::Inserted => format!("{} records:", difference.object.name),
                _ => format!("{}, {}:", subject(difference), count(difference.records, "record")),
            });
            details.extend(difference.examples.iter().map(|(id, values)| {
                let [a, b] =
                    [0, 1].map(|side| format!("{} {}", brief(&values[side], MAX_VALUE), labels[side]));
                format!("  {}{a}, but {b}", id.map(|id| format!("{id}  ")).unwrap_or_default())
            }));
        }
        let subjects = list(differences.iter().take(MAX_DIFFERENCES).map(subject), differences.len());
        let leading = differences.first();
        let examples = leading.into_iter().flat_map(|difference| &difference.examples);
        Account {
            kind,
            message: format!("{subjects} came out one way {} and another {}", labels[0], labels[1]),
            field: differences.iter().find_map(|difference| match difference.aspect {
                Aspect::Field(field) | Aspect::FieldOfNew(field) => Some(format!("{field:?}")),
                _ => None,
            }),
            lines: leading.and_then(|difference| difference.statement).iter().map(line_of).collect(),
            records: examples.filter_map(|(id, _)| Some(id.as_ref()?.to_string())).collect(),
            details,
            cure: cure.into(),
            ..Account::default()
        }
    }

    fn of_growth(growth: &Growth, records: usize) -> Account {
        let names: Vec<_> =
            growth.fields.iter().map(|it| format!("{}.{}", it.owner.qualified_name, it.name)).collect();
        let sources = growth.fields.iter().map(|field| (field.owner.unit.file.source, field.span.0));
        let precision = 10_usize.pow(growth.records_at_limit.max(1).ilog10().saturating_sub(1));
        Account {
            kind: "state-growth",
            message: format!(
                "{} grew by about {:.0} bytes for each record, and was still growing after all {}; \
                 if nothing caps it, it fills the {} MB heap at about {} records",
                list(&names, names.len()),
                growth.bytes_per_record,
                number(records),
                growth.heap_limit / 1_000_000,
                number(growth.records_at_limit / precision * precision),
            ),
            field: names.first().cloned(),
            lines: sources.map(|(source, offset)| (source, source.line(offset))).collect(),
            records_at_limit: Some(growth.records_at_limit),
            cure:
                "keep counts and a capped sample in Stateful fields, and save the rest to records as you go. \
                If it has a cap, rehearse on enough records to reach that"
                    .into(),
            ..Account::default()
        }
    }

    fn text(&self) -> String {
        let mut text = format!("{BAD}{}{BAD:#}: {STRONG}{}{STRONG:#}\n", self.kind, inert(&self.message));
        text.extend(self.lines.iter().map(|&(source, line)| failure::quote("", source, line)));
        text.extend(self.details.iter().map(|detail| format!("  {detail}\n")));
        if self.details.is_empty() && !self.records.is_empty() {
            text += &format!("  the chunk begins with {}\n", self.records.join(", "));
        }
        text +=
            &format!("  {HELP}cure:{HELP:#} {}\n  {HELP}see:{HELP:#}  {}\n", self.cure, inert(&self.command));
        text.extend(self.baseline.iter().map(|other| format!("  {HELP}and:{HELP:#}  {}\n", inert(other))));
        text + "\n"
    }

    fn to_json(&self) -> Value {
        json!({
            "kind": self.kind,
            "message": self.message,
            "evidence": {
                "field": self.field,
                "file": self.lines.first().map(|(source, _)| &source.name),
                "line": self.lines.first().map(|(_, line)| line),
                "records": self.records,
                "details": self.details.iter().map(|detail| detail.trim()).collect::<Value>(),
                "recordsAtLimit": self.records_at_limit,
            },
            "cure": self.cure,
            "command": self.command,
            "baselineCommand": self.baseline,
        })
    }
}

fn line_of(frame: &Frame) -> (SourceRef, u32) {
    (frame.source(), frame.line())
}

fn subject(difference: &Difference) -> String {
    match difference.aspect {
        Aspect::Deleted => format!("the deleted {} records", difference.object.name),
        Aspect::Inserted => format!("the number of {} records", difference.object.name),
        Aspect::Field(field) => format!("{field:?}"),
        Aspect::FieldOfNew(field) => format!("{field:?} of new records"),
    }
}

fn order_name(order: Order) -> &'static str {
    match order {
        Order::AsGiven => "in order",
        Order::Reversed => "in reverse",
        Order::Shuffled(_) => "shuffled",
    }
}

/// `at scope 200`, `in reverse`, `a second time`.
pub fn manner(way: Way) -> String {
    match way {
        Way { is_repeat: true, .. } => "a second time".into(),
        Way { order: Order::AsGiven, scope, .. } => format!("at scope {}", number(scope)),
        Way { order, .. } => order_name(order).into(),
    }
}

fn caveat(caveat: &Caveat, records: usize) -> String {
    let (records, more) = (count(records, "record"), "add more with --data, --generate or a script");
    match caveat {
        Caveat::Failed(way, mishap) => {
            let frame = mishap.failure.trace.first();
            let line = frame.map(|frame| format!(" ({}:{})", frame.source().name, frame.line()));
            let failure = brief(&mishap.failure.to_string(), 4 * MAX_VALUE);
            format!("{} failed {}{}: {failure}", mishap.place, manner(*way), line.unwrap_or_default())
        }
        Caveat::NoCleanRun => {
            "something failed in every run, so scope, order and a second run were not judged".into()
        }
        Caveat::TooFewToCut => format!("the job found {records}, too few to judge scope and order; {more}"),
        Caveat::TooFewForGrowth => {
            format!("the job found {records}, too few to judge the growth of state; {more}")
        }
        Caveat::LeftOut(noise) => format!(
            "left out, for changing with the clock, chance or new Ids: {}",
            list(noise.iter().take(MAX_DIFFERENCES).map(subject), noise.len())
        ),
        Caveat::AssumedEmpty(object) => run::assumed_empty(object),
        Caveat::Unchecked(field) => run::unchecked(field),
        Caveat::WentOn => {
            "a second run went on to other records, so it was not compared with the first".into()
        }
    }
}

pub fn text(verdict: &Verdict, command: Command) -> String {
    let accounts = verdict.findings.iter().map(|finding| Account::of(finding, verdict, command));
    let mut text: String = accounts.map(|account| account.text()).collect();
    let is_incomplete = verdict.caveats.iter().any(|it| !matches!(it, Caveat::LeftOut(_) | Caveat::WentOn));
    text += &match verdict.findings.len() {
        0 if is_incomplete => format!("{CAUTION}No findings, but not all could be judged{CAUTION:#}\n"),
        0 => format!("{GOOD}No findings{GOOD:#}\n"),
        findings => format!("{BAD}{}{BAD:#}\n", count(findings, "finding")),
    };
    let mut row =
        |label: &str, value: &str| text += &format!("  {FAINT}{label:18}{FAINT:#}  {}\n", inert(value));
    row("Records", &number(verdict.records).to_string());
    if verdict.compared.len() > 1 {
        row("Runs compared", &list(verdict.compared.iter().map(|&way| manner(way)), 0));
    }
    let largest = count(verdict.largest_chunk_tried, "record");
    let safe = verdict
        .largest_safe_scope
        .map(|it| format!("{} (the largest chunk tried had {largest})", number(it)));
    row("Largest safe scope", safe.as_deref().unwrap_or("none"));
    verdict.caveats.iter().for_each(|it| row("Note", &caveat(it, verdict.records)));
    text
}

pub fn json(verdict: &Verdict, command: Command, success: bool, notices: &[Notice]) -> String {
    let findings = verdict.findings.iter().map(|finding| Account::of(finding, verdict, command).to_json());
    super::text::json(&json!({
        "success": success,
        "records": verdict.records,
        "largestSafeScope": verdict.largest_safe_scope,
        "largestChunkTried": verdict.largest_chunk_tried,
        "findings": findings.collect::<Value>(),
        "compared": verdict.compared.iter().map(|&way| manner(way)).collect::<Value>(),
        "notes": verdict.caveats.iter().map(|it| caveat(it, verdict.records)).collect::<Value>(),
        "diagnostics": notices.iter().map(Notice::to_json).collect::<Value>(),
    })) + "\n"
}

/// The one line in which an ordinary run tells of a loss.
pub fn warning(loss: &Loss) -> Notice {
    let notice = Notice::warning(format!("lost state: {}; {}", loss.message(), loss.cure()));
    notice.in_one_line_at(loss.read.frame)
}
