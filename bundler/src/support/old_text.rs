//! Reads text and TOML files as people save them.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;

use crate::support::paths::shown;

/// UTF-8, or UTF-16 with a byte order mark, as text with no mark and with `\n` for line ends.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => bail!("it is UTF-32; save it as UTF-8"),
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes)?,
        _ => from_utf8(bytes)?.trim_start_matches('\u{feff}').to_owned(),
    };
    if !text.contains('\r') {
        return Ok(text);
    }
    // Converting a file twice leaves `\r\r\n`, which is still one line end.
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// `bytes` as they are, or an error with the line at which they stop being UTF-8 text.
pub fn from_utf8(bytes: &[u8]) -> Result<&str> {
    let line_at = |offset: usize| bytes[..offset].split(|&byte| byte == b'\n').count();
    if bytes.contains(&0) {
        let line = line_at(bytes.iter().take_while(|&&byte| byte != 0).count());
        bail!("line {line} has a NUL byte, as UTF-16 and binary files do; save it as UTF-8");
    }
    str::from_utf8(bytes).map_err(|error| {
        let (line, byte) = (line_at(error.valid_up_to()), bytes[error.valid_up_to()]);
        anyhow!("line {line} is not UTF-8 (byte {byte:#04X}); save it as UTF-8")
    })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let damaged = "it starts as UTF-16 but does not go on so; save it as UTF-8";
    ensure!(odd.is_empty(), damaged);
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().context(damaged)
}

/// The file at `path`, decoded.
pub fn read(path: &Path) -> Result<String> {
    read_if_present(path)?.with_context(|| format!("there is no file {}", shown(path).display()))
}

/// Like `read`, but a missing file is no error.
pub fn read_if_present(path: &Path) -> Result<Option<String>> {
    let text = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => Err(error.into()),
        Ok(bytes) => decode(&bytes),
    };
    text.map(Some).with_context(|| format!("cannot read {}", shown(path).display()))
}

/// The TOML file at `path`, if there is one. See `parse_toml`.
pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    read_if_present(path)?.map(|text| parse_toml(path, &text)).transpose()
}

/// Parses `text`, which came from `path`. Whatever `T` refuses is reported with its line: unknown
/// keys under `#[serde(deny_unknown_fields)]`, and bad values under `#[serde(try_from)]`.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let message = error.message().trim_end().replacen("unknown field", "unknown key", 1);
        error_at(path, text, error.span().map_or(0, |span| span.start), &message)
    })
}

/// An error about the byte at `offset` of `text`, with its file and line, and the line's text.
pub fn error_at(path: &Path, text: &str, offset: usize, message: &str) -> anyhow::Error {
    let before = &text[..text.floor_char_boundary(offset)];
    let number = before.split('\n').count();
    let line = text.split('\n').nth(number - 1).unwrap_or_default().trim_end();
    // Text pasted from a page or a word processor holds look-alikes that nobody can see.
    let hint = if line.contains(['\u{a0}', '\u{200b}', '\u{3000}', '\u{feff}']) {
        "\nhelp: this line has a no-break, wide or invisible space; retype it"
    } else if line.contains(['“', '”', '‘', '’']) {
        "\nhelp: this line has curly quotes; TOML takes straight ones"
    } else {
        ""
    };
    anyhow!("{}:{number}: {message}\n  {number} | {line:.200}{hint}", shown(path).display())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let saved = [
            "1 가𝄞\n\n 2\n".into(),
            "\u{feff}1 가𝄞\r\n\r\n 2\r\n".into(),
            "1 가𝄞\r\r 2\r".into(),
            "1 가𝄞\r\r\n\r\r\n 2\n".into(),
            utf16("\u{feff}1 가𝄞\r\n\r\n 2\r\n", u16::to_le_bytes),
            utf16("\u{feff}1 가𝄞\n\n 2\n", u16::to_be_bytes),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes).unwrap(), "1 가𝄞\n\n 2\n", "{bytes:?}");
        }
    }

    #[test]
    fn other_encodings_are_named() {
        let cases: [(&[u8], &str); 5] = [
            (b"1\n\xB0\xA1\n", "line 2 is not UTF-8 (byte 0xB0)"),
            (b"1\n2\n3\0\n\0", "line 3 has a NUL byte"),
            (b"\xFF\xFE\0\x001\0\0\0", "UTF-32"),
            (b"\xFF\xFE1\0\n", "starts as UTF-16"),
            (b"\xFF\xFE\0\xD81\0", "starts as UTF-16"),
        ];
        for (bytes, cause) in cases {
            let error = decode(bytes).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn toml_errors_have_the_file_and_line() {
        #[derive(Debug, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Limits {
            runs: u32,
        }
        let parse = |text| parse_toml::<Limits>(Path::new("a.toml"), text);
        assert_eq!(parse("\nruns = 3").unwrap().runs, 3);
        for (text, expected) in [
            ("runs = 3\n\nrusn = 4\n", "a.toml:3: unknown key `rusn`"),
            ("# 가\nruns = 'x'", "a.toml:2: invalid type"),
            ("\nruns =", "a.toml:2: "),
            ("runs = 3\nruns = 4", "a.toml:2: duplicate key"),
            ("runs\u{a0}= 3", "no-break"),
            ("runs = “3”", "curly quotes"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
