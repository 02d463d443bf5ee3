//! Takes problems from the Competitive Companion browser extension.
//!
//! The extension sends each problem as JSON, in a POST to a few well-known ports of localhost.
//!
//! ```text
//! {"name": "A+B", "url": "...", "timeLimit": 2000, "tests": [{"input": "1 2", "output": "3"}]}
//! ```

mod http;
mod task;

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crate::support::error::{Error, OrFail, Result};
use http::{Connection, HttpError};
pub use task::Task;

/// The extension sends to all of these. Those of the best-known editor plug-ins come last.
const PORTS: [u16; 7] = [10043, 4244, 6174, 10042, 1327, 10045, 27121];
const MOST_CONNECTIONS: usize = 64;

/// Gives each task as it comes, or the reason why a request was turned away.
pub struct Listener {
    pub port: u16,
    requests: Receiver<Result<Task>>,
    /// How many tasks have come of each batch that is not complete yet.
    batches: HashMap<String, usize>,
}

impl Listener {
    /// Listens on loopback: at `port`, or else at the first of the extension's ports that is free.
    pub fn start(port: Option<u16>) -> Result<Self> {
        let sockets = match port {
            Some(port) => bind(port).or_fail(format!("cannot listen on port {port}"))?,
            None => PORTS.into_iter().find_map(|port| bind(port).ok()).ok_or_else(|| {
                Error::machine(format!("cannot listen on any of the ports {PORTS:?}"))
                    .help("add another in the extension's options, and give it with --port")
            })?,
        };
        let port = sockets[0].local_addr().or_fail("cannot listen")?.port();
        let (sender, requests) = mpsc::channel();
        for socket in sockets {
            let sender = Arc::new(sender.clone());
            thread::spawn(move || accept(&socket, &sender));
        }
        Ok(Self { port, requests, batches: HashMap::new() })
    }
}

impl Iterator for Listener {
    type Item = Result<Task>;

    fn next(&mut self) -> Option<Result<Task>> {
        let mut request = self.requests.recv().ok()?;
        if let Ok(Task { batch, .. }) = &mut request {
            batch.received = self.batches.remove(&batch.id).unwrap_or(0) + 1;
            if batch.received < batch.size {
                self.batches.insert(batch.id.clone(), batch.received);
            }
        }
        Some(request)
    }
}

/// A browser may take `localhost` to be either address.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
        Ok(second) => Ok(vec![first, second]),
        Err(error) if error.kind() == ErrorKind::AddrInUse && port != 0 => Err(error),
        Err(_) => Ok(vec![first]),
    }
}

/// Gives each connection a thread, so that a silent one holds up no other.
fn accept(socket: &TcpListener, requests: &Arc<Sender<Result<Task>>>) {
    loop {
        // Each connection holds one reference. Those over the limit wait in the system's queue.
        let is_under_limit = Arc::strong_count(requests) <= MOST_CONNECTIONS;
        if is_under_limit && let Ok((stream, _)) = socket.accept() {
            let requests = Arc::clone(requests);
            thread::spawn(move || serve(Connection::new(stream), &requests));
        } else {
            thread::sleep(Duration::from_millis(10));
        }
    }
}

fn serve(mut connection: Connection, requests: &Sender<Result<Task>>) {
    let Some(body) = connection.read_post().transpose() else { return };
    let task = body.and_then(|body| Task::parse(&body).map_err(|it| HttpError::malformed(&it)));
    // The extension waits for half a second only, so the answer goes before any work is done.
    let task = task.inspect(|_| connection.answer("200 OK", "")).map_err(|error| {
        let reason = super::template::one_line(&error.reason);
        connection.answer(error.status, &format!("{reason}\n"));
        Error::input(format!("refused a request: {reason}"))
    });
    // The receiver goes away only when the program is ending.
    let _ = requests.send(task);
    connection.close();
}
