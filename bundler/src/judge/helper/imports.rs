//! Records the files that a helper's script may read, so that `--watch` follows them.
//!
//! No system says cheaply what a program has opened. So every word of the command that names a file
//! counts, and so does every such word in those of the files that are scripts.
//!
//! ```text
//! python3 check.py log.txt     check.py, log.txt
//! check.py: import geo.area    geo/area.py
//! geo/area.py: open("pi.txt")  pi.txt
//! ```
//!
//! A helper may write the files that are no scripts, as it does `log.txt`. Those are recorded only
//! when its last run is over, or each test would set off the next.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::judge::cases::CaseFolder;
use crate::support::inputs::Inputs;
use crate::support::paths::canonical;

const SCRIPT_EXTENSIONS: [&str; 13] =
    ["awk", "bash", "cjs", "java", "jl", "js", "lua", "mjs", "php", "pl", "py", "rb", "sh"];
/// Of a script, only this much is searched for names.
const MOST_BYTES: u64 = 1 << 20;

/// The files that a helper may read or write. They are recorded when this is dropped.
#[derive(Debug)]
pub struct DataFiles {
    paths: BTreeSet<PathBuf>,
    inputs: Inputs,
}

impl Drop for DataFiles {
    fn drop(&mut self) {
        for path in &self.paths {
            // Unlike `note_file`, this takes the file as it is now, however lately it was written.
            _ = self.inputs.read_at_most(path, 0);
        }
    }
}

/// Records `program`, and the scripts that it and `arguments` lead to. It runs in `folder`.
pub fn follow(folder: &CaseFolder, program: &Path, arguments: &[String]) -> DataFiles {
    let (inputs, mut seen) = (&folder.inputs, BTreeSet::new());
    let mut data = DataFiles { paths: BTreeSet::new(), inputs: inputs.clone() };
    let mut pending: Vec<_> = arguments.iter().map(|word| folder.path.join(word)).collect();
    // This is for the module in `python3 -m check`.
    pending.extend(files_named_in(&arguments.join(" "), &folder.path.join("_.py"), &folder.path));
    pending.push(program.to_owned());
    while let Some(path) = pending.pop() {
        if !seen.insert(canonical(&path)) {
            continue;
        }
        let start = |length| Inputs::default().read_at_most(&path, length).unwrap_or_default();
        let has_extension = |it: &&str| path.extension().is_some_and(|own| own == *it);
        if SCRIPT_EXTENSIONS.iter().any(has_extension) || start(2) == b"#!" {
            inputs.note_file(&path, SystemTime::now());
            let text = String::from_utf8_lossy(&start(MOST_BYTES)).into_owned();
            pending.extend(files_named_in(&text, &path, &folder.path));
        } else {
            data.paths.insert(path);
        }
    }
    data
}

/// The files that the words of `text` can name, which is the script at `script`. They are looked
/// for beside it, in `working_folder`, and in any folder that the text names, as for `sys.path`.
fn files_named_in(text: &str, script: &Path, working_folder: &Path) -> Vec<PathBuf> {
    let is_in_name = |it: char| it.is_alphanumeric() || "_-./".contains(it);
    let words = text.split(|it| !is_in_name(it)).map(|word| word.trim_start_matches('/'));
    let words: BTreeSet<_> = words.filter(|word| !word.is_empty()).collect();
    let mut folders =
        BTreeSet::from([script.parent().unwrap_or(working_folder), working_folder].map(canonical));
    // The second step is for a package in a folder that is named, as in `from geo import area`.
    for _ in 0..2 {
        let inner = folders.iter().flat_map(|folder| words.iter().map(|word| folder.join(word)));
        folders.extend(inner.filter(|it| it.is_dir()).map(|it| canonical(&it)).collect::<Vec<_>>());
    }

    let extension = script.extension().unwrap_or_default().to_string_lossy();
    let names = words.iter().flat_map(|&word| {
        let module = word.trim_start_matches('.').replace('.', "/");
        let modules = [word, &module, &format!("{module}/__init__")];
        modules.map(|it| format!("{it}.{extension}")).into_iter().chain([word.to_owned()])
    });
    let names: BTreeSet<_> = names.filter(|name| !name.starts_with('/')).collect();
    let paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    paths.filter(|path| path.is_file()).collect()
}
