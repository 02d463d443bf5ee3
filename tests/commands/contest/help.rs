//! `--help` and completions.

use crate::harness::Sandbox;

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.cpkit("--help").succeeds().stdout;
    let rows = help.lines().skip_while(|&line| line != "Commands:").take_while(|it| !it.is_empty());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> =
        names.filter(|&name| !matches!(name, "" | "help")).map(String::from).collect();
    assert!(names.iter().any(|name| name == "listen"), "{help}");
    names
}

#[test]
fn every_help_has_an_example() {
    let sandbox = Sandbox::empty();
    for command in commands(&sandbox).into_iter().chain([String::new()]) {
        let help = sandbox.cpkit(&format!("{command} --help")).succeeds().stdout;
        let example = help.split_once("\nExample").unwrap_or_default().1;
        assert!(example.contains(&format!("cpkit {command}")), "{help}");
    }
}

#[test]
fn completions_know_every_command() {
    let sandbox = Sandbox::empty();
    let commands = commands(&sandbox);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = sandbox.cpkit(&format!("completions {shell}")).succeeds().stdout;
        assert!(commands.iter().all(|command| script.contains(command)), "{script}");
    }
    assert_eq!(sandbox.cpkit("completions dos").status, Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_flag() {
    let sandbox = Sandbox::empty();
    sandbox.write("completions", sandbox.cpkit("completions bash").succeeds().stdout);
    let script = "source ./completions; COMP_WORDS=(cpkit listen --po); COMP_CWORD=2; \
                  _cpkit cpkit --po listen; echo $COMPREPLY";
    let run = crate::harness::Run::of(sandbox.command("bash", "-c").arg(script));
    assert_eq!(run.stdout, "--port\n");
}
