//! Sources that would crash or hang a naive tool get a clear error.

use crate::harness::{Run, Sandbox};

fn with_main(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::package();
    sandbox.write("src/main.rs", text);
    sandbox
}

fn bundle(sandbox: &Sandbox) -> Run {
    sandbox.cpkit("bundle --no-check")
}

/// Statements that make a parser recurse `depth` times, each in its own way.
fn nested(depth: usize) -> [String; 8] {
    let many = |text: &str| text.repeat(depth);
    [
        format!("{}1{}", many("("), many(")")),
        format!("{}{}", many("mod a {"), many("}")),
        format!("let _: {}u8{};", many("Map<u8, "), many(">")),
        format!("{}true", many("!!!!!!!!!!!!!!!!!!!")),
        format!("1{}", many(" + 1 + 1 + 1 + 1 + 1 + 1")),
        format!("{}1", many("|a, b| |a, b| ")),
        format!("{}{{}}", many("if a {} else if b {} else ")),
        format!("let _: {}u8;", many("&&&&&&&&&&&&&&&&&&&")),
    ]
}

#[test]
fn cycles_are_named() {
    let modules = with_main("mod a;\nfn main() {}");
    modules.write("src/a.rs", "\n#[path = \"main.rs\"]\nmod again;");
    bundle(&modules).fails_with(["src/a.rs:3", "cycle", "src/main.rs -> src/a.rs -> src/main.rs"]);
    let includes = with_main("include!(\"a.rs\");");
    includes.write("src/a.rs", "include!(\"../src/a.rs\");");
    bundle(&includes).fails_with(["src/a.rs:1", "cycle"]);
}

#[test]
fn deep_nesting_is_refused() {
    for statement in nested(12_000) {
        bundle(&with_main(format!("\nfn main() {{ {statement} }}")))
            .fails_with(["src/main.rs:2", "limit"]);
    }
}

#[test]
fn nesting_within_the_limits_is_bundled() {
    for statement in nested(990) {
        let text = format!("fn main() {{ {statement} }}\n");
        assert!(bundle(&with_main(&text)).succeeds().stdout == text);
    }
}

#[test]
fn long_flat_code_is_not_nesting() {
    let many = |text: &str| text.repeat(8_000);
    let (table, arms, items) =
        (many("1 << 2, -3, "), many("A | B => 1, C => {} "), many("#[inline] fn f() {} "));
    let text =
        format!("const T: [i8; 0] = [{table}];\nfn main() {{ match a {{ {arms} }} {items} }}\n");
    assert!(bundle(&with_main(&text)).succeeds().stdout == text);
}

#[test]
fn a_huge_file_is_refused() {
    let sandbox = with_main("mod huge;\nfn main() {}");
    std::fs::File::create(sandbox.path("src/huge.rs")).unwrap().set_len(1 << 30).unwrap();
    bundle(&sandbox).fails_with(["src/main.rs:1", "src/huge.rs", "16 MiB"]);
}

#[test]
fn text_that_is_not_utf8_is_refused() {
    bundle(&with_main(b"fn main() {}\n// caf\xe9\n")).fails_with(["src/main.rs:2", "not UTF-8"]);
    bundle(&with_main(b"\xff\xfef\0n\0")).fails_with(["src/main.rs:1", "not UTF-8"]);
}

#[test]
fn files_that_multiply_are_refused() {
    let sandbox = with_main("#[path = \"0.rs\"] mod a;\nfn main() {}");
    let padding = " ".repeat(100_000);
    for level in 0..40 {
        let next = level + 1;
        sandbox.write(
            format!("src/{level}.rs"),
            format!("#[path = \"{next}.rs\"] mod a; #[path = \"{next}.rs\"] mod b;{padding}"),
        );
    }
    sandbox.write("src/40.rs", "");
    bundle(&sandbox).fails_with(["64 MiB"]);
}

#[test]
fn too_many_tokens_are_refused() {
    let sandbox = with_main(format!("fn main() {{ [{}]; }}", "1,".repeat(2_100_000)));
    bundle(&sandbox).fails_with(["src/main.rs", "tokens"]);
}
