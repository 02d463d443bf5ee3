//! Bundles are cached, so each thing that one depends on is changed here in turn.

use crate::harness::{CPKIT, Program, Run, Sandbox, manifest};

const LIBRARY: &str = "[package]\nname = 'maths'\nversion = '0.1.0'\nedition = '2021'\n";

/// `cpkit bundle` with `variables`, run twice so that the result is cached.
fn bundle(sandbox: &Sandbox, variables: &[(&str, &str)]) -> Run {
    let run =
        || Run::of(sandbox.command(CPKIT, "bundle --no-check").envs(variables.iter().copied()));
    let (first, second) = (run(), run());
    assert_eq!((first.status, first.stdout), (second.status, second.stdout.clone()));
    second
}

fn with_library(source: &str) -> Sandbox {
    let sandbox = Sandbox::package();
    sandbox.write("src/main.rs", "fn main() { println!(\"{}\", maths::value()); }");
    // Outside the workspace, so that cargo is asked about it separately.
    sandbox.append(
        "Cargo.toml",
        "[workspace]\nexclude = ['far']\n[dependencies]\nmaths.path = 'far/maths'",
    );
    sandbox.write("far/Cargo.toml", "[workspace]\nmembers = ['maths']\npackage.version = '0.7.0'");
    sandbox.write("far/maths/Cargo.toml", LIBRARY).write("far/maths/src/lib.rs", source);
    sandbox
}

#[test]
fn sources_data_files_and_new_module_files_are_noticed() {
    let sandbox = with_library("mod part;\npub use part::value;");
    let part = "pub fn value() -> &'static str { include_str!(\"../data\") }";
    sandbox.write("far/maths/src/part.rs", part).write("far/maths/data", "first");
    bundle(&sandbox, &[]).says("first");
    bundle(sandbox.write("far/maths/data", "again"), &[]).says("again");
    bundle(sandbox.write("far/maths/src/part.rs", "pub fn value() -> u32 { 1234 }"), &[])
        .says("1234");
    bundle(sandbox.write("far/maths/src/part/mod.rs", ""), &[]).exits(1).says("has two files");
}

#[test]
fn variables_and_cargos_configuration_are_noticed() {
    let sandbox = with_library(
        "pub fn value() -> &'static str { option_env!(\"MAYBE\").unwrap_or(env!(\"SURELY\")) }",
    );
    bundle(&sandbox, &[("SURELY", "first")]).says("first");
    bundle(&sandbox, &[("SURELY", "second")]).says("second");
    bundle(&sandbox, &[("SURELY", "second"), ("MAYBE", "third")]).says("third");
    bundle(sandbox.write(".cargo/config.toml", "env.SURELY = 'fourth'"), &[]).says("fourth");
    bundle(sandbox.write(".cargo/config.toml", "env.SURELY = 'fifth'"), &[]).says("fifth");
    bundle(&sandbox, &[("SURELY", "sixth")]).says("sixth");
}

#[test]
fn a_librarys_manifests_and_build_script_are_noticed() {
    let sandbox = with_library(
        "pub fn value() -> &'static str { option_env!(\"SCRIPTED\").unwrap_or(env!(\"CARGO_PKG_VERSION\")) }
         #[cfg(feature = \"loud\")]
         compile_error!(\"switched on\");",
    );
    bundle(&sandbox, &[]).says("0.1.0").omits("switched on");
    let inheriting = LIBRARY.replace("version = '0.1.0'", "version.workspace = true");
    bundle(sandbox.write("far/maths/Cargo.toml", &inheriting), &[]).says("0.7.0");
    sandbox.write("far/Cargo.toml", "[workspace]\nmembers = ['maths']\npackage.version = '0.8.0'");
    bundle(&sandbox, &[]).says("0.8.0");
    sandbox.write(
        "far/maths/Cargo.toml",
        format!("{LIBRARY}[features]\ndefault = ['loud']\nloud = []"),
    );
    bundle(&sandbox, &[]).says("switched on");

    bundle(sandbox.write("far/maths/Cargo.toml", LIBRARY), &[]).omits("switched on");
    let script = |value| format!("fn main() {{ println!(\"cargo:rustc-env=SCRIPTED={value}\"); }}");
    bundle(sandbox.write("far/maths/build.rs", script("first")), &[]).says("first");
    bundle(sandbox.write("far/maths/build.rs", script("second")), &[]).says("second");
}

#[test]
fn a_changed_judge_is_noticed() {
    let sandbox = with_library("pub fn value() -> u32 { 1234 }");
    let limit =
        |bytes| format!("judge = 'strict'\n[judges.strict]\nsource-limit = '{bytes} bytes'");
    bundle(sandbox.write("cpkit.toml", limit(9000)), &[]).exits(0);
    bundle(sandbox.write("cpkit.toml", limit(20)), &[]).exits(1).says("strict takes 20");
}

#[test]
fn the_workspaces_lints_are_noticed() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "Cargo.toml",
        "[workspace]\nmembers = ['p']\nresolver = '2'\n[workspace.lints.rust]\n",
    );
    sandbox.write("p/Cargo.toml", manifest("p", "[lints]\nworkspace = true\n"));
    sandbox.write("p/src/main.rs", "fn main() { let byte: u8 = 257; println!(\"{byte}\"); }");
    bundle(&sandbox, &[]).exits(0);
    let allowed = bundle(sandbox.append("Cargo.toml", "overflowing_literals = 'allow'\n"), &[]);
    assert_eq!(Program::build(&allowed.succeeds().stdout, "2021").output(""), "1\n");
}

