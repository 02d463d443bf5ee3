//! One POST a connection, within limits of size and time, and from no web page.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const LARGEST_HEAD: usize = 64 << 10;
const LARGEST_BODY: u64 = 16 << 20;
const TIMEOUT: Duration = Duration::from_secs(10);

/// Why a request is turned away.
pub struct HttpError {
    pub status: &'static str,
    pub reason: String,
}

impl HttpError {
    fn new(status: &'static str, reason: &str) -> Self {
        Self { status, reason: reason.to_owned() }
    }

    pub fn malformed(reason: &str) -> Self {
        Self::new("400 Bad Request", reason)
    }
}

/// The sizes of the two parts of a request, in bytes.
struct Lengths {
    head: usize,
    body: u64,
}

pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error, and so ends the reading as it should.
        let left = self.deadline.saturating_duration_since(Instant::now());
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, deadline: Instant::now() + TIMEOUT }
    }

    /// The request's body, or `None` if nothing came: browsers open connections just in case.
    pub fn read_post(&mut self) -> Result<Option<Vec<u8>>, HttpError> {
        let cut_short = || HttpError::malformed("it stopped before its end");
        let mut received = Vec::new();
        let Lengths { head, body: body_length } = loop {
            let mut piece = [0; 4096];
            match self.read(&mut piece) {
                Ok(0) | Err(_) if received.is_empty() => return Ok(None),
                Ok(0) | Err(_) => return Err(cut_short()),
                Ok(count) => received.extend_from_slice(&piece[..count]),
            }
            if let Some(lengths) = self.accept_head(&received)? {
                break lengths;
            }
        };
        let body_start = &received[head..];
        let mut body = Vec::new();
        match body_start.chain(self).take(body_length).read_to_end(&mut body) {
            Ok(count) if count as u64 == body_length => Ok(Some(body)),
            _ => Err(cut_short()),
        }
    }

    /// The lengths of the head and the body, once `received` holds all of the head.
    fn accept_head(&mut self, received: &[u8]) -> Result<Option<Lengths>, HttpError> {
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        let head = match request.parse(received) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if received.len() <= LARGEST_HEAD => return Ok(None),
            Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                let status = "431 Request Header Fields Too Large";
                return Err(HttpError::new(status, "its headers are too large"));
            }
            Err(error) => return Err(HttpError::malformed(&format!("it is not HTTP: {error}"))),
        };
        refuse_web_pages(&request)?;
        let body = body_length(&request)?;
        if header(&request, "expect").is_some() {
            // If this fails, so does the next read.
            let _ = self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        Ok(Some(Lengths { head, body }))
    }

    pub fn answer(&mut self, status: &str, text: &str) {
        let answer = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{text}",
            text.len()
        );
        // A sender that has stopped waiting has still sent its problem.
        let _ = self.stream.write_all(answer.as_bytes());
    }

    /// Closing with bytes unread resets the connection, and the sender would lose the answer.
    pub fn close(mut self) {
        let _ = self.stream.shutdown(Shutdown::Write);
        let _ = io::copy(&mut self, &mut io::sink());
    }
}

fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).trim().to_lowercase())
}

/// Any page can make the browser send a request to loopback, but cannot hide that it did.
fn refuse_web_pages(request: &httparse::Request) -> Result<(), HttpError> {
    const EXTENSIONS: [&str; 3] =
        ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
    let forbidden = |reason: String| Err(HttpError::new("403 Forbidden", &reason));
    if let Some(origin) = header(request, "origin").or_else(|| header(request, "referer"))
        && !EXTENSIONS.iter().any(|scheme| origin.starts_with(scheme))
    {
        return forbidden(format!("it comes from a web page ({origin})"));
    }
    // A site can point its own name at loopback.
    if let Some(host) = header(request, "host") {
        let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        if !matches!(name.map_or(&*host, |it| it.0), "localhost" | "127.0.0.1" | "[::1]") {
            return forbidden(format!("it is addressed to {host}, not to localhost"));
        }
    }
    if let Some(kind) = header(request, "content-type")
        && !kind.starts_with("application/json")
    {
        let reason = format!("its Content-Type is {kind}, not application/json");
        return Err(HttpError::new("415 Unsupported Media Type", &reason));
    }
    Ok(())
}

fn body_length(request: &httparse::Request) -> Result<u64, HttpError> {
    if request.method != Some("POST") {
        return Err(HttpError::new("405 Method Not Allowed", "it is not a POST"));
    }
    let Some(length) = header(request, "content-length") else {
        return Err(HttpError::new("411 Length Required", "it has no Content-Length"));
    };
    match length.parse() {
        Ok(length @ ..=LARGEST_BODY) => Ok(length),
        Ok(length) => {
            let reason = format!("it has {length} bytes, and the limit is {LARGEST_BODY}");
            Err(HttpError::new("413 Content Too Large", &reason))
        }
        Err(_) => Err(HttpError::malformed(&format!("its Content-Length is `{length}`"))),
    }
}
