//! Short names for contents.

use std::{fmt, io};

use serde::{Deserialize, Serialize};

/// 128 bits of a BLAKE3 hash, in hexadecimal.
#[derive(Clone, Debug, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
pub struct Digest(String);

impl Digest {
    pub const LENGTH: usize = 32;

    /// The digest of `value` as JSON. Every path in it must be UTF-8, as cargo's are.
    pub fn of(value: &impl Serialize) -> Self {
        Self::of_bytes(&serde_json::to_vec(value).expect("the value can be written as JSON"))
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::from_hash(blake3::hash(bytes))
    }

    pub fn of_reader(reader: impl io::Read) -> io::Result<Self> {
        Ok(Self::from_hash(blake3::Hasher::new().update_reader(reader)?.finalize()))
    }

    fn from_hash(hash: blake3::Hash) -> Self {
        Self(hash.to_hex()[..Self::LENGTH].to_owned())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
