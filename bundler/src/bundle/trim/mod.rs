//! Takes out of the libraries what rustc does not instantiate.
//!
//! Shaking goes by names, so it keeps every method called `len`, and every `impl` of a live type.
//! The compiler knows the types. It is asked which functions it instantiates, and the rest goes:
//!
//! ```text
//! fn main() { Pos(1) + Pos(2); }
//!
//! #[derive(Clone, Debug)] struct Pos(i32);            struct Pos(i32);
//! impl Add for Pos { … }                        =>    impl Add for Pos { … }
//! impl Sub for Pos { … }
//! ```
//!
//! Some code is needed although it never runs, such as an `impl` that meets a bound. rustc's errors
//! say which, and it is put back until the bundle compiles. A wrong guess there is harmless: the
//! proof checks the result, and the driver falls back on the untrimmed bundle. But the proof sees only
//! this machine's build, so `reserve`, `hidden` and `stubs` must err towards keeping too much.
//!
//! | Step | File |
//! |---|---|
//! | Expand the macro calls that make items, so that those can go one by one | `expand` |
//! | Tell whether the cuts of an earlier run will do | `demand` |
//! | Compile the bundle in a form whose lines lead back to tokens | `probe` |
//! | List what can go, and keep what is instantiated | `parts` |
//! | Keep what code for another machine may need | `switched_off`, `reserve` |
//! | Keep what an older std would call | `hidden` |
//! | Put back what an error asks for | `restore` |
//! | Empty the functions that stay only to meet a bound | `stubs` |
//! | Take out the imports and the macro rules that are now unused | `unused` |
//!
//! `editable` takes some of these steps for the block that `snippet --into` fills.

mod demand;
mod editable;
mod expand;
mod hidden;
mod operators;
mod parts;
mod probe;
mod reserve;
mod restore;
mod stubs;
mod switched_off;
#[cfg(test)]
mod tests;
mod unused;

use std::cell::Cell;

use bumpalo::Bump;
use index_vec::IndexVec;

use super::load::Program;
use super::local_rustc::LocalRustc;
use super::resolve::{Index, Node};
use super::shake::{Liveness, Roots, shake};
use super::syntax::{Cuts, ItemKind, Token};
use crate::project::settings::{Profile, SourceLimit};
use crate::project::{CrateId, SOLUTION};
use crate::support::error::{Error, Kind, Result};
use demand::Demand;
pub use editable::unneeded_by;
use expand::Expanded;
use parts::Parts;
use probe::{Probe, TokenSet};
use reserve::Reserve;
use restore::Words;
use switched_off::Stretch;

/// A macro that an expansion defines can be expanded only in the next pass.
const MOST_PASSES: usize = 3;
/// A probe of more bytes takes rustc seconds in each round, so it is not always trimmed.
const LARGE: usize = 200_000;
/// Each round puts back one more layer of code, and costs a run of rustc.
const MOST_ROUNDS: usize = 16;

type Work<'w, T> = dyn for<'b> Fn(&'b Index<'b>) -> Result<T> + 'w;

/// Gives `work` the program of `index`, trimmed. If that fails with macros expanded, or is larger
/// for it, it is tried with their calls as they are.
pub fn with_trimmed<'a, T>(
    index: &'a Index<'a>,
    rustc: LocalRustc,
    solution_ir: &str,
    work: &Work<T>,
) -> Result<T> {
    let liveness = shake(index, Roots::Solution);
    let is_library_call = |(id, node): (_, &Node)| {
        liveness.is_live[id] && node.krate != SOLUTION && node.item.kind == ItemKind::MacroCall
    };
    if index.nodes.iter_enumerated().any(is_library_call) {
        let trimming = Trimming {
            rustc,
            solution_ir,
            most_bytes: Probe::new(index, &liveness)?.size(),
            is_editable: false,
            work,
        };
        match trimming.expand(index, MOST_PASSES) {
            Err(error) if is_fault_of_cuts(&error) => {}
            outcome => return outcome,
        }
    }
    Trimming { rustc, solution_ir, most_bytes: usize::MAX, is_editable: false, work }
        .expand(index, 0)
}

