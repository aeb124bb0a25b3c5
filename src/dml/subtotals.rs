//! The roll-ups of a parent with very many children, kept for each block of rows. A save then adds up only the
//! blocks that it changed, and not every child again.

use super::roll_ups::{Summary, Tally};
use crate::primitive::RecordId;
use crate::runtime::{Machine, Result};
use crate::schema::FieldRef;
use crate::store::{Block, Cell, Row};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Fewer children than this are quicker to add up afresh.
const MANY_CHILDREN: usize = 512;
/// Searching a block for a parent's children costs as much as adding up this many.
const CHILDREN_PER_SEARCH: usize = 64;

#[derive(Clone)]
struct Subtotal {
    block: Block,
    children: usize,
    tallies: Vec<Tally>,
}

/// By lookup and parent. A block knows whether it is current, so a rollback or a fork needs no care.
#[derive(Clone, Default)]
struct Subtotals(FxHashMap<(FieldRef, RecordId), Vec<Subtotal>>);

/// A tally of the parent's children for each of the summary's totals.
pub(super) fn tally(machine: &mut Machine, summary: &Summary, parent: RecordId) -> Result<Vec<Tally>> {
    let (lookup, id) = (summary.lookup, Cell::from(parent));
    let mut known = machine.cache.get_mut::<Subtotals>().0.remove(&(lookup, parent)).unwrap_or_default();
    let Some(table) = machine.org.store.table(lookup.object) else { return summary.tally(machine, &[]) };
    known.truncate(table.block_count());
    let stale = (0..table.block_count())
        .filter(|&number| known.get(number).is_none_or(|known| !known.block.is_current(table)));
    let searches = known.iter().map(|known| known.children).sum::<usize>() / CHILDREN_PER_SEARCH;
    let listed = stale.clone().nth(searches).map(|_| machine.org.store.rows_with(lookup, &id));
    if let Some(children) = &listed
        && (children.len() < MANY_CHILDREN.max(table.block_count())
            || summary.inputs.iter().any(|field| field.formula.is_some()))
    {
        return summary.tally(machine, children);
    }
    let parents = table.values(lookup);
    let children_in = |rows: Range<Row>| match &listed {
        Some(all) => all
            [all.partition_point(|&row| row < rows.start)..all.partition_point(|&row| row < rows.end)]
            .to_vec(),
        None => rows.filter(|&row| parents.get(row).matches(&id) && table.state(row).is_live()).collect(),
    };
    let blocks = stale.filter_map(|number| Some((number, table.block(number, &summary.inputs)?)));
    let changed: Vec<_> = blocks.map(|(number, block)| (number, children_in(block.rows()), block)).collect();
    for (number, children, block) in changed {
        let subtotal =
            Subtotal { block, children: children.len(), tallies: summary.tally(machine, &children)? };
        match known.get_mut(number) {
            Some(old) => *old = subtotal,
            None => known.push(subtotal),
        }
    }
    let mut whole = summary.tally(machine, &[])?;
    for subtotal in known.iter().filter(|subtotal| subtotal.children > 0) {
        whole
            .iter_mut()
            .zip(&subtotal.tallies)
            .try_for_each(|(whole, part)| whole.include(part.count, &part.value))?;
    }
    machine.cache.get_mut::<Subtotals>().0.insert((lookup, parent), known);
    Ok(whole)
}
