//! Reads cases, settings and other text as people save it.

use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::error::{Error, OrFail, Place, Result};
use super::inputs::Inputs;
use super::paths::shown;

/// UTF-8, or UTF-16 with a byte order mark, as text with no mark and with `\n` for line ends.
/// `path` names the bytes in an error.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // Converting a file twice leaves `\r\r\n`, which is still one line end.
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    let is_not_text = |it| it == '\0' || (is_malformed && it == char::REPLACEMENT_CHARACTER);
    match text.find(is_not_text) {
        Some(at) if text[at..].starts_with('\0') => {
            let error = Error::input(
                "this text has a NUL character, as UTF-16 with no byte order mark does",
            );
            Err(error.at(Place::new(path, text, at..at + 1)).help("save it as UTF-8"))
        }
        Some(at) => Err(not_text(Place::new(path, text, at..at + 1))),
        None => Ok(text),
    }
}

/// Rust source, which is UTF-8, exactly as it is.
pub fn decode_rust(path: &Path, bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let at = error.utf8_error().valid_up_to();
        not_text(Place::new(path, String::from_utf8_lossy(error.as_bytes()), at..at + 1))
    })
}

fn not_text(place: Place) -> Error {
    Error::input("this is not UTF-8 text").at(place).help("save it as UTF-8")
}

/// The file at `path`, decoded.
pub fn read(inputs: &Inputs, path: &Path) -> Result<String> {
    let missing = || Error::input(format!("there is no file {}", shown(path).display()));
    read_if_present(inputs, path)?.ok_or_else(missing)
}

/// Like `read`, but a missing file is no error.
pub fn read_if_present(inputs: &Inputs, path: &Path) -> Result<Option<String>> {
    match inputs.read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => decode(path, &bytes.or_fail(cannot_read(path))?).map(Some),
    }
}

/// The TOML file at `path`, of which cargo has the say: if it is missing or broken, it is empty.
pub fn read_table(inputs: &Inputs, path: &Path) -> toml::Table {
    read(inputs, path).ok().and_then(|text| text.parse().ok()).unwrap_or_default()
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", shown(path).display())
}

/// Parses `text`, which came from `path`. Whatever `T` refuses is reported with its place: unknown
/// keys under `#[serde(deny_unknown_fields)]`, and bad values under `#[serde(try_from)]`.
pub fn parse_toml<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let message = error.message().trim_end().replacen("unknown field", "unknown key", 1);
        Error::input(message).at(Place::new(path, text, error.span().unwrap_or_default()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    fn line_of(error: &Error) -> usize {
        let place = &error.places[0];
        place.text[..place.span.start].split('\n').count()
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
            assert_eq!(decode(Path::new("a"), &bytes).unwrap(), "1 가𝄞\n\n 2\n", "{bytes:?}");
        }
    }

    #[test]
    fn other_encodings_are_refused_at_their_line() {
        let cases: [(&[u8], usize); 5] = [
            (b"1\n\xB0\xA1\n", 2),
            (b"1\n2\n3\0\n\0", 3),
            (b"\xFF\xFE\0\x001\0\0\0", 1),
            (b"\xFF\xFE1\0\n\0\n", 2),
            (b"\xFF\xFE\0\xD81\0", 1),
        ];
        for (bytes, line) in cases {
            assert_eq!(line_of(&decode(Path::new("a"), bytes).unwrap_err()), line, "{bytes:?}");
        }
    }

    #[test]
    fn toml_errors_have_their_line() {
        #[derive(Debug, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Limits {
            runs: u32,
        }
        let parse = |text| parse_toml::<Limits>(Path::new("a.toml"), text);
        assert_eq!(parse("\nruns = 3").unwrap().runs, 3);
        for (text, line, cause) in [
            ("runs = 3\n\nrusn = 4\n", 3, "unknown key `rusn`"),
            ("# 가\nruns = 'x'", 2, "invalid type"),
            ("runs = 3\nruns = 4", 2, "duplicate key"),
            ("\nruns = “3”", 2, "quoted"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(line_of(&error) == line && error.message.contains(cause), "{error:?}");
        }
    }
}
