use std::cell::Cell;

use super::*;
use crate::support::error::Error;

/// A cache in a folder of its own, with a count of how often work was done.
struct Counted {
    cache: Cache,
    folder: TempDir,
    runs: Cell<u32>,
}

impl Counted {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { cache: Cache::new(&folder.path().join("cpkit")), folder, runs: Cell::new(0) }
    }

    fn save(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }

    /// The result of `work`, and how many times it ran.
    fn get(&self, key: &str, work: impl Fn(&Inputs) -> String) -> (String, u32) {
        let counted = |inputs: &Inputs| {
            self.runs.set(self.runs.get() + 1);
            Ok(work(inputs))
        };
        (self.cache.get_or_make(&key, &Inputs::default(), counted).unwrap(), self.runs.take())
    }

    fn entry(&self, key: &str) -> PathBuf {
        self.cache.path_of(&key).unwrap()
    }
}

fn text_of(inputs: &Inputs, path: &Path) -> String {
    String::from_utf8(inputs.read(path).unwrap_or_default()).unwrap()
}

#[test]
fn a_result_stands_until_its_key_or_an_answer_changes() {
    let it = Counted::new();
    let file = it.folder.path().join("file");
    let work = |inputs: &Inputs| text_of(inputs, &file);
    assert_eq!(it.get("key", work), (String::new(), 1));
    assert_eq!(it.get("key", work), (String::new(), 0));
    it.save("file", "one");
    assert_eq!(it.get("key", work), ("one".into(), 1));
    it.save("file", "one");
    assert_eq!(it.get("key", work), ("one".into(), 0));
    assert_eq!(it.get("other", work), ("one".into(), 1));
    it.save("file", "two");
    assert_eq!(it.get("key", work), ("two".into(), 1));
}

#[test]
fn a_new_file_changes_a_listing_unless_it_is_hidden() {
    let it = Counted::new();
    let cases = it.folder.path().join("cases");
    fs::create_dir(&cases).unwrap();
    let work = |inputs: &Inputs| inputs.list(&cases).unwrap().concat();
    it.get("key", work);
    it.save("cases/.a.swp", "");
    assert_eq!(it.get("key", work), (String::new(), 0));
    it.save("cases/a", "");
    assert_eq!(it.get("key", work), ("a".into(), 1));
}

#[test]
fn an_entry_depends_on_what_the_entries_inside_it_read() {
    let it = Counted::new();
    let file = it.save("file", "one");
    let inner = |inputs: &Inputs| {
        it.cache.get_or_make(&"inner", inputs, |inputs| Ok(text_of(inputs, &file))).unwrap()
    };
    // The second of these finds the inner entry ready.
    assert_eq!([it.get("first", inner).1, it.get("second", inner).1], [1, 1]);
    it.save("file", "two");
    assert_eq!(it.get("first", inner), ("two".into(), 1));
    assert_eq!(it.get("second", inner), ("two".into(), 1));
}

#[test]
fn work_that_overlapped_a_save_is_done_again() {
    let it = Counted::new();
    let file = it.save("file", "old");
    let reads_twice = |inputs: &Inputs| {
        let first = text_of(inputs, &file);
        it.save("file", "new");
        first + &text_of(inputs, &file)
    };
    assert_eq!(it.get("key", reads_twice), ("newnew".into(), 2));
}

#[test]
fn what_another_program_read_during_a_save_is_never_reused() {
    let it = Counted::new();
    let work = |inputs: &Inputs| {
        let started = SystemTime::now();
        inputs.note_file(&it.save("file", "text"), started);
        String::new()
    };
    assert_eq!([it.get("key", work).1, it.get("key", work).1], [2, 2]);
}

#[test]
fn a_result_with_unknown_inputs_is_not_stored() {
    let it = Counted::new();
    let work = |inputs: &Inputs| {
        inputs.note_unknown();
        String::new()
    };
    assert_eq!([it.get("key", work).1, it.get("key", work).1], [1, 1]);
}

#[test]
fn failed_work_still_reports_what_it_read() {
    let (it, inputs) = (Counted::new(), Inputs::default());
    let file = it.save("file", "broken");
    let work = |inputs: &Inputs| Err::<(), _>(Error::compile(text_of(inputs, &file)));
    assert!(it.cache.get_or_make(&"key", &inputs, work).is_err());
    it.save("file", "mended");
    assert!(!inputs.record().holds());
}

#[test]
fn a_damaged_entry_is_made_again() {
    let it = Counted::new();
    let work = |_: &Inputs| "right".to_owned();
    it.get("key", work);
    let whole = fs::read_to_string(it.entry("key")).unwrap();
    for damaged in ["", &whole[..whole.len() - 1], &whole.replace("right", "wrong")] {
        fs::write(it.entry("key"), damaged).unwrap();
        assert_eq!(it.get("key", work), ("right".into(), 1));
    }
}

#[test]
fn a_damaged_file_is_made_again() {
    let it = Counted::new();
    let get = || {
        let make = |_: &Inputs, folder: &Path| {
            it.runs.set(it.runs.get() + 1);
            fs::write(folder.join("main"), "program").or_fail("cannot write")
        };
        let file = it.cache.get_or_make_file(&"key", "main", &Inputs::default(), make).unwrap();
        (file.path().to_owned(), it.runs.take())
    };
    let (path, _) = get();
    assert_eq!(get(), (path.clone(), 0));
    fs::write(&path, "").unwrap();
    assert_eq!(get(), (path.clone(), 1));
    assert_eq!(fs::read_to_string(path).unwrap(), "program");
}

#[test]
fn the_entries_that_were_used_longest_ago_go_first() {
    let it = Counted::new();
    for (key, age) in [("a", 30), ("b", 20), ("c", 10)] {
        it.get(key, |_| String::new());
        let used = SystemTime::now() - Duration::from_secs(age);
        open(&it.entry(key)).unwrap().set_modified(used).unwrap();
    }
    it.get("a", |_| String::new());
    prune(it.cache.entries.as_ref().unwrap(), 2 * LEAST_BYTES);
    assert_eq!(["a", "b", "c"].map(|key| it.entry(key).exists()), [true, false, true]);
}
