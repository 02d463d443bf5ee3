//! How a problem is judged: what its `problem.toml` says, and which helpers are beside it.

use std::path::{Path, PathBuf};

use toml::Spanned;

use super::cases::CaseFolder;
use super::compare::{Comparison, Tolerance};
use super::problem_toml::{Bound, CommandLine, ProblemToml};
use crate::project::settings::{Profile, Settings};
use crate::support::error::{Error, Place, Result};
use crate::support::paths::shown;
use crate::support::text;

#[derive(Debug)]
pub struct Problem {
    pub folder: CaseFolder,
    pub toml: ProblemToml,
    pub(super) comparison: Comparison,
    pub(super) checker: Option<HelperSource>,
    pub(super) interactor: Option<HelperSource>,
    pub(super) generator: Option<HelperSource>,
    pub(super) naive: Option<HelperSource>,
}

#[derive(Clone, Debug)]
pub enum HelperSource {
    Rust(PathBuf),
    Command { program: String, arguments: Vec<String> },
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

        let bound = |own: Option<Bound>| own.or(toml.tolerance).map(|bound| bound.0);
        let (absolute, relative) = (bound(toml.absolute_tolerance), bound(toml.relative_tolerance));
        let comparison = match (&toml.tokens, absolute.or(relative)) {
            (Some(tokens), Some(_)) if !tokens.get_ref() => {
                return Err(mistake(tokens.span(), "a tolerance always compares tokens"));
            }
            (_, Some(_)) => Comparison::Numbers(Tolerance {
                absolute: absolute.unwrap_or(0.0),
                relative: relative.unwrap_or(0.0),
            }),
            (Some(tokens), None) if *tokens.get_ref() => Comparison::Tokens,
            (_, None) => Comparison::Lines,
        };
        let source = |key: &Option<Spanned<CommandLine>>, file: &str| match key {
            None => Ok(folder.has(file).then(|| HelperSource::Rust(folder.path.join(file)))),
            Some(it) => {
                source_of(it.get_ref(), &folder).map_err(|why| mistake(it.span(), &why)).map(Some)
            }
        };
        let problem = Self {
            comparison,
            checker: source(&toml.checker, "checker.rs")?,
            interactor: source(&toml.interactor, "interactor.rs")?,
            generator: source(&toml.generator, "generator.rs")?,
            naive: source(&toml.naive, "naive.rs")?,
            folder,
            toml,
        };
        if let Some(runs) = problem.toml.runs.as_ref().filter(|_| !problem.has_games()) {
            let message = "`runs` needs an interactor, or a generator and a checker";
            return Err(mistake(runs.span(), message));
        }
        Ok(problem)
    }

    /// Whether a run can be made from a seed alone, and be judged.
    pub fn has_games(&self) -> bool {
        self.interactor.is_some() || (self.generator.is_some() && self.checker.is_some())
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

fn source_of(line: &CommandLine, folder: &CaseFolder) -> Result<HelperSource, String> {
    let is_file = |name: &str| folder.inputs.is_file(&folder.path.join(name));
    let words = match line {
        // The name of a file is one word, even if it has spaces.
        CommandLine::Unsplit(it) if is_file(it) => vec![it.clone()],
        CommandLine::Unsplit(it) => shlex::split(it).ok_or("this command has an unclosed quote")?,
        CommandLine::Words(words) => words.clone(),
    };
    let (program, arguments) = words.split_first().ok_or("this command is empty")?;
    if !arguments.is_empty() || Path::new(program).extension().is_none_or(|it| it != "rs") {
        return Ok(HelperSource::Command { program: program.clone(), arguments: arguments.into() });
    }
    let path = folder.path.join(program);
    let missing = format!("there is no file {}", shown(&path).display());
    if is_file(program) { Ok(HelperSource::Rust(path)) } else { Err(missing) }
}

#[cfg(test)]
mod tests {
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
        assert!(matches!(problem.naive, Some(HelperSource::Rust(_))));
        assert!(problem.generator.is_none());
        let Some(HelperSource::Command { program, arguments }) = problem.checker else { panic!() };
        assert_eq!((program, arguments), ("sh".into(), vec!["my check.sh".into()]));
    }

    #[test]
    fn a_mistake_is_placed_at_its_value() {
        for (text, value) in [
            ("tolerance = 1e-6\ntokens = false", "false"),
            ("name = 'a'\nruns = 4", "4"),
            ("naive = 'absent.rs'", "'absent.rs'"),
            ("time-limit = 2000", "2000"),
        ] {
            let error = load(&[("problem.toml", text)]).unwrap_err();
            assert_eq!((error.kind, &text[error.places[0].span.clone()]), (Kind::Input, value));
        }
    }
}
