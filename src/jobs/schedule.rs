//! Scheduled jobs. Their `CronTrigger` rows say whether and when they fire.

use super::cron::Cron;
use super::row::{self, SystemRow, Ticket, count};
use super::step::{self, Outcome};
use super::{batch, submit};
use crate::primitive::{Datetime, RecordId, Str};
use crate::runtime::{Context, Detached, Event, Exc, JobKind, JobStatus, JobStep, Machine, Result, Value};
use crate::store::Cell;
use jiff::tz::TimeZone;
use std::rc::Rc;

const MAX_SCHEDULED: usize = 100;
/// To find that a day never comes, croner tries every year that it knows.
const FRUITLESS_SEARCH_STEPS: usize = 200_000;
const STEPS_PER_SCHEDULE: usize = 20;
const WAITING: &str = "WAITING";
const PAUSED: &str = "PAUSED";

#[derive(Clone)]
enum Action {
    /// With the job of its next firing.
    Execute(Rc<Cron>, Ticket),
    SubmitBatch {
        scope: usize,
    },
}

#[derive(Clone)]
pub(super) struct Schedule {
    pub name: Str,
    pub trigger: SystemRow,
    detail: SystemRow,
    instance: Rc<Detached>,
    action: Action,
    user: RecordId,
    zone: TimeZone,
}

#[derive(Clone, Default)]
struct Schedules(Vec<Schedule>);

/// How Apex names a schedule.
#[derive(Clone, Copy)]
pub enum Handle<'a> {
    Id(RecordId),
    Name(&'a str),
}

/// Those that have not been aborted or rolled back, and have a time still to come.
pub(super) fn active(machine: &Machine) -> impl Iterator<Item = &Schedule> {
    let all = machine.org.extensions.get::<Schedules>().into_iter().flat_map(|schedules| &schedules.0);
    all.filter(|schedule| schedule.due(machine).is_some())
}

/// Aborted schedules stay listed, since a rollback may bring them back, so the search counts as work.
fn find(machine: &mut Machine, handle: Handle) -> Result<Option<Schedule>> {
    let listed = machine.org.extensions.get_mut::<Schedules>().0.len();
    machine.work(listed * STEPS_PER_SCHEDULE)?;
    let is_meant = |schedule: &&Schedule| match handle {
        Handle::Id(id) => schedule.trigger.id == id,
        Handle::Name(name) => schedule.name.as_str() == name,
    };
    Ok(active(machine).find(is_meant).cloned())
}

/// `System.schedule`.
pub fn schedule(machine: &mut Machine, name: Str, expression: &str, instance: &Value) -> Result<RecordId> {
    let class = submit::class_of(instance, "schedulable", "System.Schedulable")?;
    let cron = Rc::new(Cron::parse(expression)?);
    let Some(first) = cron.next_after(machine.now(), &machine.org.timezone) else {
        machine.work(FRUITLESS_SEARCH_STEPS)?;
        let message = format!("Based on configured schedule, the given trigger '{name}' will never fire.");
        return Err(Exc::ASYNC.throw(message));
    };
    check_room(machine, &name)?;
    let instance = submit::serialise(machine, instance)?;
    let ticket = Ticket::issue(machine, JobKind::Scheduled, class, JobStatus::Queued)?;
    let id = add(machine, name, expression, first, instance, Action::Execute(cron, ticket))?;
    ticket.row.set(machine, "CronTriggerId", Cell::from(id))?;
    submit::announce(machine, ticket);
    Ok(id)
}

/// `System.scheduleBatch`.
pub fn schedule_batch(
    machine: &mut Machine,
    instance: &Value,
    name: Str,
    minutes: i32,
    scope: i32,
) -> Result<RecordId> {
    let (instance, scope) = batch::accept(machine, "System.scheduleBatch", instance, scope)?;
    if minutes < 0 {
        return Err(Exc::INVALID_PARAMETER.throw("minutesFromNow must not be negative"));
    }
    check_room(machine, &name)?;
    let due = machine.now().plus_millis(i64::from(minutes) * 60_000).whole_seconds();
    let expression = due.local(&machine.org.timezone).strftime("%-S %-M %-H %-d %-m ? %Y").to_string();
    machine.transaction.has_uncommitted_work = true;
    announce_batch(machine, &instance, true)?;
    add(machine, name, &expression, due, instance, Action::SubmitBatch { scope })
}

