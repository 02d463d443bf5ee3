//! Runs cargo, and records the manifests and settings that cargo read.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use cargo_metadata::Metadata;
use serde::{Deserialize, Serialize};

use super::artifacts::{Artifacts, Run, UNUSED_LINT};
use super::lockfile::Lockfile;
use super::recording::RECORDER;
use super::settings::Profile;
use super::toolchain::{self, Rustc};
use super::unit::{Part, Unit};
use super::{configuration, wrapper};
use crate::support::digest::Digest;
use crate::support::error::{Error, OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::interrupt;
use crate::support::progress::Task;

/// The flags of a judge's optimised build, which override the user's profile.
const RELEASE_FLAGS: [&str; 5] = [
    "-Copt-level=3",
    "-Cdebug-assertions=off",
    "-Coverflow-checks=off",
    "-Cdebuginfo=0",
    // A judge that links with LTO needs the bitcode.
    "-Cembed-bitcode=yes",
];

/// The `cfg` with which the library compiles the recorder behind `show!`. No judge sets it.
pub const SHOW_CFG: &str = "cpkit_show";

/// On in every bundle and snippet, and in the build that the proof compares a bundle with. It keeps
/// a check of the debug build's away from the judge: `cfg(all(debug_assertions, not(cpkit_bundle)))`.
pub const BUNDLE_CFG: &str = "cpkit_bundle";

/// How to have cargo build one program's crates.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Build {
    pub manifest: PathBuf,
    /// The flags that pick the target.
    pub selection: Vec<String>,
    /// The workspace's top folder, from which rustc's relative paths start.
    pub root: PathBuf,
    /// The builds go inside this folder, away from the user's own.
    pub work_folder: PathBuf,
}

/// One way to build the crates, which has a target folder of its own.
#[derive(Clone, Debug, Serialize)]
pub struct Mode {
    subcommand: &'static str,
    folder: &'static str,
    /// Cargo's `release` profile, or its `dev` one, which also builds incrementally.
    is_release: bool,
    /// What rustc gets for the program's crates. The user's own flags are left out.
    flags: Vec<String>,
    /// Without one, it is the local rustc.
    rustc: Option<Rustc>,
}

impl Mode {
    /// Runs the build scripts, and compiles the libraries' metadata.
    pub fn check() -> Self {
        let flags = RELEASE_FLAGS.map(String::from).into();
        Self { subcommand: "check", folder: "check", is_release: true, flags, rustc: None }
    }

    /// Like `check`, but rustc also writes LLVM IR, with the `cfg`s and the checks of `judge`.
    pub fn proof(judge: Option<&Profile>) -> Self {
        let mut flags = ir_flags(judge);
        flags.extend([format!("--force-warn={UNUSED_LINT}"), format!("--cfg={BUNDLE_CFG}")]);
        Self { folder: "proof", flags, ..Self::check() }
    }

    /// Compiles the libraries for a debug build, with every check on and the `cfg`s of `judge`.
    pub fn debug(judge: Option<&Profile>) -> Self {
        let checks = ["-Cdebug-assertions=on", "-Coverflow-checks=on", "-Cdebuginfo=2"];
        let cfgs = Self { flags: ir_flags(judge), ..Self::check() }.cfgs();
        let cfgs = cfgs.into_iter().chain([SHOW_CFG.to_owned()]);
        let flags =
            checks.map(String::from).into_iter().chain(cfgs.map(|it| format!("--cfg={it}")));
        let flags = flags.collect();
        Self { subcommand: "build", folder: "debug", is_release: false, flags, rustc: None }
    }

    /// Like `debug`, but optimised and unchecked, as on a judge. Panics keep their line numbers.
    pub fn optimised(judge: Option<&Profile>) -> Self {
        let mut flags: Vec<String> = RELEASE_FLAGS.map(String::from).into();
        flags.push("-Cdebuginfo=line-tables-only".to_owned());
        flags.extend(Self::debug(judge).cfgs().iter().map(|cfg| format!("--cfg={cfg}")));
        Self { folder: "optimised", is_release: true, flags, ..Self::debug(judge) }
    }

    pub fn flags(&self) -> &[String] {
        &self.flags
    }

    /// What the flags set, each as `name` or `name="value"`.
    pub fn cfgs(&self) -> Vec<String> {
        let apart = self.flags.windows(2).filter(|it| it[0] == "--cfg").map(|it| it[1].as_str());
        let joined = self.flags.iter().filter_map(|flag| flag.strip_prefix("--cfg="));
        apart.chain(joined).map(str::to_owned).collect()
    }

    /// Compiles the libraries with `rustc`, so that a bundle can be linked to them.
    pub fn provided(rustc: &Rustc) -> Self {
        Self {
            subcommand: "build",
            folder: "provided",
            rustc: Some(rustc.clone()),
            ..Self::check()
        }
    }
}

