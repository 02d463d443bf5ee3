//! `cpkit new`.

use crate::harness::{CPKIT, Run, Sandbox, manifest};

#[test]
fn a_plain_project_gets_a_solution_that_builds_on_std() {
    let sandbox = Sandbox::package();
    let source = sandbox.cpkit("new 1000").succeeds().path();
    assert_eq!(source, "src/bin/1000.rs");
    assert!(sandbox.path("tests/cases/1000").is_dir());
    sandbox.rustc(&source).succeeds();
}

#[test]
fn the_users_template_is_copied() {
    let sandbox = Sandbox::workspace();
    sandbox.write("template.rs", "\u{feff}fn main() {} // mine\r\n");
    let run = Run::of(sandbox.command(CPKIT, "new a b").current_dir(sandbox.path("lib/src")));
    assert_eq!(run.succeeds().stdout.lines().count(), 2);
    assert_eq!(sandbox.read("solutions/src/bin/b.rs"), "fn main() {} // mine\n");

    sandbox.write("cpkit.toml", "template = 'gone.rs'");
    sandbox.cpkit("new c").fails_with(["there is no file gone.rs"]);
}

#[test]
fn a_taken_or_unsafe_name_changes_nothing() {
    let sandbox = Sandbox::package();
    sandbox.write("src/bin/two_sum.rs", "fn main() {}");
    sandbox.write("src/bin/big/main.rs", "fn main() {}");
    let before = sandbox.files();
    for taken in ["two_sum", "Two-Sum", "big", "mine", "fresh big"] {
        sandbox.cpkit(&format!("new {taken}")).fails_with(["exists already"]);
    }
    for unsafe_name in ["../up", "a.rs", "'a b'", "''", "합", "build", "COM1"] {
        sandbox.cpkit(&format!("new {unsafe_name}")).fails_with(["cannot name a solution"]);
    }
    assert_eq!(sandbox.files(), before);
}

#[test]
fn the_package_comes_from_the_flag_the_settings_or_the_place() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['day1', 'day2', 'tool']\nresolver = '2'");
    for (name, rest) in [("day1", ""), ("day2", ""), ("tool", "metadata.cpkit.solutions = false")] {
        sandbox.write(format!("{name}/Cargo.toml"), manifest(name, rest));
        sandbox.write(format!("{name}/src/main.rs"), "fn main() {}");
    }
    sandbox.cpkit("new a").fails_with(["any of day1, day2\n"]);
    sandbox.cpkit("new a -p tool").fails_with(["no package called `tool` takes solutions"]);
    let made = |arguments| sandbox.cpkit(arguments).succeeds().path();
    assert_eq!(made("new a --manifest-path day2/Cargo.toml"), "day2/src/bin/a.rs");
    sandbox.write("cpkit.toml", "package = 'day1'");
    assert_eq!(made("new b"), "day1/src/bin/b.rs");
    assert_eq!(made("new c --package day2"), "day2/src/bin/c.rs");
}

#[test]
fn a_package_that_lists_its_binaries_is_told_what_to_add() {
    let sandbox = Sandbox::package();
    let listed =
        manifest("mine", "autobins = false\n[[bin]]\nname = 'mine'\npath = 'src/main.rs'\n");
    sandbox.write("Cargo.toml", &listed);
    let advice = sandbox.cpkit("new a").succeeds().stderr;
    sandbox.write("Cargo.toml", listed + &advice[advice.find("[[bin]]").unwrap()..]);
    assert!(sandbox.cargo("metadata --no-deps").succeeds().stdout.contains(r#""name":"a""#));
}

#[test]
fn a_template_holds_the_name_and_the_date() {
    let sandbox = Sandbox::workspace();
    sandbox.write("template.rs", "// {{title}}|{{url}}|{{date}}");
    let today = || format!("// a||{}", chrono::Local::now().date_naive());
    let (before, source) = (today(), sandbox.cpkit("new a").succeeds().path());
    assert!([before, today()].contains(&sandbox.read(&source)));
}

#[test]
fn helpers_are_started_for_a_new_solution_or_one_that_is_there() {
    let sandbox = Sandbox::package();
    let made = |arguments| sandbox.cpkit(arguments).succeeds().path();
    assert_eq!(made("new a --naive"), "src/bin/a.rs\ntests/cases/a/naive.rs");
    assert_eq!(made("new a --checker"), "tests/cases/a/checker.rs");
    sandbox.write("cpkit.toml", "templates.generator = 'mine.py'").write("mine.py", "# mine");
    sandbox.saved_at("src/main.rs", 0);
    assert_eq!(sandbox.read(&made("new --generator")), "# mine");
    let before = sandbox.files();
    sandbox.cpkit("new a --interactor --generator").fails_with(["has its generator already"]);
    assert_eq!(sandbox.files(), before);
    sandbox.cpkit("new").exits(2);
}

#[test]
#[ignore = "second tier"]
fn the_built_in_helpers_work_together() {
    for sandbox in [Sandbox::package(), Sandbox::workspace()] {
        sandbox.cpkit("new a --generator --naive --checker").succeeds();
        sandbox.cpkit("stress a --runs 5 --debug").exits(0).says("5 different inputs");
        sandbox.cpkit("new a --interactor").succeeds();
        let echo =
            "fn main() { println!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap()); }";
        let source = sandbox.list("").into_iter().find(|it| it.ends_with("bin/a.rs")).unwrap();
        std::fs::remove_file(sandbox.path("tests/cases/a/checker.rs")).unwrap();
        sandbox.write(source, echo).cpkit("test a --runs 2 --debug").exits(0).says("2 AC");
    }
}
