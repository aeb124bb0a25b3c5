//! Searching, splitting and replacing, as Java does them.

use crate::check::Type;
use crate::primitive::{Str, Text};
use crate::regex::{Cache, Extent, Found, Regex, Search};
use crate::runtime::{Exc, Machine, Result, Value};
use crate::stdlib::text::{made, search};
use smallvec::SmallVec;
use std::rc::Rc;

enum Piece<'r> {
    Text(&'r str),
    Group(usize),
}

impl Regex {
    pub fn of(machine: &mut Machine, source: &Str) -> Result<Rc<Regex>> {
        machine.work(source.len() / 64)?;
        if let Some(regex) = machine.cache.get_mut::<Cache>().get(source) {
            return Ok(regex);
        }
        machine.work(source.len())?;
        machine.cache.get_mut::<Cache>().compile(source)
    }

    #[inline]
    pub fn search(&self, machine: &mut Machine, search: Search) -> Result<Option<Found>> {
        let Some(rest) = search.text.get(search.from..search.end) else { return Ok(None) };
        let (Some(literal), Extent::Anywhere) = (&self.translation.literal, search.extent) else {
            return self.run(machine, search);
        };
        let at = search::find(rest, literal);
        machine.work(1 + (at.unwrap_or(rest.len()) + literal.len()) / 8)?;
        Ok(at.map(|at| Found::ungrouped(search.from + at..search.from + at + literal.len())))
    }

    /// With `most` at 0 there is no limit, and empty parts at the end are dropped.
    pub fn split(&self, machine: &mut Machine, text: &Str, most: i32) -> Result<Value> {
        let (mut parts, mut start, mut search) = (Vec::new(), 0, Search::new(text, Extent::Anywhere, false));
        while (most <= 0 || parts.len() + 1 < most as usize)
            && let Some(found) = self.search(machine, search)?
        {
            if found.whole.end > 0 {
                parts.push(text.part(text.get(start..found.whole.start).unwrap_or_default()).into());
            }
            (start, search) = (found.whole.end, search.after(&found));
        }
        if parts.is_empty() {
            return Ok(Value::strings([text.clone()]));
        }
        parts.push(text[start..].into());
        while most == 0 && matches!(parts.last(), Some(Value::Str(part)) if part.is_empty()) {
            parts.pop();
        }
        machine.allocate(text.len() + 4 * parts.len())?;
        Ok(Value::new_list(Type::String, parts))
    }

    pub fn replace(
        &self,
        machine: &mut Machine,
        text: &Str,
        replacement: &str,
        most: usize,
    ) -> Result<Value> {
        machine.work(replacement.len() / 64)?;
        let search = Search::new(text, Extent::Anywhere, replacement.contains('$'));
        let mut next = self.search(machine, search)?;
        if next.is_none() {
            return Ok(text.clone().into());
        }
        machine.work(replacement.len() / 8)?;
        let pieces = self.read_replacement(replacement)?;
        let (mut out, mut copied, mut left) = (Text::default(), 0, most);
        while let Some(found) = next {
            out.push_str(text.get(copied..found.whole.start).unwrap_or_default());
            machine.work(pieces.len() / 4)?;
            for piece in &pieces {
                out.push_str(match *piece {
                    Piece::Text(plain) => plain,
                    Piece::Group(number) => found.group(number).map_or("", |range| &text[range]),
                });
                machine.check_fits_heap(out.len())?;
            }
            (copied, left) = (found.whole.end, left - 1);
            next = if left == 0 { None } else { self.search(machine, search.after(&found))? };
        }
        out.push_str(&text[copied..]);
        made(machine, out)
    }

    fn read_replacement<'r>(&self, mut rest: &'r str) -> Result<SmallVec<[Piece<'r>; 4]>> {
        let mut pieces = SmallVec::new();
        while let Some(at) = rest.find(['\\', '$']) {
            let after = &rest[at + 1..];
            let (piece, length) = if rest[at..].starts_with('$') {
                self.read_reference(after)?
            } else {
                let escaped = after
                    .chars()
                    .next()
                    .ok_or_else(|| Exc::STRING.throw("character to be escaped is missing"))?;
                (Piece::Text(&after[..escaped.len_utf8()]), escaped.len_utf8())
            };
            pieces.extend([Piece::Text(&rest[..at]), piece]);
            rest = &after[length..];
        }
        pieces.push(Piece::Text(rest));
        Ok(pieces)
    }

    /// Reads what follows `$`, and gives its length.
    fn read_reference(&self, text: &str) -> Result<(Piece<'static>, usize)> {
        if let Some((name, _)) = text.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            let number = self.translation.group_named(name);
            let number = number.ok_or_else(|| Exc::STRING.throw(format!("No group with name {{{name}}}")))?;
            return Ok((Piece::Group(number), name.len() + 2));
        }
        let (number, length) = self
            .translation
            .group_number(text)
            .ok_or_else(|| Exc::STRING.throw("Illegal group reference"))?;
        Ok((Piece::Group(self.checked_group(number as i32)?), length))
    }

    pub fn checked_group(&self, number: i32) -> Result<usize> {
        let known = usize::try_from(number).ok().filter(|&number| number <= self.translation.groups);
        known.ok_or_else(|| Exc::STRING.throw(format!("No group {number}")))
    }
}