/// `cargo SUBCOMMAND`, run beside `manifest` so that the project's own configuration applies.
fn command(subcommand: &str, manifest: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args([subcommand, "--color=never", "--manifest-path"]).arg(manifest);
    command.env("CARGO_TERM_PROGRESS_WHEN", "never");
    command.stdin(Stdio::null()).current_dir(manifest.parent().unwrap_or(manifest));
    command
}

/// Runs cargo, and passes on as progress what it says that it is doing. Its lines about compiling
/// count only for `wanted`. The output's `stderr` has the rest, from the first error on.
fn output_of(command: &mut Command, wanted: &BTreeSet<Unit>) -> Result<Output> {
    let task = Task::start("running cargo");
    let cargo = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut cargo = cargo.or_fail("cannot run cargo; is it on the PATH?")?;
    let (mut out, err) = cargo.stdout.take().zip(cargo.stderr.take()).expect("both are piped");
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let is_wanted = |name: &str| wanted.iter().any(|it| it.release.name == name);
    let reading = std::thread::scope(|scope| {
        scope.spawn(|| {
            for line in BufReader::new(err).split(b'\n').map_while(io::Result::ok) {
                let text = String::from_utf8_lossy(&line);
                match text.split_whitespace().collect::<Vec<_>>()[..] {
                    ["Compiling" | "Checking", name, version, ..] if is_wanted(name) => {
                        task.say(format!("cargo is building {name} {version}"));
                    }
                    [
                        verb @ ("Updating" | "Downloading" | "Downloaded" | "Blocking"),
                        ref rest @ ..,
                    ] => {
                        task.say(format!("cargo: {} {}", verb.to_lowercase(), rest.join(" ")));
                    }
                    ["Compiling" | "Checking" | "Fresh" | "Dirty" | "Running", ..]
                    | ["warning:", "build", "failed,", ..] => {}
                    _ => stderr.push(text.into_owned()),
                }
            }
        });
        out.read_to_end(&mut stdout)
    });
    let status = reading.and(cargo.wait()).or_fail("lost track of cargo")?;
    interrupt::check()?;
    let first_error = stderr.iter().position(|line| line.starts_with("error")).unwrap_or(0);
    Ok(Output { status, stdout, stderr: stderr[first_error..].join("\n").into() })
}

pub fn metadata(manifest: &Path, flags: &[&str], inputs: &Inputs) -> Result<Metadata> {
    if !inputs.is_file(manifest) {
        return Err(Error::input(format!("there is no manifest at {}", manifest.display())));
    }
    let started = SystemTime::now();
    let mut command = command("metadata", manifest);
    if !toolchain::is_chosen_beside(manifest) {
        toolchain::pin(&mut command);
    }
    let output = output_of(command.arg("--format-version=1").args(flags), &BTreeSet::new())?;
    configuration::note(manifest, started, inputs);
    note_manifest(manifest, started, inputs);
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(Error::input("cargo cannot read the project").lines(&stderr));
    }
    let metadata: Metadata =
        serde_json::from_slice(&output.stdout).or_fail("cannot understand `cargo metadata`")?;
    let root = metadata.workspace_root.as_std_path();
    inputs.note_file(&root.join("Cargo.toml"), started);
    if metadata.resolve.is_some() {
        inputs.note_file(&root.join("Cargo.lock"), started);
    }
    for package in &metadata.packages {
        let manifest = package.manifest_path.as_std_path();
        // A published package never changes, but it can be cleared away.
        if inputs.is_file(manifest) && package.source.is_none() {
            note_manifest(manifest, started, inputs);
        }
    }
    Ok(metadata)
}

/// Records what cargo reads to learn about one package: its manifest, those above it that may be
/// its workspace's, and the files that cargo finds without being told.
fn note_manifest(manifest: &Path, since: SystemTime, inputs: &Inputs) {
    for folder in manifest.ancestors().skip(1) {
        inputs.note_file(&folder.join("Cargo.toml"), since);
    }
    for name in ["build.rs", "README.md", "src/lib.rs", "src/main.rs"] {
        inputs.entry(&manifest.with_file_name(name));
    }
    let _ = inputs.list(&manifest.with_file_name("src/bin"));
}

impl Build {
    /// Builds `wanted` and what that turns out to use. Everything else gets a stand-in.
    pub fn run(&self, mode: &Mode, wanted: BTreeSet<Unit>) -> Result<Artifacts> {
        self.run_from(self.manifest.parent().unwrap_or(&self.root), mode, wanted)
    }

    /// Like `run`, with the configuration that applies in `folder`.
    pub fn run_from(
        &self,
        folder: &Path,
        mode: &Mode,
        mut wanted: BTreeSet<Unit>,
    ) -> Result<Artifacts> {
        let mut removed = BTreeSet::new();
        loop {
            let artifacts = self.run_once(folder, mode, self.completed(wanted))?;
            let missed = artifacts.missed_by(artifacts.diagnostics());
            // Once such a script is gone, cargo asks the wrapper for it, and gets a stand-in.
            let mut leftovers = artifacts.failed_leftovers();
            leftovers
                .retain(|it| it.starts_with(&self.work_folder) && removed.insert(it.to_path_buf()));
            if missed.is_empty() && leftovers.is_empty() {
                return Ok(artifacts);
            }
            for it in &leftovers {
                _ = std::fs::remove_dir_all(it);
            }
            wanted = artifacts.wanted.into_iter().chain(missed).collect();
        }
    }