fn announce_batch(machine: &mut Machine, instance: &Detached, is_waiting: bool) -> Result<()> {
    let class = instance.value().object()?.class();
    machine.on_commit(move |machine| machine.emit(Event::BatchScheduled { class, is_waiting }));
    Ok(())
}

fn check_room(machine: &mut Machine, name: &str) -> Result<()> {
    if find(machine, Handle::Name(name))?.is_some() {
        return Err(
            Exc::ASYNC.throw(format!("The Apex job named \"{name}\" is already scheduled for execution."))
        );
    }
    if machine.limits.enforced && active(machine).count() >= MAX_SCHEDULED {
        return Err(Exc::ASYNC.throw(format!(
            "You have exceeded the maximum number ({MAX_SCHEDULED}) of Apex scheduled jobs."
        )));
    }
    Ok(())
}

fn add(
    machine: &mut Machine,
    name: Str,
    expression: &str,
    first: Datetime,
    instance: Rc<Detached>,
    action: Action,
) -> Result<RecordId> {
    let (user, zone) = (machine.org.user, machine.org.timezone.clone());
    let job_type = if matches!(action, Action::Execute(..)) { "7" } else { "9" };
    let detail = [("Name", Cell::Text(name.clone())), ("JobType", job_type.into())];
    let detail = SystemRow::insert(machine, "CronJobDetail", detail)?;
    let cells = [
        ("CronJobDetailId", Cell::from(detail.id)),
        ("CronExpression", expression.into()),
        ("State", WAITING.into()),
        ("StartTime", row::now(machine)),
        ("NextFireTime", Cell::Datetime(first)),
        ("TimesTriggered", count(0)),
        ("TimeZoneSidKey", crate::stock::zone_name(machine)),
        ("OwnerId", Cell::from(user)),
        ("LastModifiedById", Cell::from(user)),
    ];
    let trigger = SystemRow::insert(machine, "CronTrigger", cells)?;
    let schedule = Schedule { name, trigger, detail, instance, action, user, zone };
    machine.org.extensions.get_mut::<Schedules>().0.push(schedule);
    Ok(trigger.id)
}

/// Aborts the schedule with this `CronTrigger` Id, and gives whether there was one.
pub(super) fn cancel(machine: &mut Machine, id: RecordId) -> Result<bool> {
    let Some(trigger) = SystemRow::find(machine, "CronTrigger", id)? else { return Ok(false) };
    if let Some(schedule) = find(machine, Handle::Id(id))? {
        schedule.detail.remove(machine);
        if matches!(schedule.action, Action::SubmitBatch { .. }) {
            announce_batch(machine, &schedule.instance, false)?;
        }
        if let Action::Execute(_, ticket) = schedule.action
            && ticket.row.is_waiting(machine)
        {
            ticket.row.set_status(machine, JobStatus::Aborted)?;
            machine.on_commit(move |machine| ticket.announce_end(machine));
        }
    }
    trigger.remove(machine);
    Ok(true)
}

/// A schedule that missed its time while paused fires once when it is resumed.
pub fn set_paused(machine: &mut Machine, handle: Handle, paused: bool) -> Result<()> {
    let missing = || Exc::STRING.throw("Job does not exist or is already aborted.");
    let schedule = find(machine, handle)?.ok_or_else(missing)?;
    machine.spend(crate::runtime::Limit::DmlStatements, 1)?;
    schedule.trigger.set(machine, "State", if paused { PAUSED } else { WAITING }.into())
}

/// The schedule that fires next, if that is no later than `end`. Call it between transactions.
pub(super) fn next_due(machine: &mut Machine, end: Datetime) -> Result<Option<(Datetime, Schedule)>> {
    let live: Vec<_> = active(machine).cloned().collect();
    let timed = live.iter().filter(|schedule| !schedule.is_paused(machine));
    let timed =
        timed.filter_map(|schedule| Some((schedule.due(machine).filter(|due| *due <= end)?, schedule)));
    let next = timed.min_by_key(|(due, _)| *due).map(|(due, schedule)| (due, schedule.clone()));
    *machine.org.extensions.get_mut() = Schedules(live);
    Ok(next)
}

