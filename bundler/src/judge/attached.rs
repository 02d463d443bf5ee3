//! Runs a solution on the user's own terminal, with the judge's stack and no other limit.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, ExitStatus};
use std::time::Duration;

use super::builder::{Binary, FRAMES_VARIABLE};
use super::limits::Limits;
use super::problem_toml::ProblemToml;
use super::process;
use super::run::{pipe, write_temp};
use crate::support::cache::Cache;
use crate::support::error::{OrFail, Result};
use crate::support::inputs::Inputs;
use crate::support::interrupt;

/// How a run on the terminal has ended.
pub struct Ending {
    /// Such as "exited with status 3", unless all went well.
    pub failure: Option<String>,
    /// What it wrote to the problem's output file, if it was run on a case.
    pub written: Option<String>,
}

/// A compiled solution, ready for the terminal.
pub struct Attached<'a> {
    pub program: &'a Binary,
    pub limits: Limits,
    pub toml: &'a ProblemToml,
    pub cache: &'a Cache,
    /// Whether `show!` prints to standard error.
    pub prints_frames: bool,
}

impl Attached<'_> {
    /// Runs it on `input`, or else on cpkit's own standard input. A bundle's standard error goes
    /// through `show_stderr`, a line at a time, with the user's own files and lines in it.
    pub fn run(&self, input: Option<&str>, show_stderr: fn(&str)) -> Result<Ending> {
        let ProblemToml { input_file, output_file, .. } = self.toml;
        let (folder, mut command) = (self.cache.temp_folder()?, self.program.command());
        process::give_stack(&mut command, self.limits.stack);
        command.envs(self.prints_frames.then_some((FRAMES_VARIABLE, "-")));
        if let Some(input) = input {
            let name = input_file.as_ref().map_or("input", |name| &name.0);
            let file = File::open(write_temp(&folder, name, input)?);
            let file = file.or_fail("cannot read a temporary file")?;
            command.stdin(if input_file.is_some() {
                std::process::Stdio::null()
            } else {
                file.into()
            });
            if input_file.is_some() || output_file.is_some() {
                command.current_dir(&folder);
            }
        }
        let places = self.program.places.as_ref().filter(|it| it.is_bundle());
        let (errors, stderr) = pipe()?;
        places.map(|_| command.stderr(stderr));
        let mut child = command.spawn().or_fail("cannot run the solution")?;
        // The pipe ends only when the command has let go of it too.
        drop(command);
        let status = std::thread::scope(|scope| {
            if let Some(places) = places {
                let lines = BufReader::new(errors).split(b'\n').map_while(Result::ok);
                let show =
                    move |it: Vec<u8>| show_stderr(&places.locate(&String::from_utf8_lossy(&it)));
                scope.spawn(move || lines.for_each(show));
            }
            wait(&mut child)
        })?;
        let written = output_file.as_ref().map(|name| folder.path().join(&name.0));
        let written = written.and_then(|path| Inputs::default().read(&path).ok());
        Ok(Ending {
            failure: process::failure(status),
            written: written.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
        })
    }
}

/// Ctrl-C reaches the program by itself, but a request to terminate comes to cpkit alone.
fn wait(child: &mut Child) -> Result<ExitStatus> {
    loop {
        if interrupt::requested() {
            // This fails only if it has ended already.
            _ = child.kill();
        }
        if let Some(status) = child.try_wait().or_fail("lost track of the solution")? {
            return interrupt::check().map(|()| status);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}
