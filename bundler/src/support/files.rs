//! Writes files whole or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::error::{OrFail, Result};
use super::paths::shown;

/// Puts `contents` at `path` in one step, through links and with the old file's permissions.
/// On failure the old file is as it was.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    replace(path, contents.as_ref(), || true).map(drop).or_fail(cannot_write(path))
}

/// Like `write_atomically`, but only if the file still holds `old`, or for `None`, is still missing.
/// Says whether it wrote.
pub fn write_unless_changed(
    path: &Path,
    old: Option<&[u8]>,
    new: impl AsRef<[u8]>,
) -> Result<bool> {
    let is_unchanged = || fs::read(path).ok().as_deref() == old;
    replace(path, new.as_ref(), is_unchanged).or_fail(cannot_write(path))
}

/// Makes a file, and its folders, unless something is at `path` already. Says whether it did.
pub fn create(path: &Path, contents: impl AsRef<[u8]>) -> Result<bool> {
    let attempt = || {
        if path.symlink_metadata().is_ok() {
            return Ok(false);
        }
        fs::create_dir_all(folder_of(path))?;
        match draft_beside(path, contents.as_ref())?.persist_noclobber(path) {
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            outcome => outcome.map(|_| true).map_err(|refusal| refusal.error),
        }
    };
    attempt().or_fail(cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path).display())
}

/// `is_wanted` is asked at the last moment, once the slow part is done.
fn replace(path: &Path, contents: &[u8], is_wanted: impl Fn() -> bool) -> io::Result<bool> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
        // A device or a pipe, such as /dev/null, must stay what it is.
        Some(old) if !old.is_file() => return fs::write(path, contents).map(|()| true),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let target = behind_links(path)?;
    let draft = draft_beside(&target, contents)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok(is_wanted() && draft.persist(target).map(|_| true)?)
}

/// Unlike `fs::canonicalize`, this follows a link to a file that does not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn draft_beside(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    // Opened here, because the default for temporary files is that only their owner reads them.
    let open = |draft: &Path| OpenOptions::new().write(true).create_new(true).open(draft);
    let mut draft = tempfile::Builder::new().prefix(".cpkit-").make_in(folder_of(path), open)?;
    draft.as_file_mut().write_all(contents)?;
    Ok(draft)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn create_never_overwrites() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a/b.txt");
        assert!(create(&path, "first").unwrap());
        assert!(!create(&path, "second").unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "first");
        assert_eq!(fs::read_dir(folder.path().join("a")).unwrap().count(), 1);
    }

    #[test]
    fn a_folder_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let error = write_atomically(folder.path(), "text").unwrap_err();
        assert!(error.message.ends_with("it is a folder"), "{error:?}");
    }

    #[test]
    fn a_file_that_has_changed_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rs");
        fs::write(&path, "saved").unwrap();
        assert!(!write_unless_changed(&path, Some(b"read"), "new").unwrap());
        assert!(!write_unless_changed(&path, None, "new").unwrap());
        assert!(write_unless_changed(&path, Some(b"saved"), "new").unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [file, link, circle] = ["file", "link", "circle"].map(|it| folder.path().join(it));
        symlink("file", &link).unwrap();
        write_atomically(&link, "first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o750)).unwrap();
        write_atomically(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o750);

        fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(write_atomically(&link, "third").is_err());
        assert_eq!(fs::read_to_string(&file).unwrap(), "second");

        symlink("circle", &circle).unwrap();
        assert!(write_atomically(&circle, "text").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
