//! Decides the `cfg` predicates that cargo would, and leaves the rest to the judge.
//!
//! ```text
//! any(unix, feature = "on")    true
//! all(unix, feature = "on")    undecided, and written as all(unix, all())
//! ```

use std::collections::BTreeSet;
use std::env::consts::{ARCH, OS};
use std::ops::Range;

use crate::bundle::syntax::{Code, Kind, Token, glue, string_value};
use crate::project::{BUNDLE_CFG, Crate, CrateSettings, SHOW_CFG};

/// What is switched on for one crate.
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Names, each perhaps with a value: the features, and what the build script sets.
    on: BTreeSet<(String, Option<String>)>,
    /// For a crate from a registry, the names that the judge's flags set; its other switches are
    /// off. Any switch in the user's own code may be meant for the judge, and there this is `None`.
    left_to_judge: Option<Vec<String>>,
    /// Whether `on` has all that is on, so that nothing is left to the judge.
    is_complete: bool,
}

impl Config {
    pub fn new(krate: &Crate, settings: &CrateSettings) -> Self {
        let features = krate.features.iter().map(|name| ("feature".to_owned(), Some(name.clone())));
        let cfgs = settings.cfgs.iter().map(String::as_str);
        let judges = settings.judge_cfgs.iter().map(|cfg| split(cfg).0);
        Self {
            on: features.chain(cfgs.chain([BUNDLE_CFG]).map(split)).collect(),
            left_to_judge: krate.is_from_registry().then(|| judges.collect()),
            is_complete: false,
        }
    }

    /// What is on for a compiler that prints `cfgs` for `--print cfg`.
    pub fn of_compiler(cfgs: &str) -> Self {
        Self { on: cfgs.lines().map(split).collect(), left_to_judge: None, is_complete: true }
    }

    pub fn has_any_on(&self, name: &str) -> bool {
        self.on.iter().any(|(on, _)| on == name)
    }

    /// The value of the predicate in `range`; `None` when the judge decides it.
    pub fn decide(&self, code: &Code, range: Range<usize>) -> Option<bool> {
        let (start, name) = (range.start, code.text(range.start));
        let range = start..range.end - usize::from(code.back(range.end, 1) == ",");
        if !code.is(start, Kind::Word) {
            return None;
        }
        if code.text(start + 1) == "(" {
            let parts = code.comma_separated(code.inside(start + 1));
            let values: Vec<_> = parts.into_iter().map(|part| self.decide(code, part)).collect();
            // One false decides an `all`, and one true an `any`, whatever the judge makes of the rest.
            let unless = |decisive: bool| {
                let is_decided = values.contains(&Some(decisive));
                (is_decided || !values.contains(&None)).then_some(is_decided == decisive)
            };
            return match (name, &values[..]) {
                ("all", _) => unless(false),
                ("any", _) => unless(true),
                ("not", [value]) => value.map(|value| !value),
                _ => None,
            };
        }
        if code.has(range.clone(), "$") {
            return None;
        }
        if name == "true" || self.switch_at(code, start) == Some(range.end) {
            return Some(true);
        }
        let is_off = matches!(
            name,
            "false" | "feature" | "test" | "doc" | "doctest" | "docsrs" | "miri" | "clippy"
        );
        let is_off = is_off || name == SHOW_CFG;
        let is_unset =
            |set: &Vec<String>| !is_set_by_rustc(name) && !set.iter().any(|it| it == name);
        let is_published = self.left_to_judge.is_some();
        let value = string_value(code.text(start + 2)).filter(|_| code.text(start + 1) == "=");
        let is_off = is_off || (is_published && value.is_some_and(|it| is_exotic(name, &it)));
        (is_off || self.is_complete || self.left_to_judge.as_ref().is_some_and(is_unset))
            .then_some(false)
    }

    /// Where the switch at `start` ends, if it is one that is on.
    pub fn switch_at(&self, code: &Code, start: usize) -> Option<usize> {
        let name =
            code.name(start).filter(|name| self.has_any_on(name) && code.back(start, 1) != "$")?;
        let has_value = code.text(start + 1) == "=" && code.is(start + 2, Kind::Literal);
        let value = has_value.then(|| string_value(code.text(start + 2))).flatten();
        let is_on = self.on.contains(&(name.to_owned(), value.map(Into::into)));
        is_on.then_some(start + if has_value { 3 } else { 1 })
    }

    /// The tokens in `range`, with `all()` for each switch that is on. The judge has them all off.
    pub fn settle<'a>(&self, code: &Code<'a>, range: Range<usize>) -> Vec<Token<'a>> {
        let mut tokens = Vec::new();
        let mut index = range.start;
        while index < range.end {
            let token = code[index];
            if let Some(end) = self.switch_at(code, index) {
                let mut always = glue("all()", token.origin);
                always[0].lead = token.lead;
                tokens.extend(always);
                index = end;
            } else {
                tokens.push(token);
                index += 1;
            }
        }
        tokens
    }
}

/// Whether `name = "value"` holds neither for a judge nor for this machine. Without the code for such
/// targets, libc is a fraction of its size.
fn is_exotic(name: &str, value: &str) -> bool {
    const SYSTEMS: &[&str] = &["linux", "macos", "windows"];
    const PROCESSORS: &[&str] = &["aarch64", "x86", "x86_64"];
    let usual = match name {
        "target_os" => SYSTEMS,
        "target_arch" => PROCESSORS,
        "target_family" => &["unix", "windows"],
        "target_env" => &["", "gnu", "msvc", "musl"],
        "target_vendor" => &["apple", "pc", "unknown"],
        "target_endian" => &["little"],
        "target_pointer_width" => &["32", "64"],
        _ => return false,
    };
    SYSTEMS.contains(&OS) && PROCESSORS.contains(&ARCH) && !usual.contains(&value)
}

/// The name and the value of `name` or `name="value"`.
fn split(cfg: &str) -> (String, Option<String>) {
    match cfg.split_once('=') {
        Some((name, value)) => (name.trim().into(), string_value(value.trim()).map(Into::into)),
        None => (cfg.trim().to_owned(), None),
    }
}

fn is_set_by_rustc(name: &str) -> bool {
    name.starts_with("target_")
        || matches!(name, "unix" | "windows" | "debug_assertions" | "overflow_checks" | "panic")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bundle::syntax::{FileId, lex};
    use crate::project::edition::Edition;

    #[test]
    fn only_what_cargo_sets_is_decided() {
        let mut krate = Crate::without_package("lib", "lib.rs".as_ref(), Edition::E2021);
        krate.features.insert("on".to_owned());
        let settings = CrateSettings { cfgs: vec!["mode=\"fast\"".to_owned()], ..<_>::default() };
        let config = Config::new(&krate, &settings);
        for (predicate, expected) in [
            (r#"feature = "on""#, Some(true)),
            (r#"feature = "off""#, Some(false)),
            (r#"all(mode = "fast", not(test),)"#, Some(true)),
            (r#"any(unix, feature = "on")"#, Some(true)),
            (r#"all(unix, feature = "on")"#, None),
            ("all(ONLINE_JUDGE, test)", Some(false)),
            ("all(debug_assertions, not(cpkit_bundle))", Some(false)),
            ("not(ONLINE_JUDGE)", None),
            ("feature = $name", None),
        ] {
            let code = lex(predicate, FileId::default()).unwrap().code;
            assert_eq!(config.decide(&code, 0..code.len()), expected, "{predicate}");
        }
    }
}