struct Trimming<'t, T> {
    rustc: LocalRustc<'t>,
    solution_ir: &'t str,
    /// A probe that is larger in the end counts as a failure.
    most_bytes: usize,
    /// Whether the solution may change afterwards, with no new trimming; see `editable`.
    is_editable: bool,
    work: &'t Work<'t, T>,
}

#[derive(serde::Deserialize, serde::Serialize)]
struct Found {
    /// The cuts to try in turn. The first also takes out what rustc's lints find unused. The linker
    /// can need such an import all the same, to see where a name leads.
    tries: Vec<IndexVec<CrateId, Cuts>>,
    /// Whether something was put back for an error in the solution, which its `Demand` does not show.
    is_for_this_solution: bool,
}

/// Whether trimming in another way might not meet `error`.
fn is_fault_of_cuts(error: &Error) -> bool {
    matches!(error.kind, Kind::Compile | Kind::Difference)
}

impl<T> Trimming<'_, T> {
    /// Expands macros in at most `passes`, and then does the rest.
    fn expand(&self, index: &Index, passes: usize) -> Result<T> {
        let (program, liveness) = (index.program, shake(index, Roots::Solution));
        let Expanded { code, defines_macros } = expand::live_code(index, &liveness, passes > 0);
        if defines_macros && passes > 1 {
            let code = code.iter().map(|code| code.to_vec()).collect();
            return with_index(program, code, |index| self.expand(index, passes - 1));
        }
        let find = |rustc: LocalRustc| {
            let numbered = code.iter_enumerated().map(|(id, code)| probe::numbered(id, code));
            with_index(program, numbered.collect(), |index| self.find_cuts(index, rustc))
        };
        let finish = |found: Found| {
            let mut outcomes = found.tries.iter().map(|cuts| {
                let trimmed = code.iter().zip(cuts).map(|(code, cuts)| cuts.apply(code));
                with_index(program, trimmed.collect(), self.work)
            });
            match outcomes.next().expect("there is one try at least") {
                Err(error) if is_fault_of_cuts(&error) => outcomes.next().unwrap_or(Err(error)),
                outcome => outcome,
            }
        };
        // The stored cuts are taken only where a new search would find the same.
        let LocalRustc { cargo, judge, inputs } = self.rustc;
        let (demand, is_new) = (Demand::of(index, &liveness, self.solution_ir), Cell::new(false));
        let key = ("cuts", demand, passes, program.edition, judge, cargo.key(SOLUTION)?);
        let found = cargo.cache.get_or_make(&key, inputs, |inputs| {
            is_new.set(true);
            find(LocalRustc { inputs, ..self.rustc })
        })?;
        if is_new.get() || !found.is_for_this_solution {
            match finish(found) {
                Err(error) if !is_new.get() && is_fault_of_cuts(&error) => {}
                outcome => return outcome,
            }
        }
        finish(find(self.rustc)?)
    }

    fn check_size(&self, probe: &Probe) -> Result<()> {
        if probe.size() > self.most_bytes {
            return Err(Error::compile("its macros' expansions are too large"));
        }
        Ok(())
    }

    /// What can be cut from the program of `index`, whose tokens are numbered.
    fn find_cuts<'a>(&self, index: &'a Index<'a>, rustc: LocalRustc) -> Result<Found> {
        let liveness = shake(index, Roots::Solution);
        let whole = Probe::new(index, &liveness)?;
        let builds = whole.builds();
        let cfgs = || builds.iter().map(|build| rustc.cfgs(&[build])).collect();
        let stretches = switched_off::stretches(index, &liveness, cfgs)?;
        if !self.is_editable && whole.size() > LARGE {
            let least = least_size(index, &liveness, stretches.clone())?;
            if !is_worthwhile(self.most_bytes.min(whole.size()), least, rustc.judge) {
                let uncut = index.program.units.iter().map(|_| Cuts::default()).collect();
                return self
                    .check_size(&whole)
                    .map(|()| Found { tries: vec![uncut], is_for_this_solution: false });
            }
        }
        let irs = whole.irs(rustc)?;
        let instantiated = TokenSet(irs.iter().flat_map(|ir| whole.instantiated(ir).0).collect());
        let mut parts = Parts::new(index, &liveness, &instantiated);
        if self.is_editable {
            parts.keep(editable::lesser_parts(&parts));
        }
        let mut reserve = Reserve::new(index, &liveness, stretches, &mut parts);
        let hidden: Vec<_> =
            irs.iter().flat_map(|ir| hidden::parts_hidden_in(ir, index, &parts)).collect();
        reserve.hidden.extend(hidden.iter().map(|&id| parts.all[id].node));
        parts.keep(hidden);

        let (mut rounds, mut is_for_this_solution) = (0, false);
        loop {
            let mut cuts = parts.cuts();
            if !self.is_editable {
                stubs::cut_bodies(index, &parts, &instantiated, &reserve, &mut cuts);
            }
            let probe = probe_of(index.program, &cuts)?;
            if reserve.keep_for(&probe.tokens, &mut parts) {
                continue;
            }
            self.check_size(&probe)?;
            let found =
                builds.iter().map(|build| probe.check(rustc, build)).collect::<Result<Vec<_>>>()?;
            let errors: Vec<_> = found.iter().flat_map(|it| &it.errors).collect();
            if errors.is_empty() {
                let mut tidier = cuts.clone();
                unused::cut(index, &probe, &found, &reserve, &mut tidier);
                return Ok(Found { tries: vec![tidier, cuts], is_for_this_solution });
            }
            rounds += 1;
            let mut places = errors.iter().flat_map(|it| &it.spans).filter(|span| span.is_primary);
            is_for_this_solution |= places.any(|span| !probe.is_in_demand(span));
            let words: Vec<_> =
                errors.iter().map(|it| Words::of(it, probe.code_around(it))).collect();
            if rounds == MOST_ROUNDS || !restore::answer(&words, &mut parts) {
                let first = errors.first().map_or("", |error| &error.message);
                return Err(Error::compile(format!("rustc says: {first}")));
            }
        }
    }
}

