//! `cpkit add`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{pick, terminal};
use crate::contest::NewCase;
use crate::judge::{CaseData, MB, show_size, with_last_newline};
use crate::project::Project;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::shown;
use crate::support::text;

const MOST_BYTES: u64 = 256 * MB;
/// A terminal drops the rest of a line that has reached this many bytes.
const LONGEST_TYPED_LINE: usize = if cfg!(target_os = "macos") { 1023 } else { 4094 };

/// Make a case from files, or from what you type
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cpkit add
  cpkit add 12100 --name big --input big.txt --answer big-answer.txt
  python3 worst.py | cpkit add 12100")]
pub struct Arguments {
    /// A binary's name, the last part of it, or its source [default: the one saved last]
    solution: Option<String>,

    /// What to call the case [default: custom-1, or the next number that is free]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,

    /// The file with the input [default: standard input]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    input: Option<PathBuf>,

    /// The file with the answer, or `-` for standard input [default: asked for on a terminal]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    answer: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, manifest: Option<&Path>) -> Result<ExitCode> {
    let project = Project::open_for(arguments.solution.as_deref(), manifest, &Inputs::default())?;
    let solution = pick::named_or_latest(&project, arguments.solution.as_deref())?;
    // All that can be refused is refused before anything is typed.
    let case = NewCase::new(&project, &solution, arguments.name.as_deref())?;
    let [input, answer] = [&arguments.input, &arguments.answer].map(|path| {
        path.as_ref().filter(|it| *it != Path::new("-")).map(|it| from_file(it)).transpose()
    });
    let (input, answer) = (input?, answer?);
    let reads_answer = answer.is_none() && (arguments.answer.is_some() || terminal::is_typed());
    if input.is_none() && reads_answer && !terminal::is_typed() {
        let error = Error::input("standard input cannot hold both the input and the answer");
        return Err(error.help("give one of them as a file"));
    }

    let input = match input {
        Some(input) => input,
        None => from_stdin("the input")?
            .ok_or(Error::input("the input is empty, so no case was made"))?,
    };
    let answer = if reads_answer { from_stdin("the answer, if you know it")? } else { answer };
    let (data, folder) = (CaseData { input, answer }, &case.folder);
    let twin = folder.read_all()?.find(|(_, old)| old.input == data.input);
    let path = case.save(&data)?;
    twin.inspect(|(twin, _)| terminal::note(&format!("the case {} has the same input", twin.name)));
    if data.answer.is_none() {
        let answer = path.with_extension("out");
        terminal::note(&format!("it has no answer; that goes in {}", shown(&answer).display()));
    }
    terminal::product(&format!("{}\n", shown(&path).display()))?;
    Ok(ExitCode::SUCCESS)
}

/// The file may be a pipe, as a shell's `<(…)` is.
fn from_file(path: &Path) -> Result<String> {
    read(path, File::open(path).or_fail(text::cannot_read(path))?)
}

/// `None` if it is blank.
fn from_stdin(what: &str) -> Result<Option<String>> {
    if terminal::is_typed() {
        terminal::message(format!(
            "Type {what}, and then {} on a line of its own:",
            terminal::END_KEY
        ));
    }
    let text = read(Path::new("<stdin>"), io::stdin())?;
    if terminal::is_typed() && text.lines().any(|line| line.len() >= LONGEST_TYPED_LINE) {
        let error = Error::input("a line is longer than the terminal takes, so no case was made");
        return Err(error.help("give it as a file, with --input or --answer"));
    }
    Ok(Some(text).filter(|text| !text.trim().is_empty()))
}

fn read(name: &Path, source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes).or_fail(text::cannot_read(name))?;
    if bytes.len() as u64 > MOST_BYTES {
        let (name, most) = (shown(name).display(), show_size(MOST_BYTES));
        return Err(Error::input(format!("{name} has more than {most}")));
    }
    text::decode(name, &bytes).map(with_last_newline)
}
