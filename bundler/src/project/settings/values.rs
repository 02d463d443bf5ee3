//! The values in a profile. Each is checked as it is parsed, so that an error has its line.

use serde::{Deserialize, Serialize};
use toml::Value;

use crate::project::edition::Edition;

#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
pub enum SourceLimit {
    Bytes(usize),
    Characters(usize),
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(try_from = "Value")]
pub enum Stack {
    Bytes(u64),
    Unlimited,
}

impl TryFrom<Value> for Stack {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let stack = match value.as_str() {
            Some("unlimited") => Some(Self::Unlimited),
            text => text.and_then(bytes).map(Self::Bytes),
        };
        stack.ok_or(r#"expected a size such as "256 MiB", or "unlimited""#)
    }
}

/// A source limit, or none at all.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Limit(pub Option<SourceLimit>);

impl TryFrom<Value> for Limit {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let text = value.as_str().unwrap_or_default();
        let limit = match quantity(text) {
            _ if text == "unlimited" => return Ok(Self(None)),
            Some((count, "characters")) => count.try_into().ok().map(SourceLimit::Characters),
            _ => bytes(text).and_then(|count| count.try_into().ok()).map(SourceLimit::Bytes),
        };
        let expected =
            r#"expected a size such as "512 KiB" or "100000 characters", or "unlimited""#;
        limit.map(Some).map(Self).ok_or(expected)
    }
}

/// A positive whole number, and the unit after it.
fn quantity(text: &str) -> Option<(u64, &str)> {
    let unit = text.trim_start_matches(|it: char| it.is_ascii_digit());
    let count = text[..text.len() - unit.len()].parse().ok().filter(|&count| count > 0)?;
    Some((count, unit.trim()))
}

fn bytes(text: &str) -> Option<u64> {
    let (count, unit) = quantity(text)?;
    count.checked_mul(match unit.to_lowercase().as_str() {
        "b" | "bytes" => 1,
        "kb" => 1_000,
        "mb" => 1_000_000,
        "gb" => 1_000_000_000,
        "kib" => 1 << 10,
        "mib" => 1 << 20,
        "gib" => 1 << 30,
        _ => return None,
    })
}

/// The text of a year or a date, which people write with or without quotes.
fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The one to three numbers of a version.
pub fn numbers(version: &str) -> Option<Vec<u64>> {
    let numbers: Vec<_> = version.split('.').map(|it| it.parse().ok()).collect::<Option<_>>()?;
    (numbers.len() <= 3).then_some(numbers)
}

/// A release of rustc.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Release(pub String);

impl TryFrom<Value> for Release {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) if matches!(numbers(&text).as_deref(), Some([1, _, ..])) => {
                Ok(Self(text))
            }
            // Without its quotes, 1.70 would be read as 1.7.
            _ => Err(r#"expected a version in quotes, such as "1.70""#),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Year(pub Edition);

impl TryFrom<Value> for Year {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        Edition::from_year(&unquoted(&value)).map(Self).ok_or("expected 2015, 2018, 2021 or 2024")
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Date(pub String);

impl TryFrom<Value> for Date {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let text = unquoted(&value);
        match numbers(&text.replace('-', ".")).as_deref() {
            Some([2000..=9999, 1..=12] | [2000..=9999, 1..=12, 1..=31]) => Ok(Self(text)),
            _ => Err(r#"expected a date such as "2025-06" or "2025-06-30""#),
        }
    }
}

/// A package's name, perhaps with `@` and a version.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct CrateSpec(pub String);

impl TryFrom<String> for CrateSpec {
    type Error = String;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (name, version) = text.split_once('@').unwrap_or((&text, "0"));
        let is_name = name.chars().all(|it| it.is_alphanumeric() || matches!(it, '-' | '_'));
        if is_name && !name.is_empty() && numbers(version).is_some() {
            Ok(Self(text))
        } else {
            Err(format!(r#"expected a crate such as "rand" or "rand@0.9.2", not "{text}""#))
        }
    }
}

/// The name of a host, in lower case.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Host(pub String);

impl TryFrom<String> for Host {
    type Error = String;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_label = |label: &str| {
            !label.is_empty() && label.chars().all(|it| it.is_alphanumeric() || it == '-')
        };
        if text.split('.').all(is_label) {
            Ok(Self(text.to_lowercase()))
        } else {
            Err(format!(r#"expected a host such as "codeforces.com", not "{text}""#))
        }
    }
}
