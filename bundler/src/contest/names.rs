//! Names that are safe for a file on any system, and for a binary.

use crate::support::error::{Error, Result};

const LONGEST: usize = 64;

/// A judge's domain, the prefix of its names, and how its problems' paths end. Each `*` is a part
/// of the name.
const JUDGES: [(&str, &str, &[&str]); 10] = [
    ("acmicpc.net", "boj", &["problem/*", "contest/problem/*/*"]),
    ("atcoder.jp", "atcoder", &["tasks/*"]),
    (
        "codeforces.com",
        "codeforces",
        &["contest/*/problem/*", "gym/*/problem/*", "problemset/problem/*/*"],
    ),
    ("judge.yosupo.jp", "library_checker", &["problem/*"]),
    ("codechef.com", "codechef", &["problems/*"]),
    ("cses.fi", "cses", &["problemset/task/*"]),
    ("dmoj.ca", "dmoj", &["problem/*"]),
    ("kattis.com", "kattis", &["problems/*"]),
    ("luogu.com.cn", "luogu", &["problem/*"]),
    ("yukicoder.me", "yukicoder", &["problems/no/*"]),
];

/// Checks a name that the user chose.
pub fn check(name: &str) -> Result<()> {
    const ADVICE: &str = "use ASCII letters, digits, `_` and `-`, as in `boj_1000`";
    Err(Error::input(if name.is_empty() || name.starts_with('-') || !is_plain(name) {
        format!("{name:?} cannot name a solution: {ADVICE}")
    } else if name.len() > LONGEST {
        format!("a solution's name has at most {LONGEST} characters")
    } else if is_reserved(name) {
        format!("`{name}` cannot name a solution: cargo or Windows reserves it")
    } else {
        return Ok(());
    }))
}

/// Checks the name that the user chose for a case. Unlike a solution's, it may be in any script.
pub fn check_case(name: &str) -> Result<()> {
    const ADVICE: &str = "use letters, digits, `_`, `-` and `.`, as in `edge-1`";
    let is_valid = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '-' | '.'))
        && name.chars().count() <= LONGEST;
    is_valid
        .then_some(())
        .ok_or_else(|| Error::input(format!("{name:?} cannot name a case: {ADVICE}")))
}

fn is_plain(name: &str) -> bool {
    name.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '_' | '-'))
}

fn is_reserved(name: &str) -> bool {
    let name = name.to_lowercase();
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    let is_port = port.is_some_and(|number| matches!(number.as_bytes(), [b'0'..=b'9']));
    let words = ["build", "deps", "examples", "incremental", "aux", "con", "nul", "prn"];
    is_port || words.contains(&name.as_str())
}

/// The name of the problem at `url`, if that is a known judge's. No other problem has it.
pub fn from_url(url: &str) -> Option<String> {
    let (host, path) = split_url(url)?;
    let (_, prefix, patterns) = JUDGES.iter().find(|(domain, ..)| {
        host.strip_suffix(domain).is_some_and(|front| front.is_empty() || front.ends_with('.'))
    })?;
    let id = patterns.iter().find_map(|pattern| captures(pattern, &path))?.join("_");
    let name = format!("{prefix}_{}", id.to_lowercase().replace('-', "_"));
    (is_plain(&id) && name.len() <= LONGEST).then_some(name)
}

/// A name for any problem, with room for a number after it. Another problem may have it too.
pub fn from_title(title: &str, url: &str) -> String {
    let mut name = slug(title);
    // Of a title in another script, nothing may be left, or only the problem's letter.
    if !title.is_ascii()
        && name.len() < 3
        && let Some((host, path)) = split_url(url)
    {
        let site = host.trim_start_matches("www.").split('.').next().unwrap_or_default();
        name = slug(&format!("{site} {} {name}", path.last().unwrap_or(&"")));
    }
    let is_taken =
        ["alloc", "core", "cpkit", "gen", "main", "std", "test"].contains(&name.as_str());
    if is_taken || is_reserved(&name) || syn::parse_str::<syn::Ident>(&name).is_err() {
        name = slug(&format!("problem {name}"));
    }
    name
}

fn slug(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("_").to_lowercase();
    slug.truncate(48);
    slug.trim_end_matches('_').to_owned()
}

/// The host and the parts of the path.
fn split_url(url: &str) -> Option<(String, Vec<&str>)> {
    let address = url.split_once("://")?.1.split(['?', '#']).next()?;
    let mut parts = address.split('/');
    let host = parts.next()?.to_lowercase();
    Some((host, parts.filter(|part| !part.is_empty()).collect()))
}

/// The parts of `path` that stand for each `*`, if it ends as `pattern` does.
fn captures<'a>(pattern: &str, path: &[&'a str]) -> Option<Vec<&'a str>> {
    let tail = &path[path.len().checked_sub(pattern.split('/').count())?..];
    let pairs = || pattern.split('/').zip(tail.iter().copied());
    let is_match = pairs().all(|(wanted, part)| wanted == "*" || wanted == part);
    is_match.then(|| pairs().filter_map(|(wanted, part)| (wanted == "*").then_some(part)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_judges_name_their_problems() {
        for (url, name) in [
            ("https://www.acmicpc.net/problem/1000", "boj_1000"),
            ("https://www.acmicpc.net/contest/problem/1054/3", "boj_1054_3"),
            ("https://atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", "atcoder_abc300_a"),
            ("https://codeforces.com/contest/1850/problem/B2#x", "codeforces_1850_b2"),
            ("https://m1.codeforces.com/problemset/problem/1850/B2", "codeforces_1850_b2"),
            ("https://codeforces.com/group/x/contest/2197/problem/A", "codeforces_2197_a"),
            ("https://codeforces.com/gym/102345/problem/C", "codeforces_102345_c"),
            ("https://judge.yosupo.jp/problem/unionfind", "library_checker_unionfind"),
            ("https://cses.fi/problemset/task/1068/", "cses_1068"),
        ] {
            assert_eq!(from_url(url).as_deref(), Some(name));
        }
        for url in [
            "",
            "https://notacmicpc.net/problem/1000",
            "https://www.acmicpc.net/problem/..",
            "https://www.acmicpc.net/problem/a\\b",
            "https://codeforces.com/contest/1850/problems",
        ] {
            assert_eq!(from_url(url), None, "{url}");
        }
    }

    #[test]
    fn any_title_gives_a_safe_name() {
        let long = "ab ".repeat(100);
        for (title, url, name) in [
            ("A. Two Sum!", "", "a_two_sum"),
            ("../../etc/x", "", "etc_x"),
            ("2048", "", "problem_2048"),
            ("NUL", "", "problem_nul"),
            ("Match", "", "problem_match"),
            ("두 수", "https://www.example.com/p/77?x", "example_77"),
            ("두 수", "", "problem"),
            (&long, "", &["ab"; 16].join("_")),
        ] {
            assert_eq!(from_title(title, url), name);
            check(name).unwrap();
        }
    }
}
