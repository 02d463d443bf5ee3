//! The start and the end of a stream of any length, in bounded memory.

use super::units::show_size;

#[derive(Debug)]
pub struct HeadAndTail {
    /// How many bytes to keep at each end.
    reach: usize,
    head: Vec<u8>,
    tail: Vec<u8>,
    dropped: usize,
}

impl HeadAndTail {
    pub fn new(reach: usize) -> Self {
        Self { reach, head: Vec::new(), tail: Vec::new(), dropped: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        let (front, back) = bytes.split_at(bytes.len().min(self.reach - self.head.len()));
        self.head.extend_from_slice(front);
        self.tail.extend_from_slice(back);
        if self.tail.len() > 2 * self.reach {
            self.dropped += self.tail.drain(..self.tail.len() - self.reach).len();
        }
    }

    pub fn is_whole(&self) -> bool {
        self.dropped == 0
    }

    pub fn text(&self) -> String {
        let gap = format!("\n[{} left out]\n", show_size(self.dropped as u64));
        let gap = if self.is_whole() { &[] } else { gap.as_bytes() };
        String::from_utf8_lossy(&[&self.head, gap, &self.tail].concat()).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stream_keeps_its_ends() {
        let mut kept = HeadAndTail::new(3);
        kept.push(b"ab");
        kept.push(b"cdefgh");
        assert_eq!(kept.text(), "abcdefgh");
        kept.push(b"ijkl");
        assert_eq!(kept.text(), "abc\n[6 bytes left out]\njkl");
    }
}
