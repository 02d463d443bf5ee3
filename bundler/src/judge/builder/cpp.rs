//! Compiles a helper that is written in C++, as most downloaded checkers are.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use super::{Binary, Builder, Executable, program_name};
use crate::support::error::{Error, Result};
use crate::support::inputs::Inputs;
use crate::support::paths::shown;
use crate::support::text;

/// C++20, by the name that older compilers know too.
const FLAGS: [&str; 3] = ["-O2", "-std=gnu++2a", "-w"];

impl Builder<'_> {
    /// Headers are looked for in `cases`, in the `files` of a Polygon package there, and in the
    /// folder above, so that one `testlib.h` can serve every problem.
    pub fn cpp_helper(&self, source: &Path, cases: &Path) -> Result<Binary> {
        let (cache, inputs) = (&self.project.cache, &self.project.inputs);
        let compiler = compiler(inputs, source)?;
        let folders = [cases, &cases.join("files"), cases.parent().unwrap_or(cases)];
        let key = ("c++", &compiler, source, folders);
        let executable =
            cache.get_or_make_file(&key, &program_name(), inputs, |inputs, draft| {
                let mut command = Command::new(&compiler);
                command.arg(source).args(FLAGS).args([
                    "-MMD",
                    "-MF",
                    "files.d",
                    "-o",
                    &program_name(),
                ]);
                command.args(folders.iter().flat_map(|folder| [Path::new("-I"), folder]));
                let started = SystemTime::now();
                let name = source.file_name().unwrap_or_default().to_string_lossy();
                let output = self.run_compiler(&name, command.current_dir(draft))?;

                let listing = text::read(&Inputs::default(), &draft.join("files.d"));
                for file in files_in(&listing.unwrap_or_default()).chain([source.to_owned()]) {
                    inputs.note_file(&file, started);
                }
                if output.status.success() {
                    return Ok(());
                }
                // A missing header is in no list, and may yet be put into one of the folders.
                for folder in folders {
                    _ = inputs.list(folder);
                }
                let stderr = String::from_utf8_lossy(&output.stderr);
                let start: String = stderr.split_inclusive('\n').take(30).collect();
                let error =
                    Error::compile(format!("the C++ compiler rejects {name}")).lines(&start);
                let lacks_testlib = stderr.contains("fatal error") && stderr.contains("testlib.h");
                let help = format!("save testlib.h in {}", shown(folders[2]).display());
                Err(if lacks_testlib { error.help(help) } else { error })
            })?;
        Ok(Binary {
            executable: Executable::Cached(executable),
            places: None,
            warnings: Vec::new(),
        })
    }
}

fn compiler(inputs: &Inputs, source: &Path) -> Result<PathBuf> {
    let name = inputs.variable("CXX").unwrap_or_else(|| "c++".to_owned());
    which::which(&name).map_err(|_| {
        let source = shown(source).display();
        Error::input(format!("{source} needs a C++ compiler, and `{name}` is not on the PATH"))
            .help("install g++ or clang++, or set CXX to a compiler's path")
    })
}

/// The files in the rule for `make` that the compiler has written: `main: a.cpp my\ lib.h`.
fn files_in(rule: &str) -> impl Iterator<Item = PathBuf> {
    let files = rule.split_once(": ").unwrap_or_default().1;
    let files = files.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#");
    let path = |word: &str| PathBuf::from(word.replace('\0', " ").replace("$$", "$"));
    files.split_whitespace().map(path).collect::<Vec<_>>().into_iter()
}
