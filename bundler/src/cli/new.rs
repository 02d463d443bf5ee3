//! `cpkit new`.

use std::path::Path;
use std::process::ExitCode;

use super::{pick, terminal};
use crate::contest::{Destination, Facts, Templates};
use crate::judge::{CaseFolder, Role};
use crate::project::Project;
use crate::support::error::Result;
use crate::support::inputs::Inputs;
use crate::support::paths::shown;

/// Start a solution from the template, with a folder for its cases, or start helpers for one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpkit new boj_1000
  $EDITOR $(cpkit new round_a round_b)
  $EDITOR $(cpkit new --generator --naive)")]
pub struct Arguments {
    /// ASCII letters, digits, `_` and `-`. With a helper's flag, it may be a solution that you have
    /// [default: the one saved last]
    #[arg(value_name = "NAME", required_unless_present = "Helpers")]
    names: Vec<String>,

    /// The package to put it in [default: the one that holds the solutions]
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,

    #[command(flatten)]
    helpers: Helpers,
}

#[derive(clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
struct Helpers {
    /// Start a generator of inputs, for `cpkit stress`
    #[arg(long)]
    generator: bool,

    /// Start a slow but sure version, for `cpkit stress`
    #[arg(long)]
    naive: bool,

    /// Start a checker, for a problem with many right answers
    #[arg(long)]
    checker: bool,

    /// Start an interactor, for a problem that is a dialogue
    #[arg(long)]
    interactor: bool,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    let (Arguments { names, package, helpers }, inputs) = (arguments, &Inputs::default());
    let roles = helpers.roles();
    let is_path = |name: &String| name.contains(['/', '.']);
    if !roles.is_empty() && names.len() <= 1 && names.iter().all(is_path) {
        let wanted = names.first().map(String::as_str);
        let project = Project::open_for(wanted, manifest, inputs)?;
        let solution = pick::named_or_latest(&project, wanted)?;
        let templates = Templates::of(&project, project.package_of(&solution))?;
        let folder = CaseFolder::of(&project, &solution);
        let drafts = roles.iter().map(|&role| templates.helper(role, &solution.name, &folder));
        for draft in drafts.collect::<Result<Vec<_>>>()? {
            print_path(&draft.write()?)?;
        }
        return Ok(ExitCode::SUCCESS);
    }

    let project = Project::open(manifest, inputs)?;
    let destination = Destination::of(&project, manifest, package.as_deref())?;
    let is_new = |name: &&String| roles.is_empty() || destination.own(name).is_none();
    names.iter().filter(is_new).try_for_each(|name| destination.check_name(name))?;
    let wanted = names.iter().flat_map(|name| roles.iter().map(move |&role| (name, role)));
    let drafts = wanted
        .map(|(name, role)| destination.templates.helper(role, name, &destination.cases(name)));
    let drafts = drafts.collect::<Result<Vec<_>>>()?;

    for name in names.iter().filter(is_new) {
        print_path(&destination.create(Facts { name, ..Facts::default() })?)?;
        terminal::note(&format!(
            "its cases go in {}; `cpkit add` makes one",
            destination.cases(name)
        ));
        destination.warning_if_overlooked(name).inspect(terminal::warning);
    }
    drafts.into_iter().try_for_each(|draft| print_path(&draft.write()?))?;
    Ok(ExitCode::SUCCESS)
}

fn print_path(path: &Path) -> Result<()> {
    terminal::product(&format!("{}\n", shown(path).display()))
}

impl Helpers {
    fn roles(&self) -> Vec<Role> {
        let all = [
            (self.generator, Role::Generator),
            (self.naive, Role::Naive),
            (self.checker, Role::Checker),
            (self.interactor, Role::Interactor),
        ];
        all.into_iter().filter_map(|(is_wanted, role)| is_wanted.then_some(role)).collect()
    }
}
