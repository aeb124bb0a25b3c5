//! Choosing among methods of one name, by the static types of the arguments.

use crate::check::typed::Expr;
use crate::check::{MethodRef, Type};

/// A method, with what its class's type parameters stand for at this call.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub method: MethodRef,
    pub type_arguments: [Type; 2],
}

impl Candidate {
    pub fn parameter_types(&self) -> impl Iterator<Item = Type> {
        self.method.parameter_types().map(|ty| ty.substitute(self.type_arguments))
    }

    pub fn returns(&self) -> Type {
        self.method.returns.substitute(self.type_arguments)
    }
}

pub(super) enum Choice {
    One(Candidate),
    Ambiguous(Candidate),
    None,
}

/// How an argument reaches a parameter, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Subtype,
    /// Checked at run time, as String to Id is.
    Converted,
    /// As `Object`, which loses even to a conversion.
    Untyped,
    SingleRow,
}

fn fit(argument: &Expr, parameter: Type) -> Option<Fit> {
    Some(match argument.ty {
        ty if ty == parameter => Fit::Exact,
        _ if parameter == Type::Object => Fit::Untyped,
        ty if ty.is_subtype_of(parameter) => Fit::Subtype,
        ty if ty.is_assignable_to(parameter) => Fit::Converted,
        _ => argument.single_row_type(parameter).map(|_| Fit::SingleRow)?,
    })
}

/// The applicable candidate that is at least as good as every other for each argument. Of two with the same
/// parameters the earlier wins, so a subclass's methods come first.
pub(super) fn choose(candidates: impl IntoIterator<Item = Candidate>, arguments: &[Expr]) -> Choice {
    let rate = |candidate: Candidate| {
        let fits = candidate
            .parameter_types()
            .zip(arguments)
            .map(|(parameter, argument)| Some((fit(argument, parameter)?, parameter)));
        Some((candidate, fits.collect::<Option<smallvec::SmallVec<[_; 4]>>>()?))
    };
    let mut rivals =
        candidates.into_iter().filter(|candidate| candidate.method.parameters.len() == arguments.len());
    let Some(first) = rivals.next() else { return Choice::None };
    let Some(second) = rivals.next() else {
        let fits = first.parameter_types().zip(arguments).all(|(ty, argument)| fit(argument, ty).is_some());
        return if fits { Choice::One(first) } else { Choice::None };
    };
    let applicable: Vec<_> = [first, second].into_iter().chain(rivals).filter_map(rate).collect();
    let is_as_good = |(a, b): (&(Fit, Type), &(Fit, Type))| a.0 < b.0 || a.0 == b.0 && a.1.is_subtype_of(b.1);
    let best = applicable
        .iter()
        .find(|(_, own)| applicable.iter().all(|(_, other)| own.iter().zip(other).all(is_as_good)));
    if let Some((best, _)) = best {
        return Choice::One(*best);
    }
    // Failing that, the platform takes the one that is nearest over all the arguments.
    let distance = |fits: &[(Fit, Type)]| fits.iter().map(|(fit, _)| *fit as u32).sum::<u32>();
    let Some((nearest, fits)) = applicable.iter().min_by_key(|(_, fits)| distance(fits)) else {
        return Choice::None;
    };
    let has_rival = applicable.iter().any(|(_, other)| other != fits && distance(other) == distance(fits));
    // A built-in's overloads may not be exactly the platform's, so a tie among them is not the user's fault.
    let is_forgiven = nearest.method.owner.is_builtin()
        || arguments.iter().any(|argument| argument.ty.mentions(Type::is_unknown));
    if has_rival && !is_forgiven { Choice::Ambiguous(*nearest) } else { Choice::One(*nearest) }
}
