//! `cpkit bundle` sees a project as cargo does, and asks no more of cargo than it must.

use crate::harness::{CPKIT, Program, Run, Sandbox, manifest};

fn printing(text: &str) -> String {
    format!("fn main() {{ println!(\"{text}\"); }}\n")
}

#[test]
fn a_solution_may_be_an_example() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", manifest("mine", "")).write("src/lib.rs", "pub const N: u8 = 7;");
    sandbox.write("examples/sum.rs", "fn main() { println!(\"{}\", mine::N); }");
    let run = sandbox.cpkit("bundle sum").succeeds();
    assert_eq!(Program::build(&run.says(", proved").stdout, "2021").output(""), "7\n");
}

#[test]
fn inside_a_package_a_bare_name_or_none_means_its_own_binary() {
    let sandbox = Sandbox::empty();
    sandbox.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['first', 'second']\n");
    for round in ["first", "second"] {
        sandbox.write(format!("{round}/Cargo.toml"), manifest(round, ""));
        sandbox.write(format!("{round}/src/bin/a.rs"), printing(round));
    }
    for arguments in ["bundle a", "bundle"] {
        let run = Run::of(sandbox.command(CPKIT, arguments).current_dir(sandbox.path("second")));
        assert_eq!(run.says(", proved").stdout, printing("second"));
    }
}

#[test]
fn a_dependency_that_the_solution_does_not_use_is_not_built() {
    let sandbox = Sandbox::package();
    sandbox.append("Cargo.toml", "[dependencies]\nspare.path = 'spare'\n");
    sandbox.write("spare/Cargo.toml", manifest("spare", ""));
    sandbox.write("spare/src/lib.rs", "compile_error!(\"it was built\");");
    sandbox.cpkit("bundle").succeeds().says(", proved");
}

#[test]
fn a_library_from_git_leaves_the_judges_cfg_to_the_judge() {
    let library = Sandbox::empty();
    library.write("Cargo.toml", manifest("far", ""));
    library.write("src/lib.rs", "pub fn is_judged() -> bool { cfg!(ONLINE_JUDGE) }");
    for arguments in ["init", "add .", "-c user.name=a -c user.email=a@example.org commit -m a"] {
        Run::of(&mut library.command("git", arguments)).succeeds();
    }
    let mut sandbox = Sandbox::package();
    let address = format!("file://{}", library.path("").display());
    sandbox.append("Cargo.toml", &format!("[dependencies]\nfar.git = '{address}'\n"));
    sandbox.write("src/main.rs", "fn main() { println!(\"{}\", far::is_judged()); }");
    let home = sandbox.path("home");
    let run = sandbox.set("CARGO_HOME", home).cpkit("bundle --judge codeforces").succeeds();
    let program =
        Program::with_flags(&run.says(", proved").stdout, "--edition=2024 --cfg ONLINE_JUDGE");
    assert_eq!(program.output(""), "true\n");
}

#[test]
fn cargos_folders_may_be_anywhere() {
    let sandbox = Sandbox::fixture("commands/twice");
    let settings = "[build]\ntarget-dir = 'out/a b'\nbuild-dir = 'parts'\ntarget = 'host-tuple'\n";
    sandbox.write(".cargo/config.toml", settings).cpkit("bundle").succeeds().says(", proved");
    assert!(!sandbox.path("target").exists());
}
