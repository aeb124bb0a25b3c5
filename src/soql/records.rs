//! Turns rows into the records that a select list describes.

use super::reader::{At, Reader, Subject, is_whole_in_table};
use super::selector::{Selector, rows_with};
use crate::check::Type;
use crate::check::query::{Output, Select, Shape};
use crate::primitive::PushWith;
use crate::runtime::{Entry, Key, Machine, Record, Result, Value};
use crate::schema::{FieldKind, FieldRef};
use crate::store::{Row, Table, Values};
use smallvec::SmallVec;

/// The least that one value of a record counts against the heap.
const BYTES_PER_VALUE: usize = 8;

pub(super) struct Builder<'q> {
    reader: &'q Reader,
    select: &'q Select,
    subqueries: Vec<(Selector<'q>, Builder<'q>)>,
    /// What each record holds, if that is only stored fields of its own row.
    stored: Option<Vec<FieldRef>>,
    rows_built: usize,
}

impl<'q> Builder<'q> {
    pub fn new(machine: &Machine, reader: &'q Reader, select: &'q Select) -> Result<Builder<'q>> {
        let subqueries = select.subqueries.iter().map(|(_, subquery)| {
            Ok((Selector::new(machine, reader, &subquery.rows)?, Builder::new(machine, reader, subquery)?))
        });
        let subqueries = subqueries.collect::<Result<_>>()?;
        Ok(Builder { reader, select, subqueries, stored: stored_fields(machine, select), rows_built: 0 })
    }

    /// How many records its subqueries have given.
    pub fn child_rows(&self) -> usize {
        self.subqueries.iter().map(|(_, builder)| builder.rows_built + builder.child_rows()).sum()
    }

    pub fn least_size(&self, records: usize) -> usize {
        records * self.select.shape.outputs.len() * BYTES_PER_VALUE
    }

    pub fn records(&mut self, machine: &mut Machine, rows: &[Row]) -> Result<Vec<Value>> {
        let Select { shape, rows: source, .. } = self.select;
        self.rows_built += rows.len();
        if let (Some(fields), Some(table)) = (&self.stored, machine.org.store.table(source.object))
            && let Some(records) = stored_records(table, shape, fields, rows)
        {
            return Ok(records);
        }
        let mut records = Vec::with_capacity(rows.len());
        for &row in rows {
            records.push(self.record(machine, shape, At { object: source.object, row })?);
        }
        Ok(records)
    }

    fn record(&mut self, machine: &mut Machine, shape: &Shape, at: At) -> Result<Value> {
        let reader = self.reader;
        let mut entries = Vec::with_capacity(shape.outputs.len());
        let mut unloaded = None;
        for output in &shape.outputs {
            let (key, value) = match output {
                Output::Field(field) if field.kind.is_compound() => {
                    (Key::Field(field.index), self.compound(machine, at, field)?)
                }
                Output::Field(field) => (Key::Field(field.index), reader.cell(machine, at, field)?.into()),
                Output::Implicit(field) => match machine.org.store.read(at.row, field) {
                    Ok(cell) if cell.is_null() && at.object.record_types.is_empty() => continue,
                    Ok(cell) => (Key::Field(field.index), cell.into()),
                    Err(_) => {
                        unloaded = Some(*field).filter(|_| !at.object.record_types.is_empty());
                        continue;
                    }
                },
                Output::Replaced(field, operand) => {
                    (Key::Field(field.index), reader.value(machine, operand, Subject::Row(at))?.into())
                }
                Output::Aliased(alias, operand) => {
                    (Key::Alias(*alias), reader.value(machine, operand, Subject::Row(at))?.into())
                }
                Output::Parent(lookup, shapes) => {
                    (Key::Parent(lookup.index), self.parent(machine, at, lookup, shapes)?)
                }
                Output::Children(subquery) => self.children(machine, at, *subquery)?,
            };
            entries.push_with(|| Entry::loaded(key, value));
        }
        let record = Record::from_query(shape.object, entries);
        if let Some(field) = unloaded {
            record.extras_mut().unloaded.push(field);
        }
        if !shape.aliases.is_empty() {
            record.extras_mut().aliases = shape.aliases.iter().map(|alias| alias.as_str().into()).collect();
        }
        Ok(record.into())
    }

    fn parent(&mut self, machine: &mut Machine, at: At, lookup: FieldRef, shapes: &[Shape]) -> Result<Value> {
        let Some(parent) = self.reader.parent(machine, at, lookup)? else { return Ok(Value::Null) };
        let exact = shapes.iter().find(|shape| shape.object == parent.object);
        let shape = exact.or_else(|| shapes.iter().find(|shape| shape.object.is_stand_in()));
        shape.map_or(Ok(Value::Null), |shape| self.record(machine, shape, parent))
    }

    /// Null where there are none, except under the definition of an object.
    fn children(&mut self, machine: &mut Machine, at: At, subquery: usize) -> Result<(Key, Value)> {
        let relationship = self.select.subqueries[subquery].0;
        machine.require_loaded_children(relationship.field, at.object, Some(at.row))?;
        let (selector, builder) = &mut self.subqueries[subquery];
        let durable = relationship.field.kind.is_text().then(|| at.object.field("DurableId")).flatten();
        let id = machine.org.store.get(at.row, durable.unwrap_or(at.object.id_field()));
        let rows = selector.select(machine, Some(rows_with(machine, relationship.field, &[id])?))?;
        let records =
            Some(builder.records(machine, &rows)?).filter(|records| !records.is_empty() || durable.is_some());
        let list = records.map(|records| Value::new_list(Type::Record(relationship.field.object), records));
        Ok((Key::Children(relationship.index), list.into()))
    }

    /// A `System.Address` or `System.Location`, or null where every part is blank.
    fn compound(&self, machine: &mut Machine, at: At, field: FieldRef) -> Result<Value> {
        let class = if field.kind == FieldKind::Address { "System.Address" } else { "System.Location" };
        let mut whole = Value::Null;
        for (name, part) in field.components() {
            let value = match self.reader.cell(machine, at, part)?.into() {
                Value::Null => continue,
                degrees if degrees.is_decimal() => degrees.double().ok().into(),
                text => text,
            };
            if whole.is_null() {
                whole = machine.instance(class, [])?;
            }
            let (initial, rest) = name.split_at(1);
            whole.object()?.set_field(&mut machine.heap, &(initial.to_lowercase() + rest), value)?;
        }
        Ok(whole)
    }
}

