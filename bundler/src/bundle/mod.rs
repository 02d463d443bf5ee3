//! Turns a solution, or some items of a library, into one file.
//!
//! ```text
//! src/main.rs   fn main() { lib::one(); }            fn main() { lib::one(); }
//! lib/lib.rs    pub fn one() { crate::two() }   =>   pub mod lib {
//!               fn two() {}                              pub fn one() { crate::lib::two() }
//!               pub fn unused() {}                       fn two() {}
//!                                                    }
//! ```
//!
//! `drive` runs the stages in order: load, resolve, shake, trim, link, editions, print and prove.
//! Each is a module here that takes values and returns values.

mod build_values;
mod editions;
mod link;
mod load;
mod local_rustc;
mod newer_syntax;
mod notices;
mod output;
mod print;
mod prove;
mod resolve;
mod retry;
mod rustc;
mod shake;
mod size;
pub mod snippet;
mod std_version;
mod syntax;
#[cfg(test)]
mod testing;
mod trim;

use bumpalo::Bump;

use crate::project::edition::Edition;
use crate::project::settings::Profile;
use crate::project::toolchain::Rustc;
use crate::project::{CargoCheck, CrateId, Graph, Project, SOLUTION, Solution};
use crate::support::error::{OrFail, Result};
use crate::support::inputs::Inputs;
use editions::Editions;
use link::{Linked, link};
use load::{Program, Sources};
pub use output::{Bundle, Proof};
pub use print::Style;
pub use print::source_map::{Location, Position, SourceMap};
use prove::Prover;
use resolve::Index;
pub use rustc::{BUNDLE_FILE, Compiler};
use shake::{Roots, shake};

/// Stack for the parser at the deepest nesting that is allowed. The system gives memory only to the
/// pages that are used.
const STACK_BYTES: usize = if cfg!(debug_assertions) { 1 << 30 } else { 1 << 28 };

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Options {
    pub style: Style,
    pub shake: bool,
    /// Whether to prove the bundle. With a `Check`, that is done anyway if an edition is in doubt.
    pub prove: bool,
}

/// A last stage of the caller's: `test` compiles a program, and `snippet` has rustc check the text.
#[derive(Clone, Copy)]
pub struct Check<'c> {
    /// What it adds to the judge's flags, since a bundle can compile with some and not with others.
    pub flags: &'c [String],
    pub run: &'c (dyn Fn(&Bundle) -> Result<()> + Sync),
}

/// Bundles `solution` for the judge that `compiler` stands for.
pub fn bundle(
    project: &Project,
    solution: &Solution,
    compiler: &Compiler,
    options: Options,
    check: Option<Check>,
) -> Result<Bundle> {
    let (judge, cache) = (compiler.judge(), &project.cache);
    let graph = Graph::of_solution(project, solution, judge)?;
    let key = ("bundle", &graph, compiler, Rustc::local()?, options, check.map(|it| it.flags));
    let Options { style, prove: always_proves, .. } = options;
    let is_checked = always_proves || check.is_some();
    cache.get_or_make(&key, &project.inputs, |inputs| {
        let cargo = &CargoCheck::new(&graph, cache, judge);
        let prover = Prover::new(cargo, compiler, inputs);
        let prover = Some(&prover).filter(|_| is_checked && graph.crates[SOLUTION].is_target());
        let (edition, first_crates) = (first_edition(&graph, judge), &[SOLUTION]);
        let job = Job { cargo, first_crates, judge, edition, style, prover, always_proves, check };
        let made = retry::in_other_editions(&job, |job| {
            drive(job, inputs, |_, make| {
                make(&Contents::of(if options.shake { Roots::Solution } else { Roots::Everything }))
            })
        });
        let mut bundle = made.map_err(|error| graph.with_shortfalls(error))?;
        if let Some(judge) = judge.filter(|_| is_checked) {
            bundle.warnings.extend(std_version::check(&bundle, compiler, cache, inputs)?);
            bundle.warnings.extend(graph.version_warnings(&bundle.provided.dependencies, judge));
        }
        Ok(bundle)
    })
}

/// The first edition that the judge offers, or else the solution's own.
fn first_edition(graph: &Graph, judge: Option<&Profile>) -> Edition {
    judge.and_then(|it| it.editions.first().copied()).unwrap_or(graph.crates[SOLUTION].edition)
}

