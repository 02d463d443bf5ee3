//! What is cut for a name. The command's other flags are tested with the contest loop.

use crate::harness::{Program, Sandbox};

fn cut(sandbox: &Sandbox, names: &str) -> String {
    sandbox.cpkit(&format!("snippet {names}")).succeeds().stdout
}

/// What `main` prints below `snippet`, which must not add a warning. Its input is `20 22`.
fn run(snippet: &str, main: &str) -> String {
    let program = Program::build(&format!("{snippet}\nfn main() {{ {main} }}"), "2021");
    assert_eq!(program.warnings, "");
    program.output("20 22\n")
}

#[test]
fn a_snippet_is_ready_to_use() {
    let sandbox = Sandbox::fixture("commands/snippet_names");
    let snippet = cut(&sandbox, "Point show_gcd!");
    let main = "let slope: Slope = Point(4, 6).slope(); show_gcd!(slope.rise(), 9);";
    assert_eq!(run(&snippet, main), "3\n");
    assert!(
        ["never_used", "norm", "Twice"].iter().all(|dead| !snippet.contains(dead)),
        "{snippet}"
    );
}

#[test]
fn two_snippets_share_a_file() {
    let sandbox = Sandbox::fixture("commands/snippet_names");
    let both = cut(&sandbox, "gcd") + &cut(&sandbox, "Twice --minify");
    assert_eq!(run(&both, "println!(\"{}\", gcd(4, 6).twice());"), "4\n");
}

#[test]
fn a_module_brings_its_names() {
    let sandbox = Sandbox::fixture("commands/snippet_names");
    assert_eq!(
        run(&cut(&sandbox, "numbers"), "println!(\"{} {}\", norm(-2), gcd(4, 6).twice());"),
        "2 4\n"
    );
}

#[test]
fn the_list_has_each_public_name_once() {
    let list = cut(&Sandbox::fixture("commands/snippet_names"), "--list");
    let rows: Vec<_> =
        list.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "geometry Points and lines.",
        "Point A lattice point.",
        "Slope type mylib::geometry::Slope",
        "geometry::norm fn norm(point: Point) -> u32 function mylib::geometry::norm",
        "numbers Whole numbers.",
        "Twice trait mylib::numbers::Twice",
        "gcd fn gcd(a: u32, b: u32) -> u32 The greatest common divisor.",
        "numbers::norm fn norm(a: i32) -> i32 function mylib::numbers::norm",
        "show_gcd Prints a divisor.",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn an_unclear_name_gets_the_candidates() {
    let sandbox = Sandbox::fixture("commands/snippet_names");
    sandbox.cpkit("snippet norm").fails_with(["ambiguous", "geometry::norm", "numbers::norm"]);
    sandbox.cpkit("snippet Piont").fails_with(["did you mean Point"]);
    sandbox.cpkit("snippet private").fails_with(["no snippet is called"]);
}

#[test]
fn a_project_without_a_library_gets_the_kits() {
    let sandbox = Sandbox::package();
    let main = "let (a, b): (u8, u8) = Input::stdin().read(); println!(\"{}\", a + b);";
    assert_eq!(run(&cut(&sandbox, "Input"), main), "42\n");
}

#[test]
fn what_a_name_relies_on_is_in_scope() {
    let sandbox = Sandbox::fixture("commands/snippet_scope");
    for (name, value, expected) in [
        ("mint", "mint!(4).0", "4"),
        ("macros", "mint!(5).0", "5"),
        ("comb", "Mint::one().0", "1"),
        ("prelude", "4.half()", "2"),
        ("text::parse", "{ let parsed: Result<u32, ()> = parse(); parsed.unwrap() }", "3"),
    ] {
        let main = format!("let value: u32 = {value}; print!(\"{{value}}\");");
        assert_eq!(run(&cut(&sandbox, name), &main), expected, "{name}");
    }
    sandbox.cpkit("snippet text::parse other::parse").fails_with(["both called `parse`"]);
}
