//! Runs the stages that turn a solution into one file.

mod editions;
mod link;
mod load;
mod prepare;
pub mod print;
mod resolve;
pub mod rustc;
mod shake;
pub mod snippet;
mod syntax;
#[cfg(test)]
#[allow(dead_code)]
mod testing;
mod verify;

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result};
use bumpalo::Bump;

use crate::bundle::link::{Linked, link};
use crate::bundle::load::{Program, Sources};
use crate::bundle::prepare::Preparer;
use crate::bundle::print::source_map::SourceMap;
use crate::bundle::print::{Printed, print};
use crate::bundle::resolve::Index;
use crate::bundle::rustc::{Compiler, Provided};
use crate::bundle::shake::{Reach, Roots, shake};
use crate::bundle::verify::CompileError;
use crate::project::edition::Edition;
use crate::project::toolchain::Rustc;
use crate::project::{Graph, Project, SOLUTION, Solution};
use crate::support::inputs::Inputs;
use crate::support::memo::{Memo, Witness};

/// Room for the parser at the deepest nesting that is allowed. Only what is touched is real.
const STACK_BYTES: usize = 1 << 30;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub minify: bool,
    pub shake: bool,
    /// Whether rustc checks the result, with the unshaken bundle to fall back on.
    pub check: bool,
}

#[derive(Clone, Debug, serde::Deserialize, serde::Serialize)]
pub struct Bundle {
    pub text: String,
    pub edition: Edition,
    pub map: SourceMap,
    /// Every file that was read to make it.
    pub sources: Vec<PathBuf>,
    /// What the user should be told.
    pub warnings: Vec<String>,
    pub provided: Provided,
}

impl Bundle {
    pub fn new(program: &Program, linked: &Linked, Printed { text, map, .. }: Printed) -> Self {
        let (sources, provided) =
            (program.sources.paths().raw, Provided::named_in(program.graph, linked));
        Self { text, edition: program.edition, map, sources, warnings: Vec::new(), provided }
    }
}

/// Bundles `solution` for the judge that `compiler` stands for.
pub fn bundle(
    project: &Project,
    solution: &Solution,
    compiler: &Compiler,
    options: Options,
) -> Result<Bundle> {
    on_large_stack(|| {
        let graph = Graph::of_solution(project, solution, compiler.judge())?;
        let memo = memo_for(&graph, compiler, options);
        if let Some(known) = memo.as_ref().and_then(Memo::recall) {
            return Ok(known);
        }
        let started = SystemTime::now();
        let (bundle, mut witness) = assemble(&graph, compiler, options)?;
        if let Some(memo) = memo {
            // These set the variables that `env!` finds.
            let configs =
                solution.manifest.ancestors().skip(1).map(|it| it.join(".cargo/config.toml"));
            let packages = graph.crates.iter().filter_map(|krate| krate.package.as_ref());
            for file in configs.chain(packages.map(|it| it.manifest_path.clone().into())) {
                witness.vouch_for(&file, started);
            }
            memo.keep(&witness, &bundle);
        }
        Ok(bundle)
    })
}

/// `None` if one of the user's crates has a build script, as only cargo knows what that depends on.
fn memo_for(graph: &Graph, compiler: &Compiler, options: Options) -> Option<Memo> {
    if graph.crates.iter().any(|krate| krate.has_build_script() && !krate.is_published()) {
        return None;
    }
    let judge = compiler.judge();
    let name = format!("{:?}", (&graph.crates[SOLUTION].root, options, judge.map(|it| &it.name)));
    // A warning's paths start from the working directory.
    let settings = format!("{:?}", (graph, judge, std::env::current_dir().ok()));
    let inputs = [&settings, &compiler.identity(), Rustc::local().ok()?.identity()];
    Memo::new(&graph.build.cache_dir, "bundles", &name, &inputs)
}

fn assemble(graph: &Graph, compiler: &Compiler, options: Options) -> Result<(Bundle, Witness)> {
    let own_edition = graph.crates[SOLUTION].edition;
    let edition = compiler.judge().and_then(|judge| judge.edition).unwrap_or(own_edition);
    let (arena, preparer) = (Bump::new(), Preparer::new(graph, edition));
    let sources = Sources::new(&arena);
    let program = Program::load(&preparer, &sources, &Inputs::default(), &[SOLUTION])?;
    let index = Index::new(&program);
    let attempt = |roots| {
        let reach = shake(&index, roots)?;
        finish(&index, &reach, link(&index, &reach, "")?, &preparer, Some(compiler), options)
    };
    let bundle = match attempt(if options.shake { Roots::Solution } else { Roots::Everything }) {
        Err(error) if options.shake && error.is::<CompileError>() && graph.crates.len() > 1 => {
            let Ok(mut whole) = attempt(Roots::Everything) else { return Err(error) };
            whole.warnings.push(format!(
                "this is the unshaken bundle: shaking dropped too much, and {error}"
            ));
            whole
        }
        outcome => outcome?,
    };
    Ok((bundle, {
        let mut witness = Witness::default();
        witness.saw_probe("/".as_ref(), false);
        witness
    }))
}

/// Prints linked code, within the judge's size limit, and checks it. With no compiler, it only prints.
pub fn finish<'a>(
    index: &Index<'a>,
    reach: &Reach,
    mut linked: Linked<'a>,
    preparer: &Preparer,
    compiler: Option<&Compiler>,
    options: Options,
) -> Result<Bundle> {
    let program = index.program;
    editions::refuse_hazards(program, &linked)?;
    editions::keep_editions(index, reach, preparer, &mut linked)?;

    let mut bundle = Bundle::new(program, &linked, print(program, &linked, options.minify)?);
    if let Some(judge) =
        compiler.and_then(Compiler::judge).filter(|judge| !verify::fits(judge, &bundle.text))
    {
        bundle = Bundle::new(program, &linked, print(program, &linked, true)?);
        verify::check_size(judge, &bundle)?;
        bundle
            .warnings
            .push(format!("the library is minified, to fit the size limit of {}", judge.name));
    }
    if let Some(compiler) = compiler.filter(|_| options.check) {
        verify::compile(compiler, &bundle, program)?;
    }
    Ok(bundle)
}

/// A thread of its own also frees the source map that proc-macro2 keeps for each.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread
            .context("cannot start a thread")?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
