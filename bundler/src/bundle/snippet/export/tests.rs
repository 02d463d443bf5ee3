//! Each export is read back by its editor's rules. Anything that would expand is a failure.

use std::collections::BTreeMap;

use super::{Format, export};
use crate::bundle::snippet::tests::library;
use crate::bundle::snippet::{Description, Library, Snippet, Style};

type Codes = BTreeMap<String, String>;

const AWKWARD: &str = r#"/// `code`, `!p snip.rv = 1` and \`escaped\` ticks.
macro_rules! each { ($($x:expr),*) => { $crate::f(${count($x)}) } }

const TEXT: &str = "$1 ${2} ${3:three} \\$4 \\\\ \n $TM_FILENAME ${VISUAL} {} \\{ 가 \
endsnippet
snippet other
# not a comment
	tab, then spaces at the end  
";
"#;

fn unescape(line: &str, escapable: &str, active: &str) -> String {
    let (mut code, mut characters) = (String::new(), line.chars().peekable());
    while let Some(character) = characters.next() {
        assert!(!active.contains(character), "`{character}` would expand in: {line}");
        let escaped = characters.next_if(|&next| character == '\\' && escapable.contains(next));
        code.push(escaped.unwrap_or(character));
    }
    code + "\n"
}

fn read_vscode(file: &str) -> Codes {
    let snippets: BTreeMap<String, serde_json::Value> = serde_json::from_str(file).unwrap();
    let read = |snippet: serde_json::Value| {
        let lines = snippet["body"].as_array().unwrap().iter();
        let code = lines.map(|line| unescape(line.as_str().unwrap(), "\\$}", "$")).collect();
        (snippet["prefix"].as_str().unwrap().to_owned(), code)
    };
    snippets.into_values().map(read).collect()
}

fn read_ultisnips(file: &str) -> Codes {
    let (mut codes, mut lines) = (Codes::new(), file.lines());
    while let Some(head) = lines.find(|line| !line.is_empty()) {
        let [trigger, _, " b"] = head.split('"').collect::<Vec<_>>()[..] else { panic!("{head}") };
        let body = lines.by_ref().take_while(|line| line.trim_end() != "endsnippet");
        let code = body.map(|line| unescape(line.trim_start_matches("`!v ''`"), "\\${}`", "$`"));
        codes.insert(trigger.strip_prefix("snippet ").unwrap().trim().to_owned(), code.collect());
    }
    codes
}

fn read_neosnippet(file: &str) -> Codes {
    let (mut codes, mut name) = (Codes::new(), "");
    for line in file.lines() {
        name = line.strip_prefix("snippet ").unwrap_or(name);
        if let Some(line) = line.strip_prefix('\t') {
            *codes.entry(name.to_owned()).or_default() += &unescape(line, "\\$`", "$`");
        }
    }
    codes
}

fn assert_read_back(snippets: &[(Description, Snippet)]) {
    let code =
        |(it, snippet): &(Description, Snippet)| (it.name.clone(), snippet.bundle.text.clone());
    let expected: Codes = snippets.iter().map(code).collect();
    assert_eq!(read_vscode(&export(Format::Vscode, snippets)), expected);
    assert_eq!(read_ultisnips(&export(Format::Ultisnips, snippets)), expected);
    assert_eq!(read_neosnippet(&export(Format::Neosnippet, snippets)), expected);
}

#[test]
fn awkward_code_reads_back() {
    let mut snippets = library("pub mod a { pub fn f() {} } pub mod b { pub fn f() {} }")
        .cut_each(Style::Readable)
        .unwrap();
    for (description, snippet) in &mut snippets {
        description.summary = "Says \"$1\" and `more`".to_owned();
        snippet.bundle.text = AWKWARD.to_owned();
    }
    assert_read_back(&snippets);
}

#[test]
fn the_kits_library_reads_back() {
    let snippets = Library::open(None, None).unwrap().cut_each(Style::Minified).unwrap();
    assert!(snippets.iter().any(|(description, _)| description.name == "Input"));
    assert_read_back(&snippets);
}
