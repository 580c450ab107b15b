//! Blobs: ours, and the two things that we ask of a caller's.

use std::ffi::c_void;
use std::{ptr, slice};

use crate::abi::{self, Bool, Guid, HResult};
use crate::object::{Class, Face, Unknown};

const UTF8_CODE_PAGE: u32 = 65001;

/// A caller's `IDxcBlob`. Some live on the stack and refuse every query, so only their pointer and size are used.
#[repr(C)]
pub(crate) struct Foreign {
    table: *const ForeignTable,
}

#[repr(C)]
struct ForeignTable {
    unknown: [*const c_void; 3],
    pointer: unsafe extern "system" fn(*mut Foreign) -> *mut u8,
    size: unsafe extern "system" fn(*mut Foreign) -> usize,
}

impl Foreign {
    /// The blob's memory, which may be read-only; none if `blob` is null.
    ///
    /// # Safety
    ///
    /// `blob` must be null or an `IDxcBlob`.
    pub(crate) unsafe fn memory(blob: *mut Self) -> Option<*mut [u8]> {
        // SAFETY: the caller's promise.
        let (start, size) = unsafe {
            let table = &*blob.as_ref()?.table;
            ((table.pointer)(blob), (table.size)(blob))
        };
        Some(if start.is_null() {
            ptr::slice_from_raw_parts_mut(ptr::dangling_mut(), 0)
        } else {
            ptr::slice_from_raw_parts_mut(start, size)
        })
    }

    /// # Safety
    ///
    /// `blob` must be null or an `IDxcBlob` whose memory stays as it is during `'a`.
    pub(crate) unsafe fn bytes<'a>(blob: *mut Self) -> Option<&'a [u8]> {
        // SAFETY: the caller's promise.
        unsafe { Self::memory(blob).map(|memory| &*memory) }
    }
}

/// A `DxcBuffer`.
#[repr(C)]
pub(crate) struct Buffer {
    start: *const u8,
    size: usize,
    encoding: u32,
}

impl Buffer {
    /// None if it is empty or longer than a part can be.
    ///
    /// # Safety
    ///
    /// The buffer must be null or valid.
    pub(crate) unsafe fn bytes(&self) -> Option<&[u8]> {
        let is_usable = !self.start.is_null() && (1..u32::MAX as usize).contains(&self.size);
        // SAFETY: the caller's promise.
        is_usable.then(|| unsafe { slice::from_raw_parts(self.start, self.size) })
    }
}

/// Our `IDxcBlob` and `IDxcBlobEncoding`, and for text `IDxcBlobUtf8`.
pub(crate) struct Blob {
    /// Callers may write to a blob, so its memory is never borrowed again.
    memory: *mut [u8],
    size: usize,
    is_text: bool,
}

// SAFETY: the blob owns its memory, and never reads it.
unsafe impl Send for Blob {}
// SAFETY: as for `Send`.
unsafe impl Sync for Blob {}

impl Blob {
    pub(crate) fn binary(bytes: Vec<u8>) -> Self {
        Self { size: bytes.len(), memory: Box::into_raw(bytes.into()), is_text: false }
    }

    /// The size counts the final NUL, unless the text is empty: some callers take any message for a failure.
    pub(crate) fn text(text: String) -> Self {
        let size = if text.is_empty() { 0 } else { text.len() + 1 };
        Self { size, memory: Box::into_raw((text + "\0").into_bytes().into()), is_text: true }
    }
}

impl Drop for Blob {
    fn drop(&mut self) {
        // SAFETY: it came from a box, and nobody holds the blob any more.
        drop(unsafe { Box::from_raw(self.memory) });
    }
}

#[repr(C)]
struct Table {
    unknown: Unknown<Blob>,
    pointer: extern "system" fn(&Face<Blob>) -> *mut u8,
    size: extern "system" fn(&Face<Blob>) -> usize,
    encoding: unsafe extern "system" fn(&Face<Blob>, *mut Bool, *mut u32) -> HResult,
    string_pointer: extern "system" fn(&Face<Blob>) -> *mut u8,
    string_length: extern "system" fn(&Face<Blob>) -> usize,
}

static TABLE: Table =
    Table { unknown: Unknown::METHODS, pointer, size, encoding, string_pointer: pointer, string_length };

impl Class for Blob {
    const TABLES: &[*const c_void] = &[(&raw const TABLE).cast()];

    fn table_for(&self, iid: &Guid) -> Option<usize> {
        (matches!(*iid, Guid::BLOB | Guid::BLOB_ENCODING) || *iid == Guid::BLOB_UTF8 && self.is_text).then_some(0)
    }
}

extern "system" fn pointer(this: &Face<Blob>) -> *mut u8 {
    this.memory.cast()
}

extern "system" fn size(this: &Face<Blob>) -> usize {
    this.size
}

extern "system" fn string_length(this: &Face<Blob>) -> usize {
    this.size.saturating_sub(1)
}

unsafe extern "system" fn encoding(this: &Face<Blob>, is_known: *mut Bool, code_page: *mut u32) -> HResult {
    // SAFETY: COM's contract for results.
    match unsafe { abi::store(is_known, this.is_text.into()) } {
        // SAFETY: as above.
        HResult::OK => unsafe { abi::store(code_page, if this.is_text { UTF8_CODE_PAGE } else { 0 }) },
        failure => failure,
    }
}
