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
//! `drive` runs the stages in order: load, resolve, shake, link, editions, print and check. Each
//! is a module here that takes values and returns values.

mod build_values;
mod editions;
mod link;
mod load;
mod notices;
mod output;
mod print;
mod resolve;
mod rustc;
mod shake;
mod size;
pub mod snippet;
mod syntax;
#[cfg(test)]
mod testing;

use bumpalo::Bump;

use crate::project::settings::Profile;
use crate::project::toolchain::Rustc;
use crate::project::{CargoCheck, CrateId, Graph, Project, SOLUTION, Solution};
use crate::support::cache::Cache;
use crate::support::error::{Error, Kind, OrFail, Result};
use crate::support::inputs::Inputs;
use editions::Editions;
use link::{Linked, link};
use load::{Preparation, Program, Sources};
pub use output::Bundle;
pub use print::Style;
use print::print;
pub use print::source_map::{Location, Position, SourceMap};
use resolve::Index;
pub use rustc::{BUNDLE_FILE, Compiler};
use shake::{Roots, shake};

/// Room for the parser at the deepest nesting that is allowed. Only what is touched is real.
const STACK_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Options {
    pub style: Style,
    pub shake: bool,
}

/// The last stage. `bundle` has rustc check the text, and `test` has it make a program.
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
    let job =
        Job { graph: &graph, first_crates: &[SOLUTION], cache, judge, style: options.style, check };
    cache.get_or_make(&key, &project.inputs, |inputs| {
        drive(&job, inputs, |_, make| {
            let roots = if options.shake { Roots::Solution } else { Roots::Everything };
            make(&Selection { roots, suffix: "", add_imports: &|_| Ok(()) })
        })
    })
}

/// What is the same for every file that is made from one graph.
struct Job<'j> {
    graph: &'j Graph,
    /// These are loaded, and then the crates that they name.
    first_crates: &'j [CrateId],
    cache: &'j Cache,
    judge: Option<&'j Profile>,
    style: Style,
    check: Option<Check<'j>>,
}

/// What goes into one file.
struct Selection<'s, 'a> {
    roots: Roots<'s, 'a>,
    /// Ends the name of each library's module, to keep apart snippets that share a file.
    suffix: &'s str,
    /// Gives a snippet the `use` lines that stand where a bundle has its solution.
    add_imports: &'s dyn Fn(&mut Linked<'a>) -> Result<()>,
}

/// Runs the stages from shake on.
type Make<'m, 'a> = dyn Fn(&Selection<'_, 'a>) -> Result<Bundle> + 'm;

/// Runs the stages. Loading and resolving happen once. `select` then sees the program, and makes
/// as many files of it as it wants: one for a solution, and one for each snippet of an export.
fn drive<T: Send>(
    job: &Job,
    inputs: &Inputs,
    select: impl for<'a> FnOnce(&'a Index<'a>, &Make<'_, 'a>) -> Result<T> + Send,
) -> Result<T> {
    on_large_stack(|| {
        let Job { graph, judge, .. } = *job;
        let edition = judge.and_then(|it| it.edition).unwrap_or(graph.crates[SOLUTION].edition);
        let cargo = CargoCheck::new(graph, job.cache);
        let editions = Editions::new(&cargo, edition, inputs);
        let prepare = |krate| {
            let settings = cargo.settings(krate, inputs)?;
            Ok(Preparation { fixes: editions.fixes(krate, &settings)?, settings })
        };
        let arena = Bump::new();
        let sources = Sources::new(&arena);

        let program =
            Program::new(graph, edition, &sources, inputs).load(job.first_crates, &prepare)?;
        let index = Index::new(&program);
        select(&index, &|selection| {
            with_fallback(graph, selection.roots, |roots| {
                let liveness = shake(&index, roots)?;
                let mut linked = link(&index, &liveness, selection.suffix, build_values::evaluate)?;
                (selection.add_imports)(&mut linked)?;
                editions.preserve_meaning(&index, &liveness, &mut linked)?;
                let bundle = print_within_limit(job, &program, &linked)?;
                job.check.map_or(Ok(()), |check| (check.run)(&bundle))?;
                Ok(bundle)
            })
        })
    })
}

/// The shaker knows no types, and so can drop an `impl` that only inference selects. If a shaken
/// solution does not compile and the unshaken one does, that one is handed over, with a warning.
fn with_fallback<'r, 'a>(
    graph: &Graph,
    roots: Roots<'r, 'a>,
    make: impl Fn(Roots<'r, 'a>) -> Result<Bundle>,
) -> Result<Bundle> {
    let was_shaken = matches!(roots, Roots::Solution) && graph.crates.len() > 1;
    match make(roots) {
        Err(error) if was_shaken && error.kind == Kind::Compile => match make(Roots::Everything) {
            Ok(mut whole) => {
                let message = format!(
                    "this is the unshaken bundle: shaking dropped too much, and {}",
                    error.message
                );
                whole.warnings.push(Error { message, ..error });
                Ok(whole)
            }
            Err(second) if matches!(second.kind, Kind::Machine | Kind::Cancelled) => Err(second),
            Err(_) => Err(error),
        },
        outcome => outcome,
    }
}

/// Prints the bundle, and minifies it unasked if it would otherwise be too large for the judge.
fn print_within_limit<'a>(job: &Job, program: &Program<'a>, linked: &Linked<'a>) -> Result<Bundle> {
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

/// A thread of its own also frees the source map that proc-macro2 keeps for each.
fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread
            .or_fail("cannot start a thread")?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