/// What is the same for every file that is made from one graph.
#[derive(Clone, Copy)]
struct Job<'j> {
    cargo: &'j CargoCheck<'j>,
    /// These are loaded, and then the crates that they name.
    first_crates: &'j [CrateId],
    judge: Option<&'j Profile>,
    edition: Edition,
    style: Style,
    /// Only a cargo target has a build of cargo's to be compared with.
    prover: Option<&'j Prover<'j>>,
    always_proves: bool,
    check: Option<Check<'j>>,
}

/// What goes into one file.
struct Contents<'s, 'a> {
    roots: Roots<'s, 'a>,
    /// Ends the name of each library's module, to keep apart snippets that share a file.
    suffix: &'s str,
    /// Gives a snippet the `use` lines that stand where a bundle has its solution.
    add_imports: &'s dyn Fn(&mut Linked<'a>) -> Result<()>,
}

impl<'s, 'a> Contents<'s, 'a> {
    /// Those of a solution's bundle.
    fn of(roots: Roots<'s, 'a>) -> Self {
        Self { roots, suffix: "", add_imports: &|_| Ok(()) }
    }
}

/// Makes one file of the program that is loaded.
type Make<'m, 'a> = dyn Fn(&Contents<'_, 'a>) -> Result<Bundle> + 'm;

/// Runs the stages. Loading and resolving happen once. `select` then sees the program, and makes
/// as many files of it as it wants: one for a solution, and one for each snippet of an export.
fn drive<T: Send>(
    job: &Job,
    inputs: &Inputs,
    select: impl for<'a> FnOnce(&'a Index<'a>, &Make<'_, 'a>) -> Result<T> + Send,
) -> Result<T> {
    on_large_stack(|| {
        let Job { cargo, edition, .. } = *job;
        let editions = Editions::new(cargo, edition, inputs);
        let arena = Bump::new();
        let sources = Sources::new(&arena);

        let program = Program::new(cargo.graph, edition, &sources, inputs)
            .load(job.first_crates, &editions)?;
        let index = Index::new(&program);
        select(&index, &|contents| {
            let untrimmed = || {
                retry::unshaken(job, &index, contents.roots, |roots| {
                    make_file(job, &editions, &index, &Contents { roots, ..*contents })
                })
            };
            match job
                .prover
                .filter(|_| index.has_library() && matches!(contents.roots, Roots::Solution))
            {
                Some(prover) => {
                    let trimmed = |solution_ir: &str| {
                        trim::with_trimmed(&index, prover.rustc(), solution_ir, &|index| {
                            let job = Job { always_proves: true, ..*job };
                            make_file(&job, &editions, index, &Contents::of(Roots::Solution))
                        })
                    };
                    retry::trimmed_or_not(job, prover, trimmed, untrimmed)
                }
                None => untrimmed(),
            }
        })
    })
}

/// Runs the stages from shake on.
fn make_file<'a>(
    job: &Job,
    editions: &Editions,
    index: &'a Index<'a>,
    contents: &Contents<'_, 'a>,
) -> Result<Bundle> {
    let (program, liveness) = (index.program, shake(index, contents.roots));
    let mut linked = link(index, &liveness, contents.suffix, build_values::evaluate)?;
    (contents.add_imports)(&mut linked)?;
    let is_wanted = job.always_proves || editions.is_in_doubt(index, &liveness, &linked);
    let prover = job.prover.filter(|_| is_wanted);
    let attempt = prover.map(|it| retry::rewritten_until_proved(it, job, program, &mut linked));
    let mut bundle = match attempt.transpose()? {
        Some(bundle) if bundle.proof == Proof::Proved => bundle,
        unproved => {
            let doubts = editions.follow_lints(index, &liveness, &mut linked)?;
            let mut bundle = retry::minified_to_fit(job, program, &linked)?;
            bundle.proof = unproved.map_or(Proof::Skipped, |it| it.proof);
            bundle.warnings.extend(doubts);
            bundle
        }
    };
    bundle.warnings.extend(load::unexpanded_calls(program));
    job.check.map_or(Ok(()), |check| (check.run)(&bundle))?;
    Ok(bundle)
}

/// Runs `work` on a thread with a large stack. Ending the thread also frees proc-macro2's table of
/// spans, which is local to it.
fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread
            .or_fail("cannot start a thread")?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
