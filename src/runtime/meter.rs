//! The estimates of CPU time and heap size, which are the same on every machine.

use super::{Fault, Heap, Limit, Machine, Result, Value};

/// A step is a statement in a loop, or a call. Salesforce is slower than this, so that no code that passes
/// there fails here, and an endless loop still ends in seconds.
const STEPS_PER_MILLISECOND: u64 = 5_000;
const STEPS_BETWEEN_CHECKS: i64 = 1 << 14;
/// The platform samples the heap and lets brief excess pass, so apexbox fails only this far past the limit.
const HEAP_TOLERANCE_PERCENT: u64 = 150;
/// The largest heap, even with limits off.
const MAX_HEAP: usize = 512 << 20;
/// The most real memory that one transaction's values may take, even with limits off.
const MAX_FOOTPRINT: usize = 2 << 30;
/// Cycles are freed only when their transaction ends, so a loop that makes this many is taken as endless.
const MAX_SUSPECTS: usize = 1 << 22;
const SUSPECT_FOOTPRINT: usize = 128;
/// How many bytes `Limits.getHeapSize` may walk in a transaction before it begins to estimate.
const FREE_WALK_BYTES: u64 = 20_000_000;
const WALK_BYTES_PER_STEP: u64 = 8;
/// Generous, since most comparisons end at the first few bytes.
const COMPARED_BYTES_PER_STEP: usize = 128;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Meter {
    steps: u64,
    /// The count of bytes allocated at which the heap is next measured.
    next_heap_walk: usize,
    last_walk: Walk,
    bytes_walked: u64,
}

/// One measuring of the heap.
#[derive(Clone, Copy, Debug, Default)]
struct Walk {
    size: u64,
    footprint: usize,
    allocated: usize,
}

impl Meter {
    pub fn new(heap_allowed: u64) -> Meter {
        Meter { next_heap_walk: heap_allowed as usize / 2, ..Meter::default() }
    }
}

impl Value {
    /// Whether it is compared or calculated with in a time that is not worth counting.
    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.owns_nothing() || matches!(self, Value::Str(text) if text.len() < COMPARED_BYTES_PER_STEP)
    }
}

impl Machine {
    /// Counts CPU steps. A native whose time grows with its input calls this with about a step for each
    /// item, or for each 16 bytes.
    #[inline(always)]
    pub fn work(&mut self, steps: usize) -> Result<()> {
        self.fuel -= steps as i64;
        if self.fuel >= 0 { Ok(()) } else { self.check_time_and_heap() }
    }

    /// Counts one step, and leaves the checking to the next loop or call.
    #[inline(always)]
    pub fn count_step(&mut self) {
        self.fuel -= 1;
    }

