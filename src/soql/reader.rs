//! The value of a field or a function for one row, in one run of a query.

use super::binds::Binds;
use super::{Request, calendar, security};
use crate::access::{self, Level, RowAccess};
use crate::check::query::{Distance, Operand, Plan, Source};
use crate::formula::{self, Formula};
use crate::primitive::{Decimal, Rounding, locale};
use crate::runtime::{Machine, Result};
use crate::schema::{FieldKind, FieldRef, ObjectRef};
use crate::stock;
use crate::store::{Cell, Row, Table};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

/// A stored record.
#[derive(Clone, Copy)]
pub(super) struct At {
    pub object: ObjectRef,
    pub row: Row,
}

/// What an operand is read from.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Row(At),
    Group(&'a [Cell]),
}

/// How often each field with no index of its own has been searched for a value.
pub(super) type Searches = Rc<RefCell<FxHashMap<FieldRef, u32>>>;

pub(super) struct Reader {
    pub plan: Arc<Plan>,
    pub binds: Binds,
    pub searches: Searches,
    formulas: Vec<(FieldRef, Rc<Formula>)>,
    /// The objects of which the user may not see every row.
    sharing: Vec<(ObjectRef, RowAccess)>,
}

impl Reader {
    pub fn new(machine: &mut Machine, request: Request) -> Result<Reader> {
        let plan = request.query.plan.clone();
        let binds = Binds::new(request.binds)?;
        let mut sharing = Vec::new();
        let enforces_sharing =
            security::authorise(machine, &plan, request.level)? || machine.enforces_sharing();
        stock::prepare_query(machine, &plan.objects)?;
        for &object in &plan.objects {
            if enforces_sharing {
                sharing.extend(access::row_test(machine, object, Level::Read)?.map(|test| (object, test)));
            }
        }
        security::answer_record_access(machine, &plan, &binds)?;
        let formulas = plan.selected.iter().chain(&plan.tested).filter(|field| field.formula.is_some());
        let formulas = formulas.map(|&field| Ok((field, Formula::of_field(machine, field)?)));
        let formulas = formulas.collect::<Result<_>>()?;
        Ok(Reader { plan, binds, searches: machine.cache.get_mut::<Searches>().clone(), formulas, sharing })
    }

    /// To be called before reading in a later transaction.
    pub fn resume(&self, machine: &mut Machine) -> Result<()> {
        self.formulas.iter().try_for_each(|(_, formula)| formula.clone().readied(machine).map(drop))
    }

    pub fn sharing(&self, object: ObjectRef) -> Option<&RowAccess> {
        self.sharing.iter().find(|(shared, _)| *shared == object).map(|(_, test)| test)
    }

    #[inline]
    pub fn includes(&self, table: &Table, row: Row) -> bool {
        table.state(row).is_seen(self.plan.all_rows)
    }

    #[inline]
    pub fn cell(&self, machine: &Machine, at: At, field: FieldRef) -> Result<Cell> {
        if field.object == at.object && field.formula.is_none() {
            return Ok(machine.org.store.read(at.row, field)?);
        }
        self.derived_cell(machine, at, field)
    }

    /// A formula, or a field of `Name` for a record of any object.
    fn derived_cell(&self, machine: &Machine, at: At, field: FieldRef) -> Result<Cell> {
        if field.object == at.object {
            let formula = self.formulas.iter().find(|(known, _)| *known == field);
            return formula.map_or(Ok(Cell::Null), |(_, formula)| {
                formula.value(machine, formula::Subject::Row(at.row))
            });
        }
        let name = || at.object.field("Name").or_else(|| at.object.name_field());
        let own = match field.name.as_str() {
            "Type" if at.object.name != "Group" => return Ok(at.object.name.as_str().into()),
            "Name" => name(),
            "NameOrAlias" => at.object.field("Alias").or_else(name),
            other => at.object.field(other),
        };
        let blank = if field.kind == FieldKind::Boolean { Cell::from(false) } else { Cell::Null };
        own.map_or(Ok(blank), |own| self.cell(machine, at, own))
    }

    pub fn parent(&self, machine: &Machine, at: At, lookup: FieldRef) -> Result<Option<At>> {
        let store = &machine.org.store;
        let key = self.cell(machine, at, lookup)?;
        machine.require_loaded_parent(lookup, key.as_id())?;
        let find = || {
            let id = key.as_id();
            let object = if lookup.is_polymorphic() {
                lookup.object.schema.object_of(id?)?
            } else {
                *lookup.targets().first()?
            };
            let table = store.table(object)?;
            let row = match id {
                Some(id) => table.row_of(id)?,
                // Custom metadata points at the definition of an object or a field by its durable Id.
                None => *table.find(object.field("DurableId")?, [&key]).first()?,
            };
            self.includes(table, row).then_some(At { object, row })
        };
        Ok(if key.is_null() { None } else { find() })
    }

