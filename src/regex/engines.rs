//! Runs one search, and counts its time.
//!
//! fancy-regex hands what it can to automata, which do not tell how far they read and cannot be stopped. So a
//! search takes that quick way only if its cost is known: the expression is small, and the text is short or
//! a `Scout` has measured it. Any other search is made to backtrack, over a text that counts each read.

use super::Budget;
use super::classes::LINE_ENDS;
use super::translate::{Spelling, Translation, invalid, too_complicated, translate};
use crate::primitive::Str;
use crate::runtime::{Fault, Result};
use fancy_regex::{Error, Input, RegexBuilder, RegexInput};
use regex_automata::Anchored;
use regex_automata::hybrid::dfa::{Cache, DFA};
use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

const SHORT_TEXT: usize = 512;
/// In the measure of `Translation::size`.
const SMALL_EXPRESSION: usize = 256;
const QUICK_BACKTRACKS: usize = 2_000;
/// Salesforce allows a million, and the engine may read several times where Java reads once.
const MOST_READS: usize = 20_000_000;
const READS_PER_STEP: usize = 12;
const SCANNED_PER_STEP: usize = 64;
const SCOUT_BYTES: usize = 1 << 19;

/// How much of the input a match must cover.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Anywhere,
    Start,
    Whole,
}

/// What to look for, and where. Places are byte offsets.
#[derive(Clone, Copy)]
pub struct Search<'t> {
    /// All that anchors and lookaround can see.
    pub text: &'t str,
    pub from: usize,
    pub end: usize,
    pub extent: Extent,
    pub with_groups: bool,
    /// Then `from` is past the end of the last match, where `\G` stays.
    pub after_empty_match: bool,
}

impl<'t> Search<'t> {
    pub fn new(text: &'t str, extent: Extent, with_groups: bool) -> Search<'t> {
        Search { text, from: 0, end: text.len(), extent, with_groups, after_empty_match: false }
    }

    pub fn after(self, last: &Found) -> Search<'t> {
        Search { from: last.resume_at(self.text), after_empty_match: last.whole.is_empty(), ..self }
    }
}

/// Byte ranges.
pub struct Found {
    pub whole: Range<usize>,
    groups: Vec<Option<Range<usize>>>,
}

impl Found {
    pub fn ungrouped(whole: Range<usize>) -> Found {
        Found { whole, groups: Vec::new() }
    }

    /// Group 0 is the whole match. `None` for a group that took no part.
    pub fn group(&self, number: usize) -> Option<Range<usize>> {
        number.checked_sub(1).map_or(Some(self.whole.clone()), |index| self.groups.get(index)?.clone())
    }

    /// Where the next search starts, which after an empty match is one character on.
    pub fn resume_at(&self, text: &str) -> usize {
        let next = || text.get(self.whole.end..)?.chars().next().map(char::len_utf8);
        self.whole.end + if self.whole.is_empty() { next().unwrap_or(1) } else { 0 }
    }
}

/// An expression, and what has been built from it so far.
pub struct Regex {
    pub source: Str,
    pub translation: Translation,
    /// By whether the match must be whole, then by whether the text ends in a line break.
    engines: [[Engines; 2]; 2],
}

#[derive(Default)]
struct Engines {
    quick: OnceCell<fancy_regex::Regex>,
    stepwise: OnceCell<fancy_regex::Regex>,
    /// `None` if the expression needs backtracking.
    scout: OnceCell<Option<Box<Scout>>>,
}

impl Regex {
    pub(super) fn new(source: &Str) -> Result<Regex> {
        let translation = translate(source, Spelling::default())?;
        Ok(Regex { source: source.clone(), translation, engines: Default::default() })
    }

    pub fn run(&self, budget: &mut dyn Budget, search: Search) -> Result<Option<Found>> {
        let Search { text, extent, .. } = search;
        let spelling = Spelling {
            whole: extent == Extent::Whole,
            at_line_end: self.translation.has_anchors && (text.is_empty() || text.ends_with(LINE_ENDS)),
            stepwise: false,
        };
        let engines = &self.engines[usize::from(spelling.whole)][usize::from(spelling.at_line_end)];
        if let Some(reach) = self.reach(budget, engines, spelling, search)? {
            budget.work(reach / SCANNED_PER_STEP)?;
            let engine = self.built(budget, &engines.quick, spelling)?;
            // At each read, an automaton may run on to the end.
            if let Some(found) = self.attempt(budget, engine, search, 1 + reach / 64)? {
                // Finding where a match starts, and its groups, takes slower automata.
                let passed =
                    found.as_ref().map_or(search.end, |found| found.whole.end).saturating_sub(search.from);
                budget.work(passed * (1 + self.translation.size / 32) / 8)?;
                return Ok(found);
            }
        }
        let engine = self.built(budget, &engines.stepwise, Spelling { stepwise: true, ..spelling })?;
        let found = self.attempt(budget, engine, search, self.stepwise_weight(text))?;
        found.ok_or_else(too_complicated)
    }

    /// The most bytes that the quick engine will read, if that can be known.
    fn reach(
        &self,
        budget: &mut dyn Budget,
        engines: &Engines,
        spelling: Spelling,
        search: Search,
    ) -> Result<Option<usize>> {
        if self.translation.size > SMALL_EXPRESSION {
            return Ok(None);
        }
        if search.text.len() <= SHORT_TEXT {
            return Ok(Some(search.end - search.from));
        }
        if engines.scout.get().is_none() {
            _ = engines.scout.set(Scout::new(&self.spelt(budget, spelling)?));
        }
        let Some(Some(scout)) = engines.scout.get() else { return Ok(None) };
        let (read, is_complete) = scout.measure(search);
        budget.work(read / SCANNED_PER_STEP)?;
        Ok(is_complete.then_some(read))
    }

