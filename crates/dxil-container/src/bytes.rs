//! Little-endian reading and writing.

use crate::{Error, Result};

/// A cursor whose reads are bounds-checked. Each read names its target, for the error.
#[derive(Clone, Debug)]
pub(crate) struct Reader<'a> {
    subject: &'static str,
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(subject: &'static str, bytes: &'a [u8]) -> Self {
        Self { subject, rest: bytes, offset: 0 }
    }

    pub(crate) fn offset(&self) -> usize {
        self.offset
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) fn error(&self, problem: impl Into<String>) -> Error {
        self.error_at(self.offset, problem)
    }

    pub(crate) fn error_at(&self, offset: usize, problem: impl Into<String>) -> Error {
        Error::new(self.subject, offset, problem)
    }

    #[cold]
    fn too_short(&self, size: u64, what: &str) -> Error {
        self.error(format!("{what} needs {size} bytes, but {} remain", self.rest.len()))
    }

    /// The size is 64 bits wide so that callers can multiply two declared numbers without overflow.
    #[inline]
    pub(crate) fn take(&mut self, size: impl Into<u64>, what: &str) -> Result<&'a [u8]> {
        let size = size.into();
        let split = usize::try_from(size).ok().and_then(|size| self.rest.split_at_checked(size));
        let (taken, rest) = split.ok_or_else(|| self.too_short(size, what))?;
        self.rest = rest;
        self.offset += taken.len();
        Ok(taken)
    }

    #[inline]
    pub(crate) fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N]> {
        let (taken, rest) = self.rest.split_first_chunk().ok_or_else(|| self.too_short(N as u64, what))?;
        self.rest = rest;
        self.offset += N;
        Ok(*taken)
    }

    #[inline]
    pub(crate) fn u16(&mut self, what: &str) -> Result<u16> {
        self.array(what).map(u16::from_le_bytes)
    }

    #[inline]
    pub(crate) fn u32(&mut self, what: &str) -> Result<u32> {
        self.array(what).map(u32::from_le_bytes)
    }

    /// Fails if anything is left.
    pub(crate) fn finish(&self) -> Result<()> {
        match self.rest.len() {
            0 => Ok(()),
            spare => Err(self.error(format!("{spare} spare bytes follow the contents"))),
        }
    }
}

/// Appending to a part under construction.
pub(crate) trait Put {
    fn put_u16(&mut self, value: u16);
    fn put_u32(&mut self, value: u32);
    /// A size, count or offset. Whatever overflows it is too large for a container, which the builder refuses.
    fn put_len(&mut self, value: usize);
    fn put_terminated(&mut self, text: &[u8]);
    fn pad_to_word(&mut self);
}

impl Put for Vec<u8> {
    #[inline]
    fn put_u16(&mut self, value: u16) {
        self.extend_from_slice(&value.to_le_bytes());
    }

    #[inline]
    fn put_u32(&mut self, value: u32) {
        self.extend_from_slice(&value.to_le_bytes());
    }

    #[inline]
    fn put_len(&mut self, value: usize) {
        self.put_u32(value as u32);
    }

    #[inline]
    fn put_terminated(&mut self, text: &[u8]) {
        self.extend_from_slice(text);
        self.push(0);
    }

    #[inline]
    fn pad_to_word(&mut self) {
        self.resize(self.len().next_multiple_of(4), 0);
    }
}

/// What comes before the first zero byte and what comes after it.
pub(crate) fn split_terminated(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = std::ffi::CStr::from_bytes_until_nul(bytes).ok()?.to_bytes();
    Some((text, &bytes[text.len() + 1..]))
}
