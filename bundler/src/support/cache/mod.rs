//! The one cache: results kept between runs, each with the record of what was read to make it.
//!
//! An entry is found by its key, which holds all that is known before the work starts, and by the
//! build of cpkit. It is used only if it is undamaged and its record still holds. An entry that
//! cannot be read or written costs time, and is no error.
//!
//! An entry is one file: a digest of the rest of it, and then the record and the result as JSON.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::digest::Digest;
use super::error::{OrFail, Result};
use super::inputs::{Inputs, Question, Record};
use super::interrupt;
use super::temp::TempRoot;

/// The entries that were used longest ago are removed, until the rest come to this.
const MOST_BYTES: u64 = 512 << 20;
/// What any entry counts for, so that their number is bounded too.
const LEAST_BYTES: u64 = 256 << 10;

/// The size and the time of the running program, which differ from one build to the next.
static BUILD: LazyLock<(u64, SystemTime)> = LazyLock::new(|| {
    let tool = std::env::current_exe().and_then(fs::metadata);
    tool.and_then(|it| Ok((it.len(), it.modified()?))).unwrap_or_else(|_| (0, SystemTime::now()))
});

/// The default one stores nothing, for work that is outside any project.
#[derive(Debug, Default)]
pub struct Cache {
    entries: Option<PathBuf>,
    temp: TempRoot,
}

/// A file that the cache holds, such as a compiled program.
#[derive(Debug)]
pub struct CachedFile {
    path: PathBuf,
    entry: PathBuf,
}

impl CachedFile {
    /// Its path. Each call counts as a use, so that the cache removes other entries first.
    pub fn path(&self) -> &Path {
        let _ = open(&self.entry);
        &self.path
    }
}

impl Cache {
    pub fn new(folder: &Path) -> Self {
        Self { entries: Some(folder.join("cache")), temp: TempRoot::new(folder.join("temp")) }
    }

    /// An empty folder to work in, which goes when the value does.
    pub fn temp_folder(&self) -> Result<TempDir> {
        self.temp.folder()
    }

    /// The result of `make`, from an earlier run if that is still right. `make` must read through
    /// the inputs that it is given; either way, its reads are added to `inputs`. A `key` starts
    /// with a word for the kind of work.
    pub fn get_or_make<T: DeserializeOwned + Serialize>(
        &self,
        key: &impl Serialize,
        inputs: &Inputs,
        make: impl FnMut(&Inputs) -> Result<T>,
    ) -> Result<T> {
        self.get_valid_or_make(self.path_of(key).as_deref(), inputs, |_| true, make)
    }

    /// Like `get_or_make`, for a result that is a file. `make` is given an empty folder, and leaves
    /// the file there under `name`. That whole folder is stored.
    pub fn get_or_make_file(
        &self,
        key: &impl Serialize,
        name: &str,
        inputs: &Inputs,
        mut make: impl FnMut(&Inputs, &Path) -> Result<()>,
    ) -> Result<CachedFile> {
        let entry = self.path_of(key).expect("files are made only inside a project");
        let folder = entry.with_extension("files");
        let path = folder.join(name);
        let contents = || Question::Contents(path.clone()).ask();
        let make_and_store = |inputs: &Inputs| {
            let draft = self.temp_folder()?;
            make(inputs, draft.path())?;
            let _ = fs::remove_dir_all(&folder);
            fs::rename(&draft, &folder).or_fail("cannot write to the cache")?;
            Ok(contents())
        };
        self.get_valid_or_make(Some(&entry), inputs, |then| contents() == *then, make_and_store)?;
        Ok(CachedFile { path, entry })
    }

    fn get_valid_or_make<T: DeserializeOwned + Serialize>(
        &self,
        path: Option<&Path>,
        inputs: &Inputs,
        is_valid: impl Fn(&T) -> bool,
        mut make: impl FnMut(&Inputs) -> Result<T>,
    ) -> Result<T> {
        let mut file = path.and_then(|path| open(path).ok());
        // Runs that want the same entry take turns, so that only the first does the work.
        while file
            .as_ref()
            .is_some_and(|it| matches!(it.try_lock(), Err(fs::TryLockError::WouldBlock)))
        {
            interrupt::check()?;
            std::thread::sleep(Duration::from_millis(5));
        }
        if let Some((record, result)) = file.as_mut().and_then(read::<T>)
            && record.holds()
            && is_valid(&result)
        {
            inputs.record().merge(record);
            return Ok(result);
        }

        let mut attempt = || {
            let own = inputs.fresh();
            (make(&own), own.record().clone())
        };
        // Work that overlapped a save may have mixed two versions of a file, so it is done again.
        let (result, record) =
            Some(attempt()).filter(|(_, it)| !it.overlaps_a_save()).unwrap_or_else(attempt);
        if let (Some(file), Ok(result), false) = (&mut file, &result, record.is_partial) {
            let _ = write(file, &(&record, result));
        }
        self.entries.iter().for_each(|entries| prune(entries, MOST_BYTES));
        inputs.record().merge(record);
        result
    }

    fn path_of(&self, key: &impl Serialize) -> Option<PathBuf> {
        Some(self.entries.as_ref()?.join(Digest::of(&(*BUILD, key)).to_string()))
    }
}

/// Opens an entry, empty if it is new, and marks it as used now.
fn open(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    file.set_modified(SystemTime::now())?;
    Ok(file)
}

fn read<T: DeserializeOwned>(file: &mut File) -> Option<(Record, T)> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).ok()?;
    let (digest, json) = bytes.split_at_checked(Digest::LENGTH)?;
    let is_intact = Digest::of_bytes(json).to_string().as_bytes() == digest;
    serde_json::from_slice(json).ok().filter(|_| is_intact)
}

fn write(file: &mut File, contents: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string(contents)?;
    file.set_len(0)?;
    file.rewind()?;
    file.write_all(format!("{}{json}", Digest::of_bytes(json.as_bytes())).as_bytes())
}

/// Removes the entries that were used longest ago, until the rest come to at most `most_bytes`.
fn prune(entries: &Path, most_bytes: u64) {
    let mut all = BTreeMap::new();
    for found in WalkDir::new(entries).min_depth(1).into_iter().flatten() {
        let (Ok(metadata), Some(top)) =
            (found.metadata(), found.path().ancestors().nth(found.depth() - 1))
        else {
            continue;
        };
        let (used, bytes) = all.entry(top.with_extension("")).or_insert((None, 0));
        *used = metadata.modified().ok().max(*used);
        *bytes += metadata.len();
    }
    let mut newest_first = Vec::from_iter(all);
    newest_first.sort_by_key(|&(_, (used, _))| std::cmp::Reverse(used));
    let mut total = 0;
    for (entry, (_, bytes)) in newest_first {
        // The newest stays even if it is over the bound alone, as it is about to be used.
        let is_newest = total == 0;
        total += bytes.max(LEAST_BYTES);
        if total > most_bytes && !is_newest {
            // Another run may be doing the same.
            let _ = (fs::remove_dir_all(entry.with_extension("files")), fs::remove_file(entry));
        }
    }
}

#[cfg(test)]
mod tests;
