//! Puts text on the user's clipboard, through the system's own program or else the terminal.

use std::io::{self, IsTerminal, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::support::error::{Error, Result};

const COPIED: &str = "copied to the clipboard";
/// A terminal never says whether it did as asked.
const ASKED: &str = "asked the terminal to copy it (OSC 52); some terminals ignore that or cut long \
                     text, so check what you paste";

/// Gives the note that tells the user how far the text is known to have got.
pub fn copy(text: &str) -> Result<&'static str> {
    let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let mut failures = Vec::new();
    for words in programs(std::env::consts::OS, &variable) {
        match feed(words, text) {
            Ok(()) => return Ok(if words[0] == "tmux" { ASKED } else { COPIED }),
            Err(error) => failures.push(format!("{}: {error}", words[0])),
        }
    }
    if failures.is_empty() {
        failures.push("there is no desktop here".to_owned());
    }
    let sequence = osc_52(text);
    let sequence = if variable("STY").is_some() { through_screen(&sequence) } else { sequence };
    let failure = |error| format!("nothing was copied: {}; {error}", failures.join("; "));
    send_to_terminal(&sequence).map(|()| ASKED).map_err(|error| Error::machine(failure(error)))
}

/// `clip.exe` guesses the encoding, and guesses wrong for Korean.
const POWERSHELL: &[&str] = &[
    "powershell.exe",
    "-NoProfile",
    "-NonInteractive",
    "-Command",
    "$ErrorActionPreference = 'Stop'; \
     Set-Clipboard -Value ([IO.StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd())",
];

/// The programs worth trying, best first. Over SSH, this machine's clipboard is not the user's.
fn programs(
    system: &str,
    variable: &dyn Fn(&str) -> Option<String>,
) -> Vec<&'static [&'static str]> {
    let set = |name| variable(name).is_some();
    let local = !set("SSH_CONNECTION") && !set("SSH_TTY");
    // A forwarded display names a host, as in `localhost:10`.
    let x11 = variable("DISPLAY").is_some_and(|it| local || !it.starts_with([':', '/']));
    let all: [(bool, &[&str]); 7] = [
        (local && system == "macos", &["pbcopy"]),
        (local && (system == "windows" || set("WSL_DISTRO_NAME")), POWERSHELL),
        (local && set("TERMUX_VERSION"), &["termux-clipboard-set"]),
        (local && set("WAYLAND_DISPLAY"), &["wl-copy", "--type", "text/plain"]),
        (x11, &["xclip", "-selection", "clipboard"]),
        (x11, &["xsel", "--clipboard", "--input"]),
        // By default tmux drops a program's OSC 52, but it sends its own.
        (set("TMUX"), &["tmux", "load-buffer", "-w", "-"]),
    ];
    all.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
}

/// Runs the program that `words` name, with `text` as its input.
fn feed(words: &[&str], text: &str) -> io::Result<()> {
    const TIMEOUT: Duration = Duration::from_secs(10);
    // Files, not pipes: these programs leave a process behind to hold the text, and it would keep
    // a pipe open.
    let (mut input, mut complaints) = (tempfile::tempfile()?, tempfile::tempfile()?);
    input.write_all(text.as_bytes())?;
    input.rewind()?;
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(input).stdout(Stdio::null()).stderr(complaints.try_clone()?);
    if words[0] == "pbcopy" {
        command.env("LC_ALL", "en_US.UTF-8");
    }
    let mut child = command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("not installed"),
        _ => error,
    })?;
    let start = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait()? {
            break status;
        }
        if start.elapsed() > TIMEOUT {
            child.kill()?;
            child.wait()?;
            return Err(io::Error::other(format!("no answer in {} s", TIMEOUT.as_secs())));
        }
        std::thread::sleep(Duration::from_millis(2));
    };
    let mut said = Vec::new();
    complaints.rewind()?;
    complaints.read_to_end(&mut said)?;
    let said = String::from_utf8_lossy(&said);
    let reason = said.lines().next().map_or_else(|| status.to_string(), str::to_owned);
    if status.success() { Ok(()) } else { Err(io::Error::other(reason)) }
}

/// The escape sequence that asks a terminal to copy `text`.
fn osc_52(text: &str) -> Vec<u8> {
    format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text)).into_bytes()
}

/// GNU screen passes on only short pieces, each wrapped as a device control string.
fn through_screen(sequence: &[u8]) -> Vec<u8> {
    sequence.chunks(76).flat_map(|piece| [b"\x1bP", piece, b"\x1b\\"].concat()).collect()
}

fn send_to_terminal(sequence: &[u8]) -> io::Result<()> {
    // `always` switches escape sequences on in a Windows console.
    let mut terminal: Box<dyn Write> = if io::stderr().is_terminal() {
        Box::new(anstream::AutoStream::always(io::stderr()))
    } else if io::stdout().is_terminal() {
        Box::new(anstream::AutoStream::always(io::stdout()))
    } else {
        return Err(io::Error::other("there is no terminal to ask"));
    };
    terminal.write_all(sequence)?;
    terminal.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tried(system: &str, variables: &[(&str, &str)]) -> Vec<&'static str> {
        let variable = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.into());
        programs(system, &variable).into_iter().map(|words| words[0]).collect()
    }

    #[test]
    fn each_desktop_has_its_programs() {
        assert_eq!(tried("macos", &[]), ["pbcopy"]);
        assert_eq!(tried("windows", &[]), ["powershell.exe"]);
        let wayland = [("WAYLAND_DISPLAY", "wayland-0"), ("DISPLAY", ":0")];
        assert_eq!(tried("linux", &wayland), ["wl-copy", "xclip", "xsel"]);
    }

    #[test]
    fn over_ssh_the_servers_clipboard_is_left_alone() {
        let ssh = ("SSH_TTY", "/dev/pts/1");
        assert!(tried("macos", &[ssh]).is_empty());
        assert_eq!(tried("linux", &[ssh, ("DISPLAY", ":0"), ("TMUX", "socket")]), ["tmux"]);
        assert_eq!(tried("linux", &[ssh, ("DISPLAY", "localhost:10.0")]), ["xclip", "xsel"]);
    }

    #[test]
    fn the_sequence_carries_base64() {
        assert_eq!(osc_52("가\n"), b"\x1b]52;c;6rCACg==\x07");
        let long = "fn main() {}\n".repeat(20);
        let wrapped = String::from_utf8(through_screen(&osc_52(&long))).unwrap();
        assert_eq!(wrapped.matches("\x1bP").count(), 5);
        assert_eq!(wrapped.replace("\x1bP", "").replace("\x1b\\", "").as_bytes(), osc_52(&long));
    }
}