    #[inline]
    pub fn value(&self, machine: &Machine, operand: &Operand, subject: Subject) -> Result<Cell> {
        match (&operand.source, subject) {
            (Source::Field(lookups), Subject::Row(at)) if lookups.is_empty() => {
                self.cell(machine, at, operand.field)
            }
            _ => self.computed_value(machine, operand, subject),
        }
    }

    fn computed_value(&self, machine: &Machine, operand: &Operand, subject: Subject) -> Result<Cell> {
        let value = |inner: &Operand| self.value(machine, inner, subject);
        Ok(match (&operand.source, subject) {
            (Source::Field(lookups), Subject::Row(mut at)) => {
                for lookup in lookups {
                    match self.parent(machine, at, lookup)? {
                        Some(parent) => at = parent,
                        None if operand.kind == FieldKind::Boolean => return Ok(Cell::from(false)),
                        None => return Ok(Cell::Null),
                    }
                }
                self.cell(machine, at, operand.field)?
            }
            (Source::Slot(slot), Subject::Group(slots)) => slots.get(*slot).cloned().unwrap_or_default(),
            (Source::Field(_) | Source::Slot(_), _) => Cell::Null,
            (Source::DatePart(part, inner), _) => calendar::part(machine, *part, &value(inner)?),
            (Source::InUserZone(inner), _) => match value(inner)? {
                Cell::Datetime(instant) => {
                    let offset = machine.org.timezone.to_offset(instant.timestamp());
                    Cell::Datetime(instant.plus_millis(i64::from(offset.seconds()) * 1000))
                }
                other => other,
            },
            (Source::Label(inner), _) => label(inner.field, value(inner)?),
            (Source::Format(inner), _) => format(machine, inner.kind, value(inner)?)?,
            (Source::Distance(distance), _) => self.distance(machine, distance, subject)?,
        })
    }

    fn distance(&self, machine: &Machine, distance: &Distance, subject: Subject) -> Result<Cell> {
        let mut cells = self.binds.cells(&distance.to, FieldKind::Double)?;
        for coordinate in &distance.from {
            cells.push(self.value(machine, coordinate, subject)?);
        }
        let degrees: Vec<f64> =
            cells.iter().filter_map(Cell::as_decimal).map(|degrees| degrees.to_f64()).collect();
        let Ok(degrees) = degrees.try_into() else { return Ok(Cell::Null) };
        Ok(Decimal::from_f64(formula::distance_between(degrees, distance.in_miles)).into())
    }
}

/// Whether an object's table has the true value of a field for every row.
pub(super) fn is_whole_in_table(machine: &Machine, object: ObjectRef, field: FieldRef) -> bool {
    field.object == object && field.formula.is_none() && !machine.org.store.has_gaps(field)
}

fn label(field: FieldRef, cell: Cell) -> Cell {
    let Some(text) = cell.as_text().filter(|_| !field.picklist.is_empty()) else { return cell };
    let labels = text.split(';').map(|value| {
        let entry = field.picklist.iter().find(|entry| entry.value.eq_ignore_ascii_case(value));
        entry.map_or(value, |entry| &entry.label)
    });
    labels.collect::<Vec<_>>().join(";").into()
}

fn format(machine: &Machine, kind: FieldKind, cell: Cell) -> Result<Cell> {
    Ok(match (cell.as_decimal(), cell) {
        (Some(amount), _) if kind == FieldKind::Currency => {
            let digits = locale::grouped(&amount.abs().with_scale(2, Rounding::HalfUp)?);
            format!("{}${digits}", if amount.signum() < 0 { "-" } else { "" }).into()
        }
        (Some(share), _) if kind == FieldKind::Percent => format!("{}%", locale::grouped(&share)).into(),
        (Some(number), _) => locale::grouped(&number).into(),
        (_, Cell::Date(date)) => locale::date(date.get()).into(),
        (_, Cell::Datetime(instant)) => locale::datetime(instant, &machine.org.timezone).into(),
        (_, Cell::Time(time)) => time.get().civil().strftime("%-I:%M %p").to_string().into(),
        (_, other) => other,
    })
}
