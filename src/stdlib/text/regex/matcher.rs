//! `Matcher`.

use super::{pattern, regex_of};
use crate::primitive::Str;
use crate::regex::{Extent, Found, Regex, Search};
use crate::runtime::{Args, Exc, Fault, Machine, Member, Result, Value, native};
use crate::stdlib::text::{integer, made, required, string};
use std::cell::{RefCell, RefMut};
use std::ops::Range;
use std::rc::Rc;

pub const CLASS: &str = "System.Matcher";

pub static MEMBERS: &[Member] = &[
    native("Boolean find()", "Looks for the next match.", |m, args| state(args)?.search(m, Extent::Anywhere)),
    native("Boolean find(Integer start)", "Resets, and looks for a match from an index on.", find_from),
    native("Boolean lookingAt()", "Whether the region starts with a match.", |m, args| {
        state(args)?.search(m, Extent::Start)
    }),
    native("Boolean matches()", "Whether all of the region matches.", |m, args| {
        state(args)?.search(m, Extent::Whole)
    }),
    native("String group()", "The text of the last match.", group),
    native("String group(Integer group)", "The text of a group, or null if it took no part.", group),
    native("Integer groupCount()", "How many groups the pattern has.", |_, args| {
        Ok(state(args)?.regex.translation.groups.into())
    }),
    native("Integer start()", "Where the last match starts.", |_, args| edge(args, |range| range.start)),
    native("Integer start(Integer group)", "Where a group starts, or -1.", |_, args| {
        edge(args, |range| range.start)
    }),
    native("Integer end()", "Where the last match ends.", |_, args| edge(args, |range| range.end)),
    native("Integer end(Integer group)", "Where a group ends, or -1.", |_, args| {
        edge(args, |range| range.end)
    }),
    native("String replaceAll(String replacement)", "Replaces each match. `$1` is a group.", |m, args| {
        replace(m, args, usize::MAX)
    }),
    native("String replaceFirst(String replacement)", "Replaces the first match.", |m, args| {
        replace(m, args, 1)
    }),
    native(
        "static String quoteReplacement(String text)",
        "A replacement that stands for just this text.",
        |m, args| made(m, string(&args[0])?.replace('\\', r"\\").replace('$', r"\$")),
    ),
    native("Matcher reset()", "Forgets the last match and the region.", |_, args| change(args, State::reset)),
    native("Matcher reset(String text)", "The same, with other text.", |_, args| {
        state(args)?.text = string(&args[0])?;
        change(args, State::reset)
    }),
    native("Pattern pattern()", "The pattern in use.", |m, args| pattern(m, state(args)?.regex.clone())),
    native(
        "Matcher usePattern(Pattern pattern)",
        "Goes on from the same place with another pattern.",
        |_, args| {
            let regex = regex_of(required(&args[0])?)?.clone();
            change(args, |state| (state.regex, state.found) = (regex, None))
        },
    ),
    native("Matcher region(Integer start, Integer end)", "Resets, and keeps to a range of the text.", region),
    native("Integer regionStart()", "Where the region starts.", |_, args| {
        state(args).map(|state| state.text.unit_offset(state.region.start).into())
    }),
    native("Integer regionEnd()", "Where the region ends.", |_, args| {
        state(args).map(|state| state.text.unit_offset(state.region.end).into())
    }),
    native("Boolean hasAnchoringBounds()", "Whether `^` and `$` match at the region's ends.", |_, args| {
        Ok(state(args)?.anchoring.into())
    }),
    native("Matcher useAnchoringBounds(Boolean anchoring)", "Sets that.", |_, args| {
        args[0].bool().and_then(|on| change(args, |state| state.anchoring = on))
    }),
    native("Boolean hasTransparentBounds()", "Whether lookaround sees beyond the region.", |_, args| {
        Ok(state(args)?.transparent.into())
    }),
    native("Matcher useTransparentBounds(Boolean transparent)", "Sets that.", |_, args| {
        args[0].bool().and_then(|on| change(args, |state| state.transparent = on))
    }),
];

/// Places are byte offsets.
struct State {
    regex: Rc<Regex>,
    text: Str,
    region: Range<usize>,
    next_search: usize,
    /// The last match, and the offset of the part of the text in which it was looked for.
    found: Option<(Found, usize)>,
    anchoring: bool,
    transparent: bool,
}

