//! A running `cpkit listen`, and the browser's side of the conversation.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};

use serde_json::{Value, json};

use crate::harness::{Background, CPKIT, PATIENCE, Sandbox};

pub struct Listener {
    process: Background,
    pub port: u16,
    paths: Receiver<String>,
    messages: Receiver<String>,
}

/// A problem as the extension sends it.
pub fn problem(name: &str, url: &str) -> Value {
    json!({
        "name": name,
        "group": "Round 1",
        "url": url,
        "interactive": false,
        "memoryLimit": 128,
        "timeLimit": 2500,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5 5", "output": "10"}],
        "testType": "single",
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "languages": {"java": {"mainClass": "Main", "taskClass": "Task"}},
        "batch": {"id": "one", "size": 1},
    })
}

pub fn post(headers: &str, body: &str) -> String {
    format!("POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
}

fn lines_of(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    lines
}

impl Listener {
    pub fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let mut command = sandbox.command(CPKIT, &format!("listen --port 0 {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let paths = lines_of(child.stdout.take().unwrap());
        let messages = lines_of(child.stderr.take().unwrap());
        let mut listener = Self { process: Background(child), port: 0, paths, messages };
        let greeting = listener.says("Listening on 127.0.0.1:");
        listener.port =
            greeting.rsplit_once(':').unwrap().1.split('.').next().unwrap().parse().unwrap();
        listener
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The status of the answer to `request`.
    pub fn status_of(&self, request: &str) -> u16 {
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        // macOS reports an error if the listener has already closed its side.
        let _ = stream.shutdown(Shutdown::Write);
        let mut line = String::new();
        BufReader::new(stream).read_line(&mut line).unwrap();
        line.split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub fn offer(&self, problem: &Value) {
        let headers = format!(
            "Host: localhost:{}\r\nOrigin: chrome-extension://abcdef\r\n\
             Content-Type: application/json\r\n",
            self.port
        );
        assert_eq!(self.status_of(&post(&headers, &problem.to_string())), 200);
    }

    /// Sends `problem`, waits until it is saved, and gives the path of its solution.
    pub fn send(&self, problem: &Value) -> String {
        self.offer(problem);
        self.next_path()
    }

    pub fn next_path(&self) -> String {
        self.paths.recv_timeout(PATIENCE).unwrap().replace('\\', "/")
    }

    /// The next message that has `text` in it.
    #[track_caller]
    pub fn says(&self, text: &str) -> String {
        let mut others = Vec::new();
        while let Ok(message) = self.messages.recv_timeout(PATIENCE) {
            if message.contains(text) {
                return message;
            }
            others.push(message);
        }
        panic!("no `{text}` in {others:#?}");
    }

    pub fn exit_status(mut self) -> Option<i32> {
        let closed = self.paths.recv_timeout(PATIENCE);
        assert_eq!(closed, Err(mpsc::RecvTimeoutError::Disconnected));
        self.process.0.wait().unwrap().code()
    }
}
