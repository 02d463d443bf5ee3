//! Files that are no target of any cargo project.

use crate::harness::{Program, Sandbox};

const MAZE: &str = "\
fn main() {
    let mut input = Input::stdin();
    let (rows, cols) = input.read();
    let maze = input.char_grid(rows, cols);
    let steps = maze.walk(|&cell| cell != '#').distances(maze.find('S'));
    println!(\"{}\", steps.get(maze.find('E').unwrap()).unwrap());
}
";
const MAZE_INPUT: &str = "2 3\nS#E\n...\n";

/// A folder with no project, whose user has a cache folder of their own.
fn no_project() -> Sandbox {
    let mut sandbox = Sandbox::empty();
    let cache = sandbox.path(".cache");
    sandbox.set("XDG_CACHE_HOME", &cache).set("LOCALAPPDATA", &cache);
    sandbox
}

#[test]
fn a_file_on_the_kits_library_is_tested_run_stressed_and_bundled() {
    let sandbox = no_project();
    let sum = "fn main() { let (a, b): (u32, u32) = cpkit::io::Input::stdin().read(); println!(\"{}\", a + b) }";
    let generator = "fn main() { println!(\"{} 1\", cpkit::random::Rng::from_args().0.below(9)) }";
    sandbox.write("round 1/a.rs", format!("\u{feff}{sum}\r\n"));
    sandbox.write("round 1/a/1.in", "20 22\n").write("round 1/a/1.out", "42\n");
    sandbox.write("round 1/a/generator.rs", generator).write("round 1/a/naive.rs", sum);
    sandbox.write("cpkit.toml", "judge = \"club\"\n[judges.club]\n");
    let before = sandbox.list("round 1");

    sandbox.cpkit("test 'round 1/a.rs' --json").exits(0).gives("1", "AC", "");
    assert_eq!(sandbox.cpkit("run 'round 1/a.rs' --case 1").succeeds().stdout, "42\n");
    sandbox.cpkit("stress 'round 1/a.rs' --runs 2").exits(0).says("no failure in 2 runs");
    sandbox
        .cpkit("bundle 'round 1/a.rs'")
        .exits(0)
        .says("a for club")
        .says(", proved")
        .says("pub mod cpkit");
    sandbox.cpkit("bundle 'round 1/a.rs' -o 'round 1/a.rs'").fails_with(["would be lost"]);
    sandbox.cpkit("bundle b.rs").fails_with(["there is no file b.rs"]);
    assert_eq!(sandbox.list("round 1"), before);
}

#[test]
fn a_file_in_a_project_has_its_libraries() {
    let sandbox = Sandbox::fixture("commands/snippet_files");
    sandbox.write("notes/a.rs", "fn main() { println!(\"{}\", mine::lcm(4, 6)) }");
    // This is where `rustc a.rs` puts its program.
    sandbox
        .write("notes/a", "")
        .write("notes/tests/cases/a/1.in", "")
        .write("notes/tests/cases/a/1.out", "12");
    sandbox.cpkit("test notes/a.rs --json").exits(0).gives("1", "AC", "");
    sandbox
        .edit("notes/a.rs", "lcm", "lcn")
        .cpkit("bundle notes/a.rs")
        .fails_with(["notes/a.rs:1", "lcn"]);
}

#[test]
fn a_file_that_imports_nothing_gets_what_it_uses() {
    let sandbox = no_project();
    sandbox.write("a.rs", MAZE).cpkit("snippet --into a.rs").exits(0).says("a.rs now has Input");
    let program = Program::build(&sandbox.read("a.rs"), "2021");
    assert_eq!((program.output(MAZE_INPUT), program.warnings), ("4\n".into(), String::new()));
    sandbox.cpkit("snippet --into b.rs").fails_with(["there is no file b.rs"]);
}

#[test]
fn a_pasted_block_is_shaken_like_a_library() {
    let sandbox = no_project();
    sandbox
        .write("a.rs", format!("// Mine.\n{MAZE}"))
        .cpkit("snippet Grid Rng --into a.rs")
        .succeeds();
    assert!(sandbox.read("a.rs").contains("fn turned_right"));
    let run = sandbox.cpkit("bundle a.rs --minify").succeeds();
    assert!(run.stdout.starts_with(&format!("// Mine.\n{MAZE}")), "{}", run.stdout);
    run.says(", proved").says("pub mod cpkit{").omits("warning:");
    for dead in ["turned_right", "Rng", "cpkit:begin", "cpkit:end", "///"] {
        run.omits(dead);
    }
}
