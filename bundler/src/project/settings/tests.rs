use super::*;
use crate::project::edition::Edition;

fn parse(source: &str) -> Result<Settings> {
    Settings::default().amended(Path::new("cpkit.toml"), source)
}

fn default_judge(source: &str) -> Profile {
    parse(source).unwrap().judge(None).unwrap().unwrap()
}

#[test]
fn the_built_in_judges_are_dated_and_none_is_the_default() {
    let settings = Settings::default();
    let names: Vec<_> = settings.judges.keys().collect();
    let expected = "atcoder boj codeforces codingame dmoj kattis library-checker luogu qoj";
    assert_eq!(names, expected.split(' ').collect::<Vec<_>>());
    assert!(settings.judges.values().all(|judge| judge.as_of.is_some()));
    assert!(settings.judge(None).unwrap().is_none());
    let limit = |name: &str| settings.judges[name].source_limit.unwrap();
    assert_eq!(limit("boj"), SourceLimit::Bytes(524_288));
    assert_eq!(limit("codeforces"), SourceLimit::Bytes(64_000));
    assert_eq!(limit("codingame"), SourceLimit::Characters(100_000));
}

#[test]
fn a_table_changes_only_the_keys_it_has() {
    let boj = default_judge(
        "judge = 'boj'\n[judges.boj]\nrustc = '1.80.1'\nsource-limit = 'unlimited'\nas-of = 2027-01-05",
    );
    assert_eq!(boj.rustc.as_deref(), Some("1.80.1"));
    assert_eq!(boj.as_of.as_deref(), Some("2027-01-05"));
    assert_eq!((boj.source_limit, boj.editions[0]), (None, Edition::E2021));
}

#[test]
fn a_new_judge_can_be_the_default_and_a_name_overrides_it() {
    let source = "judge = 'club'\n[judges.club]\nedition = 2018\nstack = '64MiB'";
    let club = default_judge(source);
    assert_eq!(
        (club.editions.clone(), club.stack),
        (vec![Edition::E2018], Some(Stack::Bytes(64 << 20)))
    );
    assert_eq!(club.flags, ["-O"]);
    assert_eq!(parse(source).unwrap().judge(Some("boj")).unwrap().unwrap().name, "boj");
}

#[test]
fn a_provided_crate_stands_in_for_compatible_versions() {
    let judge =
        default_judge("judge = 'x'\njudges.x.crates = ['a', 'b@0.5.2', 'c@1.4', 'd@0.0.3', 'e@2']");
    let provides = |name, version: &str| judge.provides(name, &version.parse().unwrap());
    assert!(provides("a", "9.0.0") && !provides("z", "9.0.0"));
    assert!(provides("b", "0.5.0") && provides("b", "0.5.9") && !provides("b", "0.4.2"));
    assert!(provides("c", "1.9.0") && !provides("c", "2.4.0") && !provides("c", "0.4.0"));
    assert!(provides("d", "0.0.3") && !provides("d", "0.0.4"));
    assert!(provides("e", "2.1.0") && !provides("e", "1.0.0"));
}

#[test]
fn a_release_is_older_only_by_the_numbers_that_are_stated() {
    let judge = default_judge("judge = 'x'\njudges.x.crates = ['a', 'b@0.5.2', 'c@1.4']");
    let older = |name, version: &str| {
        judge.older_release(name, &version.parse().unwrap()).map(|it| it.to_string())
    };
    assert_eq!(older("b", "0.5.3").as_deref(), Some("0.5.2"));
    assert_eq!(older("c", "1.5.0").as_deref(), Some("1.4.0"));
    for (name, version) in [("a", "9.0.0"), ("b", "0.5.2"), ("b", "0.5.0"), ("c", "1.4.9")] {
        assert_eq!(older(name, version), None, "{name} {version}");
    }
}

#[test]
fn an_address_has_the_judge_of_its_host() {
    let source = "judge = 'qoj'\njudges.a.hosts = ['DMOJ.ca']\njudges.b.hosts = ['nus.kattis.com']";
    let settings = parse(source).unwrap();
    for (url, judge) in [
        ("https://m1.Codeforces.com/contest/1/problem/A", "codeforces"),
        ("codeforces.net:443/gym/1", "codeforces"),
        ("https://www.acmicpc.net/problem/1000", "boj"),
        ("https://open.kattis.com/problems/hello", "kattis"),
        ("https://nus.kattis.com/problems/hello", "b"),
        ("https://dmoj.ca/problem/aplusb", "a"),
        ("https://notatcoder.jp/atcoder.jp", "qoj"),
        ("", "qoj"),
    ] {
        assert_eq!(settings.judge_at(url).unwrap().name, judge, "{url}");
    }
    assert!(Settings::default().judge_at("https://example.com/1").is_none());
}

#[test]
fn each_mistake_has_its_line() {
    for (mistake, cause) in [
        ("juge = 'boj'", "unknown key `juge`"),
        ("judge = 'atcodr'", "did you mean `atcoder`?"),
        ("judge = 'spoj1'", "add [judges.spoj1]"),
        ("judges.boj = 3", "a table such as"),
        ("judges.boj.source_limit = '1 KB'", "unknown key `source_limit`"),
        ("judges.boj.source-limit = 512", "512 KiB"),
        ("judges.boj.source-limit = '0 KB'", "512 KiB"),
        ("judges.boj.stack = '99999999999 GiB'", "256 MiB"),
        ("judges.boj.rustc = 1.70", "in quotes"),
        ("judges.boj.edition = '2020'", "2021 or 2024"),
        ("judges.boj.as-of = 'June'", "a date"),
        ("judges.boj.hosts = ['https://boj.kr']", "a host such as"),
        ("judges.boj.no-default-features = 'yes'", "a boolean"),
        ("judges.boj.flags = '-O'", "a sequence"),
        ("judges.boj.crates = ['rand 0.8']", "not \"rand 0.8\""),
    ] {
        let error = parse(&format!("# settings\n\n{mistake}\n")).unwrap_err();
        assert!(error.places[0].span.start >= "# settings\n\n".len(), "{error:?}");
        assert!(format!("{} {:?}", error.message, error.notes).contains(cause), "{error:?}");
    }
}