    /// Counts the time to compare, hash or calculate with a long String, Blob or Decimal.
    #[inline(always)]
    pub fn work_on(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Str(text) if text.len() >= COMPARED_BYTES_PER_STEP => {
                self.work(text.len() / COMPARED_BYTES_PER_STEP)
            }
            Value::Blob(bytes) => self.work(bytes.len() / COMPARED_BYTES_PER_STEP),
            Value::BigDecimal(number) => self.work((number.rough_length() / 64).pow(2)),
            _ => Ok(()),
        }
    }

    /// The same for two operands. Texts are read only as far as the shorter one goes.
    #[inline(always)]
    pub fn work_on_both(&mut self, a: &Value, b: &Value) -> Result<()> {
        match (a, b) {
            (Value::Str(first), Value::Str(second)) => {
                self.work_on(if first.len() < second.len() { a } else { b })
            }
            (Value::BigDecimal(_) | Value::Blob(_), _) | (_, Value::BigDecimal(_)) => {
                self.work_on(a).and_then(|()| self.work_on(b))
            }
            _ => Ok(()),
        }
    }

    /// Counts memory that is about to be taken, and the time to fill it.
    #[inline(always)]
    pub fn allocate(&mut self, bytes: usize) -> Result<()> {
        self.check_fits_heap(bytes)?;
        self.heap.allocated += bytes;
        self.work(bytes / 16)
    }

    /// The same for a plain copy of a text, which is as quick as comparing it.
    #[inline(always)]
    pub fn allocate_copy(&mut self, bytes: usize) -> Result<()> {
        self.heap.allocated += bytes;
        self.work(bytes / COMPARED_BYTES_PER_STEP)
    }

    /// Refuses a single value of this size, before anything tries to build it.
    #[inline(always)]
    pub fn check_fits_heap(&self, bytes: usize) -> Result<()> {
        match bytes {
            ..1_000_000 => Ok(()),
            MAX_HEAP.. => Err(Limit::HeapSize.exceeded(bytes as u64, 0)),
            _ => self.check_limit(Limit::HeapSize, bytes as u64, HEAP_TOLERANCE_PERCENT),
        }
    }

    /// Brings the CPU time in `limits` up to date. Call it before reading or swapping them.
    pub fn settle_steps(&mut self) {
        let steps = (self.transaction.fuel_given - self.fuel) as u64;
        self.limits.meter.steps += steps;
        self.transaction.steps += steps;
        self.limits.set_cpu_time(self.limits.meter.steps / STEPS_PER_MILLISECOND);
        self.transaction.fuel_given = self.fuel;
    }

    /// The virtual time since the transaction began.
    pub fn elapsed_nanos(&self) -> u64 {
        let steps = self.transaction.steps + (self.transaction.fuel_given - self.fuel) as u64;
        steps * (1_000_000 / STEPS_PER_MILLISECOND)
    }

    pub(super) fn elapsed_millis(&self) -> i64 {
        (self.elapsed_nanos() / 1_000_000) as i64
    }

    #[cold]
    fn check_time_and_heap(&mut self) -> Result<()> {
        self.settle_steps();
        // Only a check gives more fuel, so that no loop can put checks off for ever.
        (self.fuel, self.transaction.fuel_given) = (STEPS_BETWEEN_CHECKS, STEPS_BETWEEN_CHECKS);
        self.check_interrupt()?;
        self.check_limit(Limit::CpuTime, self.limits.used(Limit::CpuTime), 100)?;
        if self.limits.enforced && self.heap.suspect_count() > MAX_SUSPECTS {
            return Err(Limit::CpuTime.exceeded(0, 0));
        }
        if self.heap.suspect_count() > MAX_FOOTPRINT / SUSPECT_FOOTPRINT {
            return Err(out_of_memory());
        }
        if self.heap.allocated < self.limits.meter.next_heap_walk {
            return Ok(());
        }
        let size = self.measure_heap() as usize;
        let footprint = self.limits.meter.last_walk.footprint;
        // Walks grow apart as the heap does, so their cost stays in proportion to the allocating.
        let gap = if footprint < MAX_FOOTPRINT / 2 { size } else { size / 4 };
        self.limits.meter.next_heap_walk =
            self.heap.allocated + gap.max(self.limits.allowed(Limit::HeapSize) as usize / 2);
        self.check_fits_heap(size)?;
        if footprint > MAX_FOOTPRINT { Err(out_of_memory()) } else { Ok(()) }
    }

    pub fn check_interrupt(&self) -> Result<()> {
        if self.host.is_interrupted() {
            return Err(Fault::refused(
                "The run was interrupted",
                "The transaction in progress was rolled back.",
            ));
        }
        Ok(())
    }

    /// The size of what locals and statics can reach.
    pub fn measure_heap(&mut self) -> u64 {
        let measure = Heap::measure(self.stack.above(0).iter().chain(self.statics.values()));
        let size = measure.size as u64;
        self.limits.note_heap_size(size);
        self.limits.meter.last_walk =
            Walk { size, footprint: measure.footprint, allocated: self.heap.allocated };
        self.limits.meter.bytes_walked += size;
        size
    }

    /// The same, but cheap enough to ask in a loop: between walks, it adds what has been allocated.
    pub fn heap_size(&mut self) -> u64 {
        self.settle_steps();
        let Meter { last_walk, bytes_walked, steps, .. } = self.limits.meter;
        let growth = self.heap.allocated.saturating_sub(last_walk.allocated) as u64;
        if bytes_walked < FREE_WALK_BYTES + steps * WALK_BYTES_PER_STEP || growth > last_walk.size / 16 {
            return self.measure_heap();
        }
        last_walk.size + growth
    }
}

fn out_of_memory() -> Fault {
    Fault::refused(
        format!(
            "this transaction holds more than {} GiB of values, which is apexbox's own limit",
            MAX_FOOTPRINT >> 30
        ),
        "look for a loop that never ends, or spread the work over the chunks of a batch job",
    )
}
