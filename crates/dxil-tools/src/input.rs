//! Reading input files. `-` is standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

use crate::limits::{MAX_FILE_BYTES, SAMPLE_BYTES};

/// Whether a path is `-`, which stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages call an input.
pub(crate) fn name(path: &Path) -> Cow<'_, str> {
    if is_standard_stream(path) { "<stdin>".into() } else { path.to_string_lossy() }
}

/// Reads a whole file.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    append(path, &mut bytes)?;
    Ok(bytes)
}

/// Reads a whole file onto the end of `bytes`.
pub(crate) fn append(path: &Path, bytes: &mut Vec<u8>) -> Result<()> {
    let read = if is_standard_stream(path) {
        append_stream(io::stdin().lock(), MAX_FILE_BYTES, bytes)
    } else {
        OpenFile::new(path).and_then(|file| file.append(bytes))
    };
    read.with_context(|| cannot_read(path))
}

/// As [`append`], but stops and returns false unless the file's first bytes are `wanted`.
pub(crate) fn append_if(path: &Path, bytes: &mut Vec<u8>, wanted: impl Fn(&[u8]) -> bool) -> Result<bool> {
    let read = File::open(path).and_then(|file| {
        bytes.reserve(SAMPLE_BYTES);
        let sampled = (&file).take(SAMPLE_BYTES as u64).read_to_end(bytes)?;
        let is_wanted = wanted(&bytes[bytes.len() - sampled..]);
        if is_wanted && sampled == SAMPLE_BYTES {
            OpenFile::of(file)?.append_after(sampled, bytes)?;
        }
        Ok(is_wanted)
    });
    read.with_context(|| cannot_read(path))
}

pub(crate) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", name(path))
}

/// A file or folder that has not been read yet.
pub(crate) struct OpenFile {
    file: File,
    /// Zero for a folder, a pipe or a device.
    size: u64,
    is_folder: bool,
}

impl OpenFile {
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        Self::of(File::open(path)?)
    }

    fn of(file: File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        Ok(Self { file, size: if metadata.is_file() { metadata.len() } else { 0 }, is_folder: metadata.is_dir() })
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.is_folder
    }

    /// Reads it onto the end of `bytes`.
    pub(crate) fn append(self, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.append_after(0, bytes)
    }

    /// Reads the rest of a file of which `done` bytes have been read, in one call if its size is known.
    fn append_after(mut self, done: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        match usize::try_from(self.size) {
            Ok(size) if size <= done => append_stream(self.file, MAX_FILE_BYTES - done, bytes),
            Ok(size @ ..=MAX_FILE_BYTES) => {
                let start = bytes.len();
                bytes.try_reserve(size - done)?;
                bytes.resize(start + size - done, 0);
                self.file.read_exact(&mut bytes[start..])
            }
            _ => Err(too_large()),
        }
    }
}

fn append_stream(stream: impl Read, limit: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
    if stream.take(limit as u64 + 1).read_to_end(bytes)? > limit { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20))
}
