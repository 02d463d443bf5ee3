//! `cpkit.toml`, as people save it.

use crate::harness::Sandbox;

fn ways_of_saving(text: &str) -> [Vec<u8>; 5] {
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    [
        text.into(),
        format!("{text}\n\n\n").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
    ]
}

#[test]
fn every_way_of_saving_gives_the_same_settings() {
    let sandbox = Sandbox::package();
    sandbox.write("틀.rs", "fn main() {} // mine\n");
    for (number, saved) in ways_of_saving("# 설정\n\ntemplate = \"틀.rs\"").iter().enumerate() {
        sandbox.write("cpkit.toml", saved);
        let source = sandbox.cpkit(&format!("new p{number}")).succeeds().path();
        assert_eq!(sandbox.read(&source), "fn main() {} // mine\n");
    }
}

#[test]
fn a_mistake_has_the_same_line_however_it_was_saved() {
    let sandbox = Sandbox::package();
    for saved in ways_of_saving("judge = \"boj\"\n\n[judges.boj]\nedtion = 2021") {
        sandbox.write("cpkit.toml", saved);
        sandbox.cpkit("bundle").fails_with(["cpkit.toml:4", "unknown key `edtion`"]);
    }
    sandbox.write("cpkit.toml", b"judge = \"boj\"\n# \xBC\xB3\xC1\xA4\n");
    sandbox.cpkit("bundle").fails_with(["cpkit.toml:2", "not UTF-8"]);
}
