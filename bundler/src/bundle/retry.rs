//! What the driver tries before it gives up on a bundle.
//!
//! | The bundle | is made again |
//! |---|---|
//! | is too large for the judge | minified |
//! | drops a temporary later than edition 2024 does | with that code rewritten |
//! | is trimmed, and is not proved | untrimmed |
//! | does not compile, or differs from cargo's build | unshaken |
//! | fails even so | in another edition that the judge offers |

use super::link::Linked;
use super::load::Program;
use super::output::{Bundle, Proof};
use super::print::{Style, print};
use super::prove::{Prover, Rejection};
use super::resolve::Index;
use super::shake::Roots;
use super::{Job, editions, notices, size};
use crate::project::edition::Edition;
use crate::support::error::{Error, Kind, Result};

/// A trimmed bundle is handed over only if it is proved. Where no proof was asked for, the time for
/// trimming is spent only if the untrimmed bundle is refused, as it is if it is too large.
/// `trimmed` is given the solution's IR.
pub fn trimmed_or_not(
    job: &Job,
    prover: &Prover,
    trimmed: impl FnOnce(&str) -> Result<Bundle>,
    untrimmed: impl Fn() -> Result<Bundle>,
) -> Result<Bundle> {
    if !job.always_proves {
        match untrimmed() {
            Err(error) if error.kind == Kind::Refusal => {}
            outcome => return outcome,
        }
    }
    let failure = match prover.reference().ok().and_then(<[_]>::last).map(|ir| trimmed(ir)) {
        Some(Ok(bundle)) if bundle.proof == Proof::Proved => return Ok(bundle),
        Some(Err(error)) if could_be_avoided(job, &error) => error,
        Some(Err(error)) => return Err(error),
        _ => return untrimmed(),
    };
    match untrimmed() {
        Ok(mut bundle) => {
            // The unshaken bundle has a warning that explains both.
            if bundle.warnings.is_empty() {
                let message =
                    format!("this bundle is not trimmed: when it is, {}", failure.message);
                bundle.warnings.push(Error::new(failure.kind, message));
            }
            Ok(bundle)
        }
        // If both are too large, the smaller size is the one to tell.
        Err(error) if error.kind == Kind::Refusal && failure.kind == Kind::Refusal => Err(failure),
        error => error,
    }
}

/// The shaker knows no types, and so can drop an `impl` that only inference selects. If a shaken
/// solution fails and the unshaken one does not, that one is handed over, with a warning.
pub fn unshaken<'r, 'a>(
    job: &Job,
    index: &Index,
    roots: Roots<'r, 'a>,
    make: impl Fn(Roots<'r, 'a>) -> Result<Bundle>,
) -> Result<Bundle> {
    let was_shaken =
        matches!(roots, Roots::Solution) && (index.has_library() || index.has_pasted_code());
    match make(roots) {
        Err(error)
            if was_shaken && error.kind != Kind::Refusal && could_be_avoided(job, &error) =>
        {
            match make(Roots::Everything) {
                Ok(mut whole) => {
                    let message = format!(
                        "this is the unshaken bundle: shaking dropped too much, and {}",
                        error.message
                    );
                    whole.warnings.push(Error { message, notes: Vec::new(), ..error });
                    Ok(whole)
                }
                Err(second) if matches!(second.kind, Kind::Machine | Kind::Cancelled) => {
                    Err(second)
                }
                Err(_) => Err(error),
            }
        }
        outcome => outcome,
    }
}

/// Whether another way of bundling might not meet `error`.
fn could_be_avoided(job: &Job, error: &Error) -> bool {
    matches!(error.kind, Kind::Compile | Kind::Refusal | Kind::Difference)
        && !job.prover.is_some_and(Prover::has_found_solution_broken)
}

/// Prints and proves the bundle. Where an older edition drops a temporary too late, the code is
/// rewritten and proved again.
pub fn rewritten_until_proved<'a>(
    prover: &Prover,
    job: &Job,
    program: &Program<'a>,
    linked: &mut Linked<'a>,
) -> Result<Bundle> {
    /// One rewrite can bring the next temporary to light, as can mending a compile error.
    const MOST_REWRITES: usize = 4;
    let mix = editions::EditionMix::of(program, linked);
    let mut errors = Vec::new();
    loop {
        let bundle = minified_to_fit(job, program, linked)?;
        let Rejection { error, temporaries } = match prover.prove(&bundle, program.sources, mix) {
            Ok(proof) => return Ok(Bundle { proof, ..bundle }),
            Err(rejection) => rejection,
        };
        errors.push(*error);
        if errors.len() > MOST_REWRITES || !editions::backport(program, linked, &temporaries)? {
            // A compile error in rewritten code would tell the user nothing.
            let last = errors.iter().rposition(|it| it.kind != Kind::Compile).unwrap_or(0);
            return Err(errors.swap_remove(last));
        }
    }
}

/// Prints the bundle, and minifies it unasked if it would otherwise be too large for the judge.
pub fn minified_to_fit<'a>(
    job: &Job,
    program: &Program<'a>,
    linked: &Linked<'a>,
) -> Result<Bundle> {
    let libraries = linked.libraries.iter().map(|library| program.krate(library.krate));
    let notices = notices::gather(&program.reader.inputs, libraries);
    let printed = |style| {
        let printed = print(program.sources, linked, &notices, style)?;
        Ok::<_, Error>(Bundle::new(program, linked, printed))
    };
    let bundle = printed(job.style)?;
    // The limit is on a whole file, which a snippet is not.
    let Some(judge) = job.judge.filter(|it| bundle.has_main && size::check(it, &bundle).is_err())
    else {
        return Ok(bundle);
    };
    let mut minified = printed(Style::Minified)?;
    size::check(judge, &minified)?;
    let warning = format!("the library is minified, to fit the size limit of {}", judge.name);
    minified.warnings.push(Error::refusal(warning));
    Ok(minified)
}

/// If the bundle fails in the judge's first edition, tries the others that the judge offers and
/// that some of the code was written for.
pub fn in_other_editions(job: &Job, make: impl Fn(&Job) -> Result<Bundle>) -> Result<Bundle> {
    let error = match make(job) {
        Err(error) if could_be_avoided(job, &error) => error,
        outcome => return outcome,
    };
    let is_used = |edition| {
        job.cargo.graph.crates.iter().any(|it| {
            it.edition.max(Edition::E2018) == edition
                || (it.edition < edition && edition < job.edition)
        })
    };
    // With no judge, a library's later edition is as good as the solution's own.
    let later = [Edition::E2021, Edition::E2024].into_iter().filter(|&it| it > job.edition);
    let offered: Vec<_> = job
        .judge
        .map_or_else(|| later.collect(), |it| it.editions.iter().skip(1).copied().collect());
    for edition in offered.into_iter().filter(|&it| is_used(it)) {
        // Most such failures are plain mistakes in the code, which cargo's build shows soonest.
        if job.prover.is_some_and(|it| it.reference().is_err() && it.has_found_solution_broken()) {
            break;
        }
        if let Ok(mut bundle) = make(&Job { edition, ..*job }) {
            let message = format!(
                "submit this as edition {edition}: in edition {}, {}",
                job.edition, error.message
            );
            bundle.warnings.push(Error { message, notes: Vec::new(), causes: Vec::new(), ..error });
            return Ok(bundle);
        }
    }
    Err(error)
}