    /// How many reads each one stands for. Even stepwise, the engine takes a literal, a backreference or a
    /// lookbehind in one go.
    fn stepwise_weight(&self, text: &str) -> usize {
        let compared = self.source.len() + if self.translation.has_backreference { text.len() } else { 0 };
        1 + compared / 8192 + if self.translation.looks_far_behind { text.len() / 128 } else { 0 }
    }

    /// The expression for an engine that is about to be built, which is paid for here.
    fn spelt(&self, budget: &mut dyn Budget, spelling: Spelling) -> Result<String> {
        budget.work(500 + 4 * self.source.len() + 16 * self.translation.size.min(SMALL_EXPRESSION))?;
        Ok(translate(&self.source, spelling)?.pattern)
    }

    fn built<'e>(
        &self,
        budget: &mut dyn Budget,
        cell: &'e OnceCell<fancy_regex::Regex>,
        spelling: Spelling,
    ) -> Result<&'e fancy_regex::Regex> {
        if let Some(engine) = cell.get() {
            return Ok(engine);
        }
        let engine = RegexBuilder::new(&self.spelt(budget, spelling)?)
            .backtrack_limit(if spelling.stepwise { MOST_READS } else { QUICK_BACKTRACKS })
            // It lets a search turn `\G` off, but makes every anchor backtrack.
            .allow_input_assertion_overrides(self.source.contains(r"\G"))
            .build()
            .map_err(|error| match error {
                Error::ParseError(_, problem) => invalid(&problem.to_string(), &self.source, 0),
                other => Fault::unsupported(format!("the regular expression {:?} ({other})", self.source)),
            })?;
        Ok(cell.get_or_init(|| engine))
    }

    /// `None` if the engine ran out of reads or of backtracking.
    fn attempt(
        &self,
        budget: &mut dyn Budget,
        engine: &fancy_regex::Regex,
        search: Search,
        weight: usize,
    ) -> Result<Option<Option<Found>>> {
        let text = Metered { text: search.text, reads: Cell::new(0), weight };
        let input = RegexInput::new(&text).range(search.from..search.end).from_pos(search.from);
        let input = input
            .anchored(search.extent != Extent::Anywhere)
            .continue_from_previous_match_end(!search.after_empty_match);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            if !search.with_groups || self.translation.groups == 0 {
                return engine.find_input(input).map(|found| found.map(Found::ungrouped)).ok();
            }
            let found = engine.captures_input(input).ok()?.and_then(|captures| {
                let mut groups = captures.iter();
                Some(Found { whole: groups.next()??, groups: groups.collect() })
            });
            Some(found)
        }));
        budget.work(1 + self.translation.groups / 4 + text.reads.get() / READS_PER_STEP)?;
        outcome.or_else(|cause| if cause.is::<OutOfReads>() { Ok(None) } else { resume_unwind(cause) })
    }
}

/// An automaton that finds out how far a search must read, which may be far past the end of its match.
struct Scout {
    automaton: DFA,
    cache: RefCell<Cache>,
}

impl Scout {
    fn new(pattern: &str) -> Option<Box<Scout>> {
        // Making states is slow, so it gives up when its cache is full.
        let config = DFA::config().cache_capacity(SCOUT_BYTES).minimum_cache_clear_count(Some(0));
        let automaton = DFA::builder().configure(config.unicode_word_boundary(true)).build(pattern).ok()?;
        Some(Box::new(Scout { cache: RefCell::new(automaton.create_cache()), automaton }))
    }

    /// The bytes that it read, and whether it came to an answer.
    fn measure(&self, search: Search) -> (usize, bool) {
        let anchored = if search.extent == Extent::Anywhere { Anchored::No } else { Anchored::Yes };
        let input = regex_automata::Input::new(search.text).range(search.from..search.end).anchored(anchored);
        let cache = &mut *self.cache.borrow_mut();
        let before = cache.search_total_len();
        let is_complete = self.automaton.try_search_fwd(cache, &input).is_ok();
        (cache.search_total_len().saturating_sub(before), is_complete)
    }
}

/// A text that counts how often the engine reads it.
struct Metered<'t> {
    text: &'t str,
    reads: Cell<usize>,
    weight: usize,
}

struct OutOfReads;

impl Input for Metered<'_> {
    type Match<'t>
        = Range<usize>
    where
        Self: 't;

    /// The engine has no way to be told to stop, so this unwinds through it. No panic hook runs.
    #[inline]
    fn as_bytes(&self) -> &[u8] {
        self.reads.set(self.reads.get() + self.weight);
        if self.reads.get() > MOST_READS {
            resume_unwind(Box::new(OutOfReads));
        }
        self.text.as_bytes()
    }

    #[inline]
    fn len(&self) -> usize {
        self.text.len()
    }

    fn is_char_boundary(&self, at: usize) -> bool {
        self.text.is_char_boundary(at)
    }

    fn is_ascii(&self) -> bool {
        self.text.is_ascii()
    }

    fn prev_codepoint_ix(&self, at: usize) -> usize {
        self.reads.set(self.reads.get() + 1);
        self.text.prev_codepoint_ix(at)
    }

    fn make_match(&self, start: usize, end: usize) -> Range<usize> {
        start..end
    }

    fn advance_position(&self, at: usize) -> usize {
        self.text.advance_position(at)
    }
}
