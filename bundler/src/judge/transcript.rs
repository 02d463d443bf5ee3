//! What a solution and its interactor said to each other.

use super::head_and_tail::HeadAndTail;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Side {
    Solution,
    Interactor,
}

/// Lines that the solution printed start with `>`, and those that it was sent with `<`.
#[derive(Debug)]
pub struct Transcript {
    text: HeadAndTail,
    last_speaker: Option<Side>,
    mid_line: bool,
}

impl Transcript {
    pub fn new() -> Self {
        Self { text: HeadAndTail::new(1 << 20), last_speaker: None, mid_line: false }
    }

    pub fn record(&mut self, side: Side, bytes: &[u8]) {
        if self.mid_line && self.last_speaker != Some(side) {
            self.text.push(b"\n");
            self.mid_line = false;
        }
        self.last_speaker = Some(side);
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            if !self.mid_line {
                self.text.push(if side == Side::Solution { b"> " } else { b"< " });
            }
            self.text.push(part);
            self.mid_line = !part.ends_with(b"\n");
        }
    }

    pub fn text(&self) -> String {
        self.text.text()
    }

    /// The likely reason why both sides are waiting.
    pub fn deadlock_cause(&self) -> &'static str {
        match (self.last_speaker, self.mid_line) {
            (Some(Side::Solution), true) => {
                "the solution's last line has no newline; end it, and then flush"
            }
            (Some(Side::Solution), false) => {
                "the solution spoke last: it may have more to print and flush, \
                 or the interactor did not flush its reply"
            }
            (Some(Side::Interactor), true) => {
                "the interactor's last line has no newline, or no flush"
            }
            (None, _) => "nothing was said: the side that speaks first probably did not flush",
            (Some(Side::Interactor), false) => {
                "the solution probably did not flush its output, \
                 or is reading more than it was sent, such as up to the end of input"
            }
        }
    }
}