    /// `wanted`, with its build scripts and with all that its published packages depend on. Those
    /// use nearly all of it, and to learn that from rustc would take a run for each level.
    fn completed(&self, mut wanted: BTreeSet<Unit>) -> BTreeSet<Unit> {
        if wanted.iter().any(|it| it.part != Part::Binary) {
            let lockfile = Lockfile::read(&self.root, &Inputs::default());
            let needed = lockfile.needed_by(wanted.iter().map(|it| &it.release));
            wanted.extend(needed.iter().map(|it| it.unit(Part::Library)));
        }
        let scripts: Vec<_> = wanted.iter().map(|it| it.release.unit(Part::BuildScript)).collect();
        wanted.into_iter().chain(scripts).collect()
    }

    fn run_once(&self, folder: &Path, mode: &Mode, wanted: BTreeSet<Unit>) -> Result<Artifacts> {
        /// Cargo has had `--keep-going` since 1.74.
        static CAN_KEEP_GOING: AtomicBool = AtomicBool::new(true);
        let rustc = mode.rustc.as_ref().map_or_else(|| Rustc::local(), Ok)?;
        let flags = [&mode.flags[..], &["--cap-lints=allow".to_owned()]].concat();
        // Cargo does not see the wrapper's flags, and so would not notice a change in them.
        let name = format!("{:.8}", Digest::of(&(&flags, RECORDER)).to_string());
        let target_folder = self.work_folder.join(mode.folder).join(name);

        let mut command = command(mode.subcommand, &self.manifest);
        command.current_dir(folder).args(&self.selection).args(["--target", rustc.host()]);
        command.args(["--ignore-rust-version", "--message-format=json"]);
        command.args(mode.is_release.then_some("--release"));
        command
            .arg("--target-dir")
            .arg(&target_folder)
            .env("CARGO_BUILD_BUILD_DIR", &target_folder);
        // Cargo must know of the `cfg`s, as build scripts and `[target]` tables can ask about them.
        let cfgs: Vec<_> = mode.cfgs().iter().map(|cfg| format!("--cfg={cfg}")).collect();
        command
            .env("RUSTC", rustc.program())
            .env("CARGO_ENCODED_RUSTFLAGS", cfgs.join(wrapper::SEPARATOR));
        command.env("CARGO_INCREMENTAL", if mode.is_release { "0" } else { "1" });
        for profile in ["RELEASE", "DEV"] {
            command.env(format!("CARGO_PROFILE_{profile}_PANIC"), "unwind");
            command.env(format!("CARGO_PROFILE_{profile}_LTO"), "false");
        }
        let keeps_going = CAN_KEEP_GOING.load(Ordering::Relaxed);
        toolchain::pin(command.args(keeps_going.then_some("--keep-going")));
        wrapper::install(&mut command, &flags, &wanted).or_fail("cannot find cpkit itself")?;

        let started = SystemTime::now();
        let Output { stdout, stderr, .. } = output_of(&mut command, &wanted)?;
        let errors = String::from_utf8_lossy(&stderr).into_owned();
        if keeps_going && stdout.is_empty() && errors.contains("--keep-going") {
            CAN_KEEP_GOING.store(false, Ordering::Relaxed);
            return self.run_once(folder, mode, wanted);
        }
        let (root, program_folder) = (self.root.clone(), target_folder.join(rustc.host()));
        Ok(Artifacts::new(Run { root, program_folder, stdout, errors }, wanted, started))
    }
}

/// The flags for IR that is the code as it was written, with the `cfg`s and the checks of `judge`.
pub fn ir_flags(judge: Option<&Profile>) -> Vec<String> {
    const FIXED: [&str; 7] = [
        "--emit=llvm-ir",
        "-Copt-level=0",
        "-Cno-prepopulate-passes",
        "-Ccodegen-units=1",
        "-Cdebuginfo=0",
        "-Clto=off",
        "-Csymbol-mangling-version=v0",
    ];
    let judge = Profile::flags_of(judge);
    // Optimising also switches these off, unless a flag of the judge's says otherwise.
    let is_optimised =
        judge.iter().any(|it| it == "-O" || (it.contains("opt-level") && !it.ends_with('0')));
    let checks =
        ["debug-assertions", "overflow-checks"].map(|it| format!("-C{it}={}", !is_optimised));
    let defaults = checks.into_iter().chain(["-Cpanic=unwind".to_owned()]);
    defaults
        .chain(judge.into_iter().filter(|it| it != "-O"))
        .chain(FIXED.map(String::from))
        .collect()
}
