//! Takes problems from the Competitive Companion browser extension.

mod http;
mod problem;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use http::{Connection, Refusal};
pub use problem::{Problem, Sample, one_line};

/// The extension sends to all of these. Those of the best-known editor plug-ins come last.
const PORTS: [u16; 7] = [10043, 4244, 6174, 10042, 1327, 10045, 27121];
const MOST_CONNECTIONS: usize = 64;

pub enum Event {
    Received(Box<Problem>),
    /// A request was turned away, for this reason.
    Refused(String),
}

pub struct Listener {
    pub port: u16,
    pub events: Receiver<Event>,
}

/// Listens on loopback: at `port`, or else at the first of the extension's ports that is free.
pub fn listen(port: Option<u16>) -> Result<Listener> {
    let sockets = match port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => match PORTS.into_iter().find_map(|port| bind(port).ok()) {
            Some(sockets) => sockets,
            None => bail!(
                "cannot listen on any of the ports {PORTS:?}\n\
                 help: add another in the extension's options, and give it with --port"
            ),
        },
    };
    let port = sockets[0].local_addr()?.port();
    let (sender, events) = mpsc::channel();
    for socket in sockets {
        let sender = Arc::new(sender.clone());
        thread::spawn(move || accept(&socket, &sender));
    }
    Ok(Listener { port, events })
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
fn accept(socket: &TcpListener, events: &Arc<Sender<Event>>) {
    loop {
        // Each connection holds one reference. Those over the limit wait in the system's queue.
        let has_room = Arc::strong_count(events) <= MOST_CONNECTIONS;
        if has_room && let Ok((stream, _)) = socket.accept() {
            let events = Arc::clone(events);
            thread::spawn(move || serve(Connection::new(stream), &events));
        } else {
            thread::sleep(Duration::from_millis(10));
        }
    }
}

fn serve(mut connection: Connection, events: &Sender<Event>) {
    let Some(body) = connection.read_post().transpose() else { return };
    let malformed = |error: anyhow::Error| Refusal::malformed(&format!("{error:#}"));
    // The extension waits for half a second only, so the answer goes before any work is done.
    let event = match body.and_then(|body| Problem::parse(&body).map_err(malformed)) {
        Ok(problem) => {
            connection.answer("200 OK", "");
            Event::Received(Box::new(problem))
        }
        Err(Refusal { status, reason }) => {
            let reason = one_line(&reason);
            connection.answer(status, &format!("{reason}\n"));
            Event::Refused(reason)
        }
    };
    // The receiver goes away only when the program is ending.
    let _ = events.send(event);
    connection.close();
}
