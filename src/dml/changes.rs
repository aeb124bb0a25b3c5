//! The fields that a save changes in one row.

use crate::primitive::PushWith;
use crate::schema::{FieldRef, ObjectRef};
use crate::store::Cell;

/// No more changes than this are quick enough to search one by one.
const NARROW: usize = 32;

pub(super) struct Change {
    pub field: FieldRef,
    /// The new value until the row is written, and then the one that it replaced.
    pub cell: Cell,
    /// Set by Apex, as opposed to worked out by the save.
    pub is_given: bool,
}

/// A bit for each field that may be in a list, which spares most searches.
#[derive(Clone, Copy, Default)]
struct Seen([u64; 4]);

impl Seen {
    #[inline(always)]
    fn may_have(&self, field: usize) -> bool {
        self.0[field / 64 % 4] >> (field % 64) & 1 == 1
    }

    #[inline(always)]
    fn add(&mut self, field: usize) {
        self.0[field / 64 % 4] |= 1 << (field % 64);
    }
}

#[derive(Default)]
pub(super) struct Changes {
    list: Vec<Change>,
    seen: Seen,
    /// Once the list is long: by field index, the place in it.
    places: Option<Box<[Option<u16>]>>,
}

impl Changes {
    #[inline]
    pub fn with_capacity(fields: usize) -> Changes {
        Changes { list: Vec::with_capacity(fields), ..Changes::default() }
    }

    /// The fields that any of them changes, and perhaps others.
    pub fn fields_among<'c>(object: ObjectRef, all: impl Iterator<Item = &'c Changes>) -> Vec<FieldRef> {
        let join =
            |seen: Seen, one: &Changes| Seen(std::array::from_fn(|word| seen.0[word] | one.seen.0[word]));
        let seen = all.fold(Seen::default(), join);
        object
            .fields()
            .iter()
            .enumerate()
            .filter(|(index, _)| seen.may_have(*index))
            .map(|(_, field)| field)
            .collect()
    }

    #[inline(always)]
    fn place(&self, field: FieldRef) -> Option<usize> {
        match &self.places {
            _ if !self.seen.may_have(field.index.into()) => None,
            None => self.list.iter().position(|change| change.field == field),
            Some(places) => places.get(usize::from(field.index)).copied()?.map(usize::from),
        }
    }

    #[inline(always)]
    pub fn get(&self, field: FieldRef) -> Option<&Change> {
        self.list.get(self.place(field)?)
    }

    #[inline(always)]
    pub fn put(&mut self, field: FieldRef, cell: Cell, is_given: bool) {
        match self.place(field) {
            Some(place) => self.list[place] = Change { field, cell, is_given },
            None => {
                self.seen.add(field.index.into());
                self.list.push_with(|| Change { field, cell, is_given });
                if self.list.len() > NARROW {
                    self.note_places(field.object);
                }
            }
        }
    }

    /// Enters the last change among the places, or all if there are none yet.
    #[inline(never)]
    fn note_places(&mut self, object: ObjectRef) {
        let noted = if self.places.is_some() { self.list.len() - 1 } else { 0 };
        let places = self.places.get_or_insert_with(|| vec![None; object.fields().len()].into());
        for (place, change) in self.list.iter().enumerate().skip(noted) {
            places[usize::from(change.field.index)] = Some(place as u16);
        }
    }

    #[inline]
    pub fn remove(&mut self, field: FieldRef) {
        if let Some(place) = self.place(field) {
            self.list.remove(place);
            self.places = None;
        }
    }

    /// Takes a field's cell out, and leaves null. `place` is where to look first, and becomes where it was.
    #[inline(always)]
    pub fn take(&mut self, field: FieldRef, place: &mut usize) -> Cell {
        if self.list.get(*place).is_none_or(|change| change.field != field) {
            let Some(found) = self.place(field) else { return Cell::Null };
            *place = found;
        }
        std::mem::take(&mut self.list[*place].cell)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Change> {
        self.list.iter()
    }

    pub fn cells_mut(&mut self) -> impl Iterator<Item = (FieldRef, &mut Cell)> {
        self.list.iter_mut().map(|change| (change.field, &mut change.cell))
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}