impl Schedule {
    fn due(&self, machine: &Machine) -> Option<Datetime> {
        match self.trigger.get(machine, "NextFireTime") {
            Cell::Datetime(due) if self.trigger.exists(machine) => Some(due),
            _ => None,
        }
    }

    fn is_paused(&self, machine: &Machine) -> bool {
        self.trigger.get(machine, "State") == PAUSED.into()
    }

    pub fn fire(self, machine: &mut Machine) -> Outcome<()> {
        self.trigger.set(machine, "PreviousFireTime", row::now(machine))?;
        self.trigger.add(machine, "TimesTriggered", 1)?;
        match &self.action {
            Action::SubmitBatch { scope } => {
                self.set_next(machine, None)?;
                let submit = |machine: &mut Machine| {
                    announce_batch(machine, &self.instance, false)?;
                    batch::enqueue(machine, self.instance.clone(), *scope).map(drop)
                };
                let outcome = step::transact(machine, self.user, Context::Scheduled, submit);
                step::own_failure(machine, outcome).map(drop)
            }
            Action::Execute(cron, ticket) => {
                ticket.row.set_status(machine, JobStatus::Processing)?;
                machine.emit(Event::JobBegan { job: ticket.job });
                let outcome = self.execute(machine, *ticket);
                let failure = step::own_failure(machine, outcome)?;
                ticket.conclude(machine, failure.as_ref())?;
                ticket.announce_end(machine);
                Ok(self.renew(machine, cron, *ticket)?)
            }
        }
    }

    /// Runs a Schedulable whatever its time, and leaves its rows as they are.
    pub fn fire_in_test(&self, machine: &mut Machine) -> Outcome<()> {
        match self.action {
            Action::Execute(_, ticket) if self.due(machine).is_some() && !self.is_paused(machine) => {
                self.execute(machine, ticket)
            }
            _ => Ok(()),
        }
    }

    fn execute(&self, machine: &mut Machine, ticket: Ticket) -> Outcome<()> {
        step::transact(machine, self.user, Context::Scheduled, |machine| {
            let instance = submit::restore(machine, &self.instance)?;
            let context =
                machine.instance("System.SchedulableContextImpl", [("triggerId", self.trigger.id.into())])?;
            step::observed(machine, JobStep::whole(ticket.job, Context::Scheduled, &instance), |machine| {
                step::execute(machine, "System.Schedulable", &instance, context)
            })
        })
    }

    /// Sets the next time, and makes the job for it.
    fn renew(&self, machine: &mut Machine, cron: &Rc<Cron>, last: Ticket) -> Result<()> {
        let next = cron.next_after(machine.now(), &self.zone).filter(|_| self.trigger.exists(machine));
        self.set_next(machine, next)?;
        if next.is_none() {
            return Ok(());
        }
        let ticket = Ticket {
            user: self.user,
            ..Ticket::issue(machine, last.job.kind, last.job.class, JobStatus::Queued)?
        };
        ticket.row.set(machine, "CronTriggerId", Cell::from(self.trigger.id))?;
        ticket.row.set(machine, "CreatedById", Cell::from(self.user))?;
        let Schedules(all) = machine.org.extensions.get_mut();
        if let Some(schedule) = all.iter_mut().find(|schedule| schedule.trigger.id == self.trigger.id) {
            schedule.action = Action::Execute(cron.clone(), ticket);
        }
        machine.emit(Event::JobSubmitted { job: ticket.job });
        Ok(())
    }

    fn set_next(&self, machine: &mut Machine, next: Option<Datetime>) -> Result<()> {
        if next.is_none() {
            self.trigger.set(machine, "State", "DELETED".into())?;
        }
        self.trigger.set(machine, "NextFireTime", next.map_or(Cell::Null, Cell::Datetime))
    }
}
