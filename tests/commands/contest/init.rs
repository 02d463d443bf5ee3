//! `cpkit init`.

use walkdir::WalkDir;

use crate::harness::{Sandbox, repository};

#[test]
fn the_workspace_has_the_whole_library() {
    let sandbox = Sandbox::empty();
    sandbox.cpkit("init 'my contests/2027' --judge atcoder").succeeds();
    let library = repository().join("lib/src");
    let paths = WalkDir::new(&library).into_iter().map(|entry| entry.unwrap().into_path());
    for source in paths.filter(|path| path.extension().is_some_and(|end| end == "rs")) {
        let name = source.strip_prefix(&library).unwrap().display();
        let copy = sandbox.read(&format!("my contests/2027/lib/src/{name}"));
        assert_eq!(copy, std::fs::read_to_string(&source).unwrap());
    }
    assert!(sandbox.read("my contests/2027/cpkit.toml").contains("\njudge = \"atcoder\"\n"));
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    for (theirs, named) in [("Cargo.toml", "Cargo.toml"), ("lib/notes.txt", "lib")] {
        let sandbox = Sandbox::empty();
        sandbox.write(theirs, "mine");
        sandbox.cpkit("init .").fails_with([format!("has {named} already")]);
        sandbox.cpkit(&format!("init {theirs}")).fails_with(["is not a folder"]);
        sandbox.cpkit("init other --judge bjo").fails_with(["no judge is called `bjo`"]);
        assert_eq!(sandbox.files(), [(theirs.to_owned(), "mine".into())].into());
    }
    let repository = Sandbox::empty();
    repository.write("README.md", "mine");
    assert!(repository.cpkit("init .").succeeds().stderr.contains("kept your README.md"));
    assert_eq!(repository.read("README.md"), "mine");
}
