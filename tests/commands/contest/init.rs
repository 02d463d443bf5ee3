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

#[test]
fn the_solutions_get_the_judges_edition_and_are_offered_its_crates() {
    let sandbox = Sandbox::empty();
    sandbox.cpkit("init . --judge atcoder").exits(0).says("crates; switch them on");
    sandbox.edit("solutions/Cargo.toml", "# proconio", "proconio");
    let metadata = sandbox.cargo("metadata --no-deps --format-version=1").succeeds().lines();
    let mut packages = metadata[0]["packages"].as_array().unwrap().iter();
    let solutions = packages.find(|it| it["name"] == "solutions").unwrap();
    assert_eq!(solutions["edition"], "2024");
    let [_, proconio] = &solutions["dependencies"].as_array().unwrap()[..] else { panic!() };
    assert_eq!([&proconio["req"], &proconio["features"][0]], ["=0.5.0", "derive"]);
}

#[test]
fn cargo_test_builds_no_other_solution_and_spells_out_escape_codes() {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/src/bin/broken.rs", "fn main( {");
    if cfg!(unix) {
        sandbox
            .write("tests/cases/example/\x1b[2J.in", "1 1")
            .write("tests/cases/example/\x1b[2J.out", "1");
    }
    let run = sandbox.cargo("test --offline example").succeeds();
    run.says("test example::sample-1 ... ok").omits("Compiling solutions").omits("\x1b");
    assert_eq!(run.stdout.contains(r"example::\u{1b}[2J ... ok"), cfg!(unix));
}