fn stored_fields(machine: &Machine, select: &Select) -> Option<Vec<FieldRef>> {
    let (object, mut fields) = (select.rows.object, Vec::new());
    for output in &select.shape.outputs {
        match *output {
            Output::Implicit(_) if object.record_types.is_empty() => {}
            Output::Field(field) | Output::Implicit(field)
                if is_whole_in_table(machine, object, field) && !field.kind.is_compound() =>
            {
                fields.push(field)
            }
            _ => return None,
        }
    }
    Some(fields)
}

/// Records of stored fields alone, which is the same as making each with [`Builder::record`] but quicker.
fn stored_records(table: &Table, shape: &Shape, fields: &[FieldRef], rows: &[Row]) -> Option<Vec<Value>> {
    // An object with no record types shows a record type only where loaded data has one.
    if let Some(&Output::Implicit(field)) = shape.outputs.last()
        && table.object.record_types.is_empty()
        && table.is_used(field)
        && rows.iter().any(|&row| !table.get(row, field).is_null())
    {
        return None;
    }
    let columns: SmallVec<[(Key, Values); 8]> =
        fields.iter().map(|field| (Key::Field(field.index), table.values(field))).collect();
    let record = |&row: &Row| {
        let mut entries = Vec::with_capacity(shape.outputs.len());
        for &(key, values) in &columns {
            let value = values.get(row).into();
            entries.push_with(|| Entry::loaded(key, value));
        }
        Record::from_query(shape.object, entries).into()
    };
    Some(rows.iter().map(record).collect())
}
