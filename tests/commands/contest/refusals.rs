//! The requests that `cpkit listen` turns away.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use super::listener::{Listener, post, problem};
use crate::harness::Sandbox;

/// Each request gets its status and a message with its cause, and leaves no trace.
fn assert_refused(requests: &[(String, u16, &str)]) {
    let sandbox = Sandbox::package();
    let before = sandbox.files();
    let listener = Listener::start(&sandbox, "");
    for (request, status, cause) in requests {
        assert_eq!(listener.status_of(request), *status, "{request:.200}");
        assert!(listener.says("refused a request").contains(cause), "{request:.200}");
    }
    assert_eq!(sandbox.files(), before);
    assert_eq!(listener.send(&problem("Good", "")), "src/bin/good.rs");
}

#[test]
fn web_pages_are_refused() {
    let from = |header: &str| post(&format!("{header}\r\n"), &problem("A", "").to_string());
    assert_refused(&[
        (from("Origin: https://example.com"), 403, "web page"),
        (from("origin: http://localhost:8000"), 403, "web page"),
        (from("Origin: null"), 403, "web page"),
        (from("Referer: https://example.com/chrome-extension://"), 403, "web page"),
        (from("Host: localhost.example.com:10043"), 403, "not to localhost"),
        (from("Content-Type: text/plain"), 415, "application/json"),
        ("OPTIONS / HTTP/1.1\r\nOrigin: https://example.com\r\n\r\n".into(), 403, "web page"),
        ("GET / HTTP/1.1\r\n\r\n".into(), 405, "not a POST"),
    ]);
}

#[test]
fn oversized_requests_are_refused() {
    let many = json!({"name": "A", "tests": vec![json!({"input": "", "output": ""}); 1001]});
    assert_refused(&[
        ("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n".into(), 413, "limit"),
        (post("", &" ".repeat(17 << 20)), 413, "limit"),
        (post(&format!("Cookie: {}\r\n", "x".repeat(100_000)), ""), 431, "headers"),
        (post("", &many.to_string()), 400, "1001 tests"),
    ]);
}

#[test]
fn malformed_requests_are_refused() {
    let deep = format!(r#"{{"name": "A", "languages": {}"#, "[".repeat(100_000));
    assert_refused(&[
        ("\u{16}\u{3}\u{1}".into(), 400, "not HTTP"),
        ("POST / HTTP/1.1\r\nHost: loc".into(), 400, "before its end"),
        ("POST / HTTP/1.1\r\nContent-Length: 50\r\n\r\n{}".into(), 400, "before its end"),
        ("POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n".into(), 400, "`-1`"),
        ("POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n".into(), 411, "Length"),
        (post("", ""), 400, "not a problem"),
        (post("", r#"{"name": "A"}"#), 400, "missing field `tests`"),
        (post("", r#"{"name": "A", "tests": [{"input": 1}]}"#), 400, "expected a string"),
        (post("", &deep), 400, "not a problem"),
    ]);
}

#[test]
fn a_slow_sender_holds_up_no_other() {
    let sandbox = Sandbox::package();
    let listener = Listener::start(&sandbox, "");
    let mut slow = listener.connect();
    slow.write_all(post("Expect: 100-continue\r\n", "body").trim_end_matches("body").as_bytes())
        .unwrap();
    let first_line = BufReader::new(&slow).lines().next().unwrap().unwrap();
    assert_eq!(first_line, "HTTP/1.1 100 Continue");
    assert_eq!(listener.send(&problem("Quick", "")), "src/bin/quick.rs");
    assert!(listener.says("").starts_with("quick"), "the slow one had to time out first");
}

#[test]
fn a_port_in_use_is_named() {
    let sandbox = Sandbox::package();
    let first = Listener::start(&sandbox, "");
    let second = sandbox.cpkit(&format!("listen --port {}", first.port));
    second.fails_with([format!("cannot listen on port {}", first.port)]);
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_only() {
    let sandbox = Sandbox::package();
    let listener = Listener::start(&sandbox, "");
    let port = format!(":{:04X}", listener.port);
    let table = |name| std::fs::read_to_string(format!("/proc/net/{name}")).unwrap_or_default();
    let sockets = table("tcp") + &table("tcp6");
    let rows = sockets.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let listening = rows.filter(|row| row[3] == "0A");
    let addresses: Vec<_> = listening.filter_map(|row| row[1].strip_suffix(&port)).collect();
    let loopback = ["0100007F", "00000000000000000000000001000000"];
    assert!(addresses == loopback || addresses == loopback[..1], "{addresses:?}");
}
