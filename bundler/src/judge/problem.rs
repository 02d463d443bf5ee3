//! How a problem is judged: what its `problem.toml` says, and which helpers are beside it.

use std::collections::BTreeMap;

use toml::Spanned;

use super::builder::Builder;
use super::cases::CaseFolder;
use super::compare::{Comparison, Rule, Tolerance};
use super::helper::{Helper, HelperSource, Role};
use super::limits::Limits;
use super::problem_toml::{Convention, ProblemToml};
use crate::project::Solution;
use crate::project::settings::{Profile, Settings};
use crate::support::error::{Error, Place, Result};
use crate::support::text;

#[derive(Debug)]
pub struct Problem {
    pub folder: CaseFolder,
    pub toml: ProblemToml,
    helpers: BTreeMap<Role, HelperSource>,
    /// About files that look like helpers, and are not used.
    pub(super) warnings: Vec<Error>,
}

impl Problem {
    pub fn load(folder: CaseFolder) -> Result<Self> {
        if folder.inputs.is_file(&folder.path) {
            return Err(Error::input(format!("{folder} is a file, not a folder of cases")));
        }
        let path = folder.path.join("problem.toml");
        let text = text::read_if_present(&folder.inputs, &path)?.unwrap_or_default();
        let toml: ProblemToml = text::parse_toml(&path, &text)?;
        let mistake = |span, what: &str| Error::input(what).at(Place::new(&path, &*text, span));

        let (mut helpers, mut warnings) = (BTreeMap::new(), Vec::new());
        for (role, command) in [
            (Role::Checker, &toml.checker),
            (Role::Interactor, &toml.interactor),
            (Role::Generator, &toml.generator),
            (Role::Naive, &toml.naive),
        ] {
            if let Some(command) = command {
                let source = HelperSource::of_command(&folder, command.get_ref());
                helpers.insert(role, source.map_err(|why| mistake(command.span(), &why))?);
            } else if let [file, others @ ..] = &role.files_in(&folder)[..] {
                helpers.extend(HelperSource::of_file(&folder, file).map(|source| (role, source)));
                let ignored = |it| format!("{it} in {folder} is ignored: the {role} is {file}");
                warnings.extend(others.iter().map(ignored).map(Error::input));
            }
        }
        let mut problem = Self { folder, toml, helpers, warnings };
        problem.adopt_validator()?;

        let ProblemToml { runs, tokens, .. } = &problem.toml;
        if let Some(tokens) = tokens.as_ref().filter(|it| !it.get_ref())
            && problem.comparison().rule != Rule::Lines
        {
            return Err(mistake(tokens.span(), "a tolerance always compares tokens"));
        }
        if let Some(runs) = runs.as_ref().filter(|_| !problem.has_games()) {
            let message = "`runs` needs an interactor, or a generator and a checker";
            return Err(mistake(runs.span(), message));
        }
        Ok(problem)
    }

    /// Takes the validator of a Kattis package, unless something else judges the problem.
    fn adopt_validator(&mut self) -> Result<()> {
        if !self.has(Role::Checker)
            && !self.has(Role::Interactor)
            && let Some(mut validator) = HelperSource::of_validator(&self.folder)?
        {
            let yaml =
                text::read_if_present(&self.folder.inputs, &self.folder.path.join("problem.yaml"))?;
            let value = |key: &str| {
                let line = yaml
                    .iter()
                    .flat_map(|it| it.lines())
                    .find_map(|it| it.strip_prefix(key)?.strip_prefix(':'));
                line.and_then(|it| it.split(" #").next())
                    .unwrap_or_default()
                    .trim()
                    .trim_matches(['"', '\''])
            };
            self.toml.interactive |=
                ["type", "validation"].iter().any(|key| value(key).contains("interactive"));
            validator.last_arguments =
                value("validator_flags").split_whitespace().map(str::to_owned).collect();
            let role = if self.toml.interactive { Role::Interactor } else { Role::Checker };
            self.helpers.insert(role, validator);
            self.toml.convention.get_or_insert(Convention::Kattis);
        }
        Ok(())
    }

    /// Whether the checker was found by its file's name, and is not in Rust.
    pub(super) fn has_downloaded_checker(&self) -> bool {
        self.toml.checker.is_none()
            && self.helpers.get(&Role::Checker).is_some_and(|it| !it.is_rust())
    }

    /// Whether `checker.py` defines a `check` that it never runs, as one for DMOJ does.
    pub(super) fn checker_is_only_a_function(&self) -> bool {
        let source =
            text::read_if_present(&self.folder.inputs, &self.folder.path.join("checker.py"));
        source
            .ok()
            .flatten()
            .is_some_and(|it| it.contains("def check(") && it.matches("check(").count() == 1)
    }