/// Whether to trim a large probe of `size` bytes that cannot come below `least`: if that could make
/// it fit `judge`, or if it fits already and half of it could go.
fn is_worthwhile(size: usize, least: usize, judge: Option<&Profile>) -> bool {
    let limit = judge.and_then(|it| it.source_limit);
    let limit =
        limit.map_or(usize::MAX, |(SourceLimit::Bytes(it) | SourceLimit::Characters(it))| it);
    // A probe's size leaves out the spaces that even a minified bundle needs.
    if size + size / 10 > limit { least <= limit } else { 2 * least <= size }
}

/// The size of the probe if nothing at all were instantiated. This needs no run of rustc.
fn least_size<'a>(
    index: &'a Index<'a>,
    liveness: &Liveness,
    stretches: Vec<Stretch>,
) -> Result<usize> {
    let mut parts = Parts::new(index, liveness, &TokenSet::default());
    let mut reserve = Reserve::new(index, liveness, stretches, &mut parts);
    reserve.keep_for(&probe_of(index.program, &parts.cuts())?.tokens, &mut parts);
    Ok(probe_of(index.program, &parts.cuts())?.size())
}

fn probe_of(program: &Program, cuts: &IndexVec<CrateId, Cuts>) -> Result<Probe> {
    let code = program.units.iter().zip(cuts).map(|(unit, cuts)| cuts.apply(&unit.code)).collect();
    with_index(program, code, |index| Probe::new(index, &shake(index, Roots::Solution)))
}

/// Gives `work` the index of `program` with other `code`, and frees it all afterwards.
fn with_index<'a, T>(
    program: &Program<'a>,
    code: IndexVec<CrateId, Vec<Token<'a>>>,
    work: impl for<'b> FnOnce(&'b Index<'b>) -> T,
) -> T {
    let arena = Bump::new();
    let sources = program.sources.in_arena(&arena);
    let program = program.with_code(&sources, code);
    let index = Index::new(&program);
    work(&index)
}
