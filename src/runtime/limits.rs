//! Governor limits. They are exact, apart from CPU time and heap size, which `meter` estimates.

use super::meter::Meter;
use super::{Context, Exc, Fault, Machine, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    Queries,
    QueryRows,
    AggregateQueries,
    LocatorRows,
    Searches,
    DmlStatements,
    DmlRows,
    PublishImmediate,
    CpuTime,
    HeapSize,
    Callouts,
    EmailInvocations,
    FutureCalls,
    QueueableJobs,
    MobilePushCalls,
    Cursors,
    CursorRows,
    CursorFetches,
    PaginationCursors,
    PaginationCursorRows,
}

struct Rule {
    limit: Limit,
    /// Completes "Too many …".
    label: &'static str,
    synchronous: u64,
    asynchronous: u64,
}

const fn rule(limit: Limit, label: &'static str, synchronous: u64, asynchronous: u64) -> Rule {
    Rule { limit, label, synchronous, asynchronous }
}

/// In the order of `Limit`.
const RULES: [Rule; 20] = [
    rule(Limit::Queries, "SOQL queries", 100, 200),
    rule(Limit::QueryRows, "query rows", 50_000, 50_000),
    rule(Limit::AggregateQueries, "aggregate queries", 300, 300),
    rule(Limit::LocatorRows, "query locator rows", 10_000, 10_000),
    rule(Limit::Searches, "SOSL queries", 20, 20),
    rule(Limit::DmlStatements, "DML statements", 150, 150),
    rule(Limit::DmlRows, "DML rows", 10_000, 10_000),
    rule(Limit::PublishImmediate, "Publish Immediate DML", 150, 150),
    rule(Limit::CpuTime, "CPU time", 10_000, 60_000),
    rule(Limit::HeapSize, "heap size", 6_000_000, 12_000_000),
    rule(Limit::Callouts, "callouts", 100, 100),
    rule(Limit::EmailInvocations, "Email Invocations", 10, 10),
    rule(Limit::FutureCalls, "future calls", 50, 0),
    rule(Limit::QueueableJobs, "queueable jobs added to the queue", 50, 1),
    rule(Limit::MobilePushCalls, "Mobile Apex push calls", 10, 10),
    rule(Limit::Cursors, "Apex cursors", 50, 50),
    rule(Limit::CursorRows, "Apex cursor rows", 50_000_000, 50_000_000),
    rule(Limit::CursorFetches, "fetch calls on Apex cursors", 100, 100),
    rule(Limit::PaginationCursors, "Apex pagination cursors", 50, 50),
    rule(Limit::PaginationCursorRows, "Apex pagination cursor rows", 100_000, 100_000),
];

impl Limit {
    pub fn all() -> impl Iterator<Item = Limit> {
        RULES.iter().map(|rule| rule.limit)
    }

    pub fn label(self) -> &'static str {
        RULES[self as usize].label
    }

    #[cold]
    pub fn exceeded(self, used: u64, allowed: u64) -> Fault {
        Exc::LIMIT.fatal(match self {
            Limit::CpuTime => "Apex CPU time limit exceeded".into(),
            Limit::HeapSize => format!("Apex heap size too large: {used}"),
            _ => format!("Too many {}: {}", self.label(), allowed + 1),
        })
    }
}

/// One set of counters. A transaction starts with a fresh one, and `Test.startTest` swaps in another.
#[derive(Clone, Debug)]
pub struct Limits {
    /// False under `--no-limits`, which still counts.
    pub enforced: bool,
    used: [u64; RULES.len()],
    allowed: [u64; RULES.len()],
    pub(super) meter: Meter,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::fresh(false, true)
    }
}

impl Limits {
    pub fn fresh(asynchronous: bool, enforced: bool) -> Limits {
        let allowed = RULES.map(|rule| if asynchronous { rule.asynchronous } else { rule.synchronous });
        let meter = Meter::new(allowed[Limit::HeapSize as usize]);
        Limits { enforced, used: [0; RULES.len()], allowed, meter }
    }

    /// For the heap, the most that was measured.
    pub fn used(&self, limit: Limit) -> u64 {
        self.used[limit as usize]
    }

    pub fn allowed(&self, limit: Limit) -> u64 {
        self.allowed[limit as usize]
    }

    pub fn set_allowed(&mut self, limit: Limit, allowed: u64) {
        self.allowed[limit as usize] = allowed;
    }

    pub(super) fn set_cpu_time(&mut self, millis: u64) {
        self.used[Limit::CpuTime as usize] = millis;
    }

    /// Notes that the heap was this large at some moment.
    pub fn note_heap_size(&mut self, size: u64) {
        let peak = &mut self.used[Limit::HeapSize as usize];
        *peak = size.max(*peak);
    }

    /// Takes back what was spent since `earlier`, apart from time and memory.
    pub fn rewind_to(&mut self, earlier: &Limits) {
        for limit in Limit::all().filter(|limit| !matches!(limit, Limit::CpuTime | Limit::HeapSize)) {
            self.used[limit as usize] = earlier.used(limit);
        }
    }
}

impl Machine {
    pub fn spend(&mut self, limit: Limit, amount: usize) -> Result<()> {
        self.limits.used[limit as usize] += amount as u64;
        self.check_limit(limit, self.limits.used(limit), 100)
    }

    pub(super) fn check_limit(&self, limit: Limit, used: u64, tolerance_percent: u64) -> Result<()> {
        let allowed = self.limits.allowed(limit);
        let is_over = self.limits.enforced && used > allowed * tolerance_percent / 100;
        if is_over { Err(limit.exceeded(used, allowed)) } else { Ok(()) }
    }

    /// Puts another set of counters in force, and gives the one that was.
    pub fn swap_limits(&mut self, limits: Limits) -> Limits {
        self.settle_steps();
        std::mem::replace(&mut self.limits, limits)
    }

    /// The empty counters that code in this context starts with.
    pub fn fresh_limits(&self, context: Context) -> Limits {
        let mut limits = Limits::fresh(context.has_asynchronous_limits(), self.limits.enforced);
        let lifted: &[Limit] = match context {
            Context::Finalizer => &[Limit::HeapSize, Limit::QueueableJobs],
            _ => &[],
        };
        for &limit in lifted {
            limits.set_allowed(limit, RULES[limit as usize].asynchronous);
        }
        if context == Context::Queueable {
            limits.set_allowed(Limit::FutureCalls, RULES[Limit::FutureCalls as usize].synchronous);
        }
        limits
    }
}