#[test]
fn an_edit_that_needs_an_editions_fix_is_noticed() {
    let sandbox = Sandbox::fixture("commands/older_library");
    let library = sandbox.read("lib/src/lib.rs");
    bundle(sandbox.write("lib/src/lib.rs", "pub fn is_by_reference() -> bool { false }"), &[])
        .exits(0);
    let edited = bundle(sandbox.write("lib/src/lib.rs", library), &[]).succeeds();
    assert_eq!(Program::build(&edited.stdout, "2021").output(""), "true\n");
}

/// A project that prints `VALUE` of a library with `files`, which it takes from a git repository.
/// cargo's home is `home/`. Returns the repository's address too.
fn with_git_library(files: &[(&str, &str)]) -> (Sandbox, String) {
    let mut sandbox = Sandbox::empty();
    let home = sandbox.path("home");
    sandbox.set("CARGO_HOME", home).write("far/Cargo.toml", manifest("far", ""));
    for (path, text) in files {
        sandbox.write(format!("far/{path}"), text);
    }
    let author = "-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false";
    for step in ["init", "add .", "commit --message First"] {
        Run::of(&mut sandbox.command("git", &format!("-C far {author} {step}"))).succeeds();
    }
    let path = sandbox.path("far").display().to_string().replace('\\', "/").replace(' ', "%20");
    let address = format!("file:///{}", path.trim_start_matches('/'));
    let dependency =
        format!("[workspace]\nexclude = ['far', 'copy']\n[dependencies]\nfar.git = '{address}'\n");
    sandbox.write("Cargo.toml", manifest("mine", &dependency));
    sandbox.write("src/main.rs", "fn main() { println!(\"{}\", far::VALUE); }");
    sandbox.cargo("fetch").succeeds();
    (sandbox, address)
}

#[test]
fn a_patch_in_cargos_home_is_noticed() {
    let (sandbox, address) = with_git_library(&[("src/lib.rs", "pub const VALUE: u32 = 1234;")]);
    sandbox.write("copy/Cargo.toml", manifest("far", ""));
    sandbox.write("copy/src/lib.rs", "pub const VALUE: u32 = 5678;");
    bundle(&sandbox, &[]).says("1234");
    let patch = format!("[patch.'{address}']\nfar.path = '{}'\n", sandbox.path("copy").display());
    bundle(sandbox.write("home/config.toml", patch), &[]).says("5678");
    bundle(sandbox.write("home/config.toml", ""), &[]).says("1234");
}

#[test]
fn a_variable_that_a_git_librarys_build_script_reads_is_noticed() {
    let script = r#"fn main() {
        println!("cargo:rerun-if-env-changed=SIZE");
        println!("cargo:rustc-env=TABLE={}", std::env::var("SIZE").unwrap());
    }"#;
    let library = "pub const VALUE: &str = env!(\"TABLE\");";
    let (sandbox, _) = with_git_library(&[("build.rs", script), ("src/lib.rs", library)]);
    bundle(&sandbox, &[("SIZE", "1234")]).says("1234");
    bundle(&sandbox, &[("SIZE", "5678")]).says("5678");
}

#[test]
fn a_file_that_a_build_script_reads_is_noticed() {
    let script = r#"fn main() {
        println!("cargo:rerun-if-changed=size.txt");
        println!("cargo:rustc-env=TABLE={}", std::fs::read_to_string("size.txt").unwrap());
    }"#;
    let sandbox = with_library("pub fn value() -> &'static str { env!(\"TABLE\") }");
    sandbox.write("far/maths/build.rs", script);
    bundle(sandbox.write("far/maths/size.txt", "1234"), &[]).says("1234");
    bundle(sandbox.write("far/maths/size.txt", "5678"), &[]).says("5678");
}

#[test]
fn an_edit_that_keeps_the_files_length_and_time_is_noticed() {
    let sandbox = with_library("pub fn value() -> u32 { 1234 }");
    let path = "far/maths/src/lib.rs";
    let time = sandbox.path(path).metadata().unwrap().modified().unwrap();
    bundle(&sandbox, &[]).says("1234");
    let edited = sandbox.edit(path, "1234", "5678").path(path);
    std::fs::File::options().write(true).open(edited).unwrap().set_modified(time).unwrap();
    bundle(&sandbox, &[]).says("5678");
}
