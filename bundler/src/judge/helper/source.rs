//! Finds a problem's helpers: by the command in `problem.toml`, or else by the name of a file.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::judge::cases::CaseFolder;
use crate::judge::problem_toml::CommandLine;
use crate::support::error::{Error, Result};
use crate::support::paths::shown;

/// The extensions of the files that cpkit can run as helpers. The first that is there is used.
const EXTENSIONS: [(&str, Language); 4] = [
    ("rs", Language::Rust),
    ("cpp", Language::Cpp),
    ("cc", Language::Cpp),
    ("py", Language::Python),
];

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    Naive,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Language {
    Rust,
    Cpp,
    Python,
}

/// A helper that has been found, and is not yet built.
#[derive(Clone, Debug)]
pub struct HelperSource {
    pub program: Program,
    /// These come before the ones that cpkit gives it.
    pub arguments: Vec<String>,
    /// These come after the ones that cpkit gives it, as a Kattis validator's flags do.
    pub last_arguments: Vec<String>,
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Program {
    Source(PathBuf, Language),
    /// A program beside the cases or on the PATH.
    Command(String),
}

impl Role {
    /// Its key in `problem.toml`, which is also the name of its file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
            Self::Naive => "naive",
        }
    }

    /// The names of the files in `folder` that can be this helper, with the one to use first.
    pub fn files_in(self, folder: &CaseFolder) -> Vec<String> {
        let names = EXTENSIONS.iter().map(|(extension, _)| format!("{}.{extension}", self.key()));
        let as_in_polygon = (self == Self::Checker).then(|| "check.cpp".to_owned());
        names.chain(as_in_polygon).filter(|name| folder.has(name)).collect()
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if *self == Self::Naive { "naive version" } else { self.key() })
    }
}

impl Language {
    fn of(file: &str) -> Option<Self> {
        let extension = Path::new(file).extension()?;
        EXTENSIONS.iter().find(|it| it.0 == extension).map(|it| it.1)
    }
}

impl HelperSource {
    pub fn is_rust(&self) -> bool {
        matches!(self.program, Program::Source(_, Language::Rust))
    }

    /// The helper whose source is `file` in `folder`, if that is in one of the languages.
    pub fn of_file(folder: &CaseFolder, file: &str) -> Option<Self> {
        let program = Program::Source(folder.path.join(file), Language::of(file)?);
        Some(Self { last_arguments: Vec::new(), program, arguments: Vec::new() })
    }

    /// The error is what is wrong with `line`.
    pub fn of_command(folder: &CaseFolder, line: &CommandLine) -> Result<Self, String> {
        let is_file = |name: &str| folder.inputs.is_file(&folder.path.join(name));
        let words = match line {
            // The name of a file is one word, even if it has spaces.
            CommandLine::Unsplit(it) if is_file(it) => vec![it.clone()],
            CommandLine::Unsplit(it) => {
                shlex::split(it).ok_or("this command has an unclosed quote")?
            }
            CommandLine::Words(words) => words.clone(),
        };
        let (first, arguments) = words.split_first().ok_or("this command is empty")?;
        let path = folder.path.join(first);
        let program = match Language::of(first) {
            Some(language) if is_file(first) => Program::Source(path, language),
            None | Some(Language::Python) => Program::Command(first.clone()),
            Some(_) => return Err(format!("there is no file {}", shown(&path).display())),
        };
        Ok(Self { last_arguments: Vec::new(), program, arguments: arguments.into() })
    }

    /// The output validator of a Kattis package that was unpacked into `folder`.
    pub fn of_validator(folder: &CaseFolder) -> Result<Option<Self>> {
        let list = |inner: &str| {
            let names = folder.inputs.list(&folder.path.join(inner)).unwrap_or_default();
            names.iter().map(|name| format!("{inner}/{name}")).collect::<Vec<_>>()
        };
        let mut files = ["output_validator", "output_validators"].map(list).concat();
        files.extend(files.iter().flat_map(|inner| list(inner)).collect::<Vec<_>>());
        let mut sources = files.iter().filter_map(|file| Self::of_file(folder, file));
        match (sources.next(), sources.next()) {
            (only, None) if only.is_some() || files.is_empty() => Ok(only),
            _ => {
                let message = format!("cannot tell how to run the output validator in {folder}");
                Err(Error::input(message).help("give its command as `checker` in problem.toml"))
            }
        }
    }
}