    pub fn has(&self, role: Role) -> bool {
        self.helpers.contains_key(&role)
    }

    /// Whether a run can be made from a seed alone, and be judged.
    pub fn has_games(&self) -> bool {
        let is_judged = self.has(Role::Checker) || self.has(Role::Interactor);
        self.interactor_reads_seed() || (self.has(Role::Generator) && is_judged)
    }

    /// Whether the interactor makes its own games. A heuristic contest's tester needs a whole input.
    pub(super) fn interactor_reads_seed(&self) -> bool {
        self.has(Role::Interactor) && self.toml.convention != Some(Convention::Scorer)
    }

    /// How an output is compared with the answer, if there is no checker.
    pub fn comparison(&self) -> Comparison {
        let toml = &self.toml;
        let both = toml.tolerance.map(|it| it.0);
        let absolute = toml.absolute_tolerance.map(|it| it.0).or(both);
        let relative = toml.relative_tolerance.map(|it| it.0).or(both);
        let rule = if absolute.or(relative).is_some() {
            let [absolute, relative] = [absolute, relative].map(Option::unwrap_or_default);
            Rule::Numbers(Tolerance { absolute, relative })
        } else if toml.tokens.as_ref().is_some_and(|it| *it.get_ref()) {
            Rule::Tokens
        } else {
            Rule::Lines
        };
        Comparison { rule, ignores_case: toml.ignore_case }
    }

    /// Builds the helper for `role`, if there is one.
    pub(super) fn helper(
        &self,
        builder: &Builder,
        solution: &Solution,
        role: Role,
    ) -> Result<Option<Helper>> {
        let limits = Limits::for_solution(&self.toml, builder.compiler.judge());
        let limits = limits.for_helpers(self.toml.helper_time_limit);
        let build = |source| Helper::build(builder, solution, &self.folder, (role, source), limits);
        self.helpers.get(&role).map(build).transpose()
    }
}

/// The judge of the problem in `folder`: the one that its `problem.toml` names, or else the one at
/// its address, or else the default one. No other key is looked at, as a bundle needs none.
pub fn judge_of(folder: &CaseFolder, settings: &Settings) -> Result<Option<Profile>> {
    #[derive(serde::Deserialize)]
    struct Keys {
        judge: Option<Spanned<String>>,
        url: Option<String>,
    }
    let path = folder.path.join("problem.toml");
    let text = folder.has("problem.toml").then(|| text::read(&folder.inputs, &path));
    let text = text.transpose()?.unwrap_or_default();
    let Keys { judge, url } = text::parse_toml(&path, &text)?;
    let Some(name) = judge else { return Ok(settings.judge_at(&url.unwrap_or_default())) };
    settings.judge(Some(name.get_ref())).map_err(|it| it.at(Place::new(&path, text, name.span())))
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;
    use crate::support::error::Kind;
    use crate::support::inputs::Inputs;

    fn load(files: &[(&str, &str)]) -> Result<Problem> {
        Problem::load(CaseFolder { path: PathBuf::new(), inputs: Inputs::in_memory(files) })
    }

    #[test]
    fn a_named_helper_takes_the_place_of_the_rust_file() {
        let toml = ("problem.toml", "checker = \"sh 'my check.sh'\"");
        let problem = load(&[toml, ("checker.rs", ""), ("naive.rs", "")]).unwrap();
        assert!(problem.has(Role::Naive) && !problem.has(Role::Generator));
        assert_eq!(problem.helpers[&Role::Checker].arguments, ["my check.sh"]);
    }

    #[test]
    fn a_second_file_for_one_helper_is_pointed_out() {
        let problem = load(&[("naive.py", ""), ("naive.cpp", "")]).unwrap();
        let [warning] = &problem.warnings[..] else { panic!("{problem:?}") };
        assert!(warning.message.starts_with("naive.py") && warning.message.ends_with("naive.cpp"));
    }

    #[test]
    fn a_mistake_is_placed_at_its_value() {
        for (text, value) in [
            ("tolerance = 1e-6\ntokens = false", "false"),
            ("name = 'a'\nruns = 4", "4"),
            ("naive = 'absent.rs'", "'absent.rs'"),
            ("time-limit = 2000", "2000"),
            ("tolerance = 1e6", "1e6"),
            ("relative-tolerance = 1.0", "1.0"),
            ("absolute-tolerance = 1e2", "1e2"),
            ("input-file = '../a.in'", "'../a.in'"),
            ("convention = 'katis'", "'katis'"),
        ] {
            let error = load(&[("problem.toml", text)]).unwrap_err();
            assert_eq!((error.kind, &text[error.places[0].span.clone()]), (Kind::Input, value));
        }
    }
}
