//! Times and sizes, as people write them in flags and settings and read them in messages.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(try_from = "toml::Value")]
pub struct Seconds(pub f64);

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse() {
            Ok(seconds @ 0.001..=999.0) => Ok(Self(seconds)),
            _ => Err(format!("expected a number of seconds from 0.001 to 999, not {text}")),
        }
    }
}

impl TryFrom<toml::Value> for Seconds {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.to_string().parse()
    }
}

/// A size that is written in MB of 1,048,576 bytes, and held in bytes.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(try_from = "toml::Value")]
pub struct Megabytes(pub u64);

impl FromStr for Megabytes {
    type Err = String;

    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is in range")]
    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<f64>() {
            Ok(size @ 1.0..=65536.0) => Ok(Self((size * 1024.0) as u64 * 1024)),
            _ => Err(format!("expected a number of MB from 1 to 65536, not {text}")),
        }
    }
}

impl TryFrom<toml::Value> for Megabytes {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.to_string().parse()
    }
}

/// cpkit writes only limits that are whole MB.
impl Serialize for Megabytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0 / MB)
    }
}

/// `2 s`, `0.25 s`.
pub fn show_time(time: Duration) -> String {
    format!("{} s", show_decimal(time.as_secs_f64(), 3))
}

/// `256 MB`, `1.5 KB`, `12 bytes`.
#[allow(clippy::cast_precision_loss, reason = "one decimal is shown")]
pub fn show_size(bytes: u64) -> String {
    match bytes {
        1 => "1 byte".to_owned(),
        ..1024 => format!("{bytes} bytes"),
        1024..MB => format!("{} KB", show_decimal(bytes as f64 / 1024.0, 1)),
        _ => format!("{} MB", show_decimal(bytes as f64 / MB as f64, 1)),
    }
}

/// `value` to at most `decimals` places, which must be one or more.
pub fn show_decimal(value: f64, decimals: usize) -> String {
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
