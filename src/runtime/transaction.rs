//! A transaction: fresh statics and limits, and work that is kept or undone as a whole.

use super::exception::MESSAGE;
use super::{Cause, Event, Extensions, Failure, Fault, Machine, Result, Value};
use crate::check::{ClassRef, TriggerEvent};
use crate::store::Mark;

/// What started the running code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Context {
    #[default]
    Script,
    Test,
    BatchStart,
    BatchExecute,
    BatchFinish,
    Queueable,
    Finalizer,
    Future,
    Scheduled,
    PlatformEvent,
}

impl Context {
    pub fn is_batch(self) -> bool {
        matches!(self, Context::BatchStart | Context::BatchExecute | Context::BatchFinish)
    }

    pub fn has_asynchronous_limits(self) -> bool {
        self.is_batch() || matches!(self, Context::Queueable | Context::Future)
    }
}

/// What `Trigger.new` and its kin read. A list or map that the event does not have is null.
#[derive(Clone)]
pub struct TriggerContext {
    pub event: TriggerEvent,
    pub new: Value,
    pub old: Value,
    pub new_map: Value,
    pub old_map: Value,
    pub size: usize,
}

type CommitAction = Box<dyn FnOnce(&mut Machine)>;

/// All that dies when a transaction ends.
#[derive(Default)]
pub struct Transaction {
    pub context: Context,
    /// True throughout a test, also in the jobs that it runs.
    pub in_test: bool,
    /// The triggers that are running, innermost last.
    pub triggers: Vec<TriggerContext>,
    /// Whether DML, a job or an email awaits the commit, which bars callouts.
    pub has_uncommitted_work: bool,
    /// Whether a savepoint has been set and not released, which bars them too.
    pub has_savepoint: bool,
    pub extensions: Extensions,
    /// The same, for what each job that a test runs starts without, such as the record of mixed DML.
    pub own: Extensions,
    on_commit: Vec<CommitAction>,
    /// The message of the last exception that has a hint, and the hint.
    hint: Option<(String, String)>,
    pub(super) steps: u64,
    pub(super) fuel_given: i64,
}

/// A point in a transaction that it can go back to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Savepoint {
    store: Mark,
    actions: usize,
    had_uncommitted_work: bool,
}

impl Machine {
    /// Runs `body` as one transaction. No value that it made may be used afterwards, apart from a
    /// detached copy or a job's saved state.
    pub fn transact<T>(
        &mut self,
        context: Context,
        body: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> std::result::Result<T, Failure> {
        self.transaction =
            Transaction { context, in_test: context == Context::Test, ..Transaction::default() };
        self.limits = self.fresh_limits(context);
        // What the platform wrote between transactions is no part of this one.
        self.org.store.commit();
        self.fuel = 0;
        self.settle_steps();
        self.emit(Event::TransactionBegan);
        let outcome = body(self).map_err(|fault| self.failure(fault));
        self.settle_steps();
        self.emit(Event::TransactionEnding { failure: outcome.as_ref().err() });
        if outcome.is_err() {
            self.roll_back_to(Savepoint::default());
        }
        self.commit_so_far();
        self.org.clock = self.now().plus_millis(1);
        self.transaction = Transaction::default();
        self.fuel = 0;
        self.stack.pop_to(0);
        self.statics.reset();
        self.heap.sweep();
        outcome
    }

    /// Runs `body` as a job inside a test, with its own context and limits in the test's transaction.
    pub fn as_part_of_test<T>(&mut self, context: Context, body: impl FnOnce(&mut Machine) -> T) -> T {
        let limits = self.swap_limits(self.fresh_limits(context));
        let context = std::mem::replace(&mut self.transaction.context, context);
        let triggers = std::mem::take(&mut self.transaction.triggers);
        let had_uncommitted_work = std::mem::take(&mut self.transaction.has_uncommitted_work);
        let had_savepoint = std::mem::take(&mut self.transaction.has_savepoint);
        let own = std::mem::take(&mut self.transaction.own);
        let result = body(self);
        self.transaction.own = own;
        self.transaction.has_savepoint = had_savepoint;
        self.transaction.has_uncommitted_work = had_uncommitted_work;
        self.transaction.triggers = triggers;
        self.transaction.context = context;
        self.swap_limits(limits);
        result
    }

    /// Runs `body` with every static uninitialised but those of `kept`, and then puts the old ones back.
    pub fn with_fresh_statics<T>(&mut self, kept: ClassRef, body: impl FnOnce(&mut Machine) -> T) -> T {
        let outer = std::mem::take(&mut self.statics);
        if outer.is_initialised(kept) {
            self.statics.begin(kept);
            for slot in kept.members().static_slots.clone() {
                self.statics.replace(slot, outer.get(slot).clone());
            }
        }
        let result = body(self);
        self.statics = outer;
        result
    }

    /// Gives back a fault, and sees that the user is shown `hint` if it ends the transaction.
    pub fn with_hint(&mut self, fault: Fault, hint: impl Into<String>) -> Fault {
        let message = match fault.cause() {
            Cause::Raise(_, message) | Cause::Fatal(_, message) => Some(message.clone()),
            Cause::Throw(exception) => exception.get(MESSAGE).str().ok().map(|text| text.to_string()),
            Cause::Stop(_) => None,
        };
        self.transaction.hint =
            message.map(|message| (message, hint.into())).or(self.transaction.hint.take());
        fault
    }

    pub(super) fn hint_for(&self, message: &str) -> Option<String> {
        let (cause, hint) = self.transaction.hint.as_ref()?;
        message.contains(cause).then(|| hint.clone())
    }

    /// Puts off something that must not happen if the transaction, or this part of it, is rolled back.
    pub fn on_commit(&mut self, action: impl FnOnce(&mut Machine) + 'static) {
        self.transaction.on_commit.push(Box::new(action));
    }

    /// Keeps what the transaction has done, however it ends.
    pub fn commit_so_far(&mut self) {
        self.org.store.commit();
        self.run_commit_actions();
    }

    /// Does now what was put off until the commit, as `Test.stopTest` must.
    pub fn run_commit_actions(&mut self) {
        for action in std::mem::take(&mut self.transaction.on_commit) {
            action(self);
        }
    }

    pub fn savepoint(&self) -> Savepoint {
        let Transaction { on_commit, has_uncommitted_work, .. } = &self.transaction;
        Savepoint {
            store: self.org.store.mark(),
            actions: on_commit.len(),
            had_uncommitted_work: *has_uncommitted_work,
        }
    }

    pub fn roll_back_to(&mut self, savepoint: Savepoint) {
        self.org.store.roll_back_to(savepoint.store);
        self.transaction.on_commit.truncate(savepoint.actions);
        self.transaction.has_uncommitted_work = savepoint.had_uncommitted_work;
    }
}
