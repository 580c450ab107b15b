//! Reading input files. `-` is standard input.

use std::borrow::Cow;
use std::fs::{File, Metadata};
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
    read_into(path, &mut bytes)?;
    Ok(bytes)
}

/// Reads a whole file in place of what `bytes` held.
pub(crate) fn read_into(path: &Path, bytes: &mut Vec<u8>) -> Result<()> {
    let read = if is_standard_stream(path) {
        bytes.clear();
        append_stream(io::stdin().lock(), bytes)
    } else {
        OpenFile::new(path).and_then(|file| file.read_into(bytes))
    };
    read.with_context(|| cannot_read(path))
}

/// As [`read_into`], but stops and returns false unless the file's first bytes are `wanted`.
pub(crate) fn read_into_if(path: &Path, bytes: &mut Vec<u8>, wanted: impl Fn(&[u8]) -> bool) -> Result<bool> {
    bytes.clear();
    let read = File::open(path).and_then(|file| {
        bytes.reserve(SAMPLE_BYTES);
        (&file).take(SAMPLE_BYTES as u64).read_to_end(bytes)?;
        let is_wanted = wanted(bytes);
        if is_wanted && bytes.len() == SAMPLE_BYTES {
            OpenFile { metadata: file.metadata()?, file }.append(bytes, SAMPLE_BYTES)?;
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
    metadata: Metadata,
}

impl OpenFile {
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { metadata: file.metadata()?, file })
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.metadata.is_dir()
    }

    /// Reads it in place of what `bytes` held.
    pub(crate) fn read_into(self, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.append(bytes, 0)
    }

    /// Reads the rest of a file whose first `start` bytes are in `bytes`, in one call if its size is known.
    fn append(mut self, bytes: &mut Vec<u8>, start: usize) -> io::Result<()> {
        match usize::try_from(self.metadata.len()) {
            Ok(size) if !self.metadata.is_file() || size <= start => {
                bytes.truncate(start);
                append_stream(self.file, bytes)
            }
            Ok(size @ ..=MAX_FILE_BYTES) => {
                // What an earlier file left is overwritten rather than zeroed.
                bytes.try_reserve(size.saturating_sub(bytes.len()))?;
                bytes.resize(size, 0);
                self.file.read_exact(&mut bytes[start..])
            }
            _ => Err(too_large()),
        }
    }
}

fn append_stream(stream: impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    stream.take((MAX_FILE_BYTES - bytes.len()) as u64 + 1).read_to_end(bytes)?;
    if bytes.len() > MAX_FILE_BYTES { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20))
}