pub fn over(machine: &Machine, regex: Rc<Regex>, text: Str) -> Result<Value> {
    let region = 0..text.len();
    let state =
        State { regex, text, region, next_search: 0, found: None, anchoring: true, transparent: false };
    Ok(Value::new_native(machine.class(CLASS)?, RefCell::new(state)))
}

fn state(args: Args<'_>) -> Result<RefMut<'_, State>> {
    Ok(args.this.native::<RefCell<State>>()?.borrow_mut())
}

/// Gives the matcher back, so that calls can be chained.
fn change(args: Args, apply: impl FnOnce(&mut State)) -> Result<Value> {
    apply(&mut *state(args)?);
    Ok(args.this.clone())
}

impl State {
    fn reset(&mut self) {
        (self.region, self.next_search, self.found) = (0..self.text.len(), 0, None);
    }

    fn search(&mut self, machine: &mut Machine, extent: Extent) -> Result<Value> {
        let Range { start, end } = self.region;
        // The engine's anchors match at the ends of what it can see.
        let misplaces_anchors = self.anchoring == self.transparent && self.regex.translation.has_anchors;
        if self.region.len() < self.text.len()
            && (misplaces_anchors || self.transparent && extent == Extent::Whole)
        {
            return Err(Fault::unsupported(
                "this combination of anchoring and transparent bounds on a Matcher's region",
            ));
        }
        let (visible, offset) =
            if self.transparent { (self.text.as_str(), 0) } else { (&self.text[start..end], start) };
        let from = if extent == Extent::Anywhere { self.next_search.max(start) } else { start };
        let after_empty_match =
            extent == Extent::Anywhere && self.found.as_ref().is_some_and(|(last, _)| last.whole.is_empty());
        let search = Search {
            from: from - offset,
            end: end - offset,
            after_empty_match,
            ..Search::new(visible, extent, true)
        };
        self.found = self.regex.search(machine, search)?.map(|found| (found, offset));
        if let Some((found, _)) = &self.found {
            self.next_search = offset + found.resume_at(visible);
        }
        Ok(self.found.is_some().into())
    }

    /// The group that the first argument names, or the whole match.
    fn group(&self, args: Args, without_match: &str) -> Result<Option<Range<usize>>> {
        let (found, offset) = self.found.as_ref().ok_or_else(|| Exc::STRING.throw(without_match))?;
        let number = self.regex.checked_group(args.values.first().map_or(Ok(0), integer)?)?;
        Ok(found.group(number).map(|range| range.start + offset..range.end + offset))
    }

    fn byte_at(&self, index: &Value, problem: &str) -> Result<usize> {
        let index = usize::try_from(integer(index)?).ok().filter(|&index| index <= self.text.utf16_len());
        index.map(|index| self.text.byte_offset(index)).ok_or_else(|| Exc::STRING.throw(problem))
    }
}

fn find_from(machine: &mut Machine, args: Args) -> Result<Value> {
    let mut state = state(args)?;
    let start = state.byte_at(&args[0], "Illegal start index")?;
    state.reset();
    state.next_search = start;
    state.search(machine, Extent::Anywhere)
}

fn group(machine: &mut Machine, args: Args) -> Result<Value> {
    let state = state(args)?;
    state.group(args, "No match found")?.map_or(Ok(Value::Null), |range| made(machine, &state.text[range]))
}

fn edge(args: Args, pick: fn(Range<usize>) -> usize) -> Result<Value> {
    let state = state(args)?;
    Ok(state
        .group(args, "No match available")?
        .map_or(Value::from(-1), |range| state.text.unit_offset(pick(range)).into()))
}

fn replace(machine: &mut Machine, args: Args, most: usize) -> Result<Value> {
    let mut state = state(args)?;
    state.reset();
    // Replacing all of them leaves no match for the next `find`.
    if most > 1 {
        state.next_search = state.text.len() + 1;
    }
    state.regex.replace(machine, &state.text, &string(&args[0])?, most)
}

fn region(_: &mut Machine, args: Args) -> Result<Value> {
    let start = state(args)?.byte_at(&args[0], "start")?;
    let end = state(args)?.byte_at(&args[1], "end")?;
    if start > end {
        return Err(Exc::STRING.throw("start > end"));
    }
    change(args, |state| {
        state.reset();
        state.region = start..end;
    })
}
