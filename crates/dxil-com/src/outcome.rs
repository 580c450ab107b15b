//! `IDxcOperationResult` and `IDxcResult`.

use std::ffi::c_void;

use crate::abi::{self, Bool, Guid, HResult};
use crate::blob::Blob;
use crate::object::{Class, Face, Shared, Unknown};
use crate::verdict::Refusal;

/// The numbers of `DXC_OUT_KIND`.
const NO_OUTPUT: u32 = 0;
const OBJECT: u32 = 1;
const ERRORS: u32 = 2;

/// What an operation gave: a status, a message that is empty on success, and perhaps a container.
pub(crate) struct Outcome {
    status: HResult,
    container: Option<Shared<Blob>>,
    message: Shared<Blob>,
}

impl Outcome {
    pub(crate) fn hand_out(verdict: Result<(), Refusal>, container: Option<Vec<u8>>, out: &mut *mut c_void) -> HResult {
        let (status, message) = match verdict {
            Ok(()) => (HResult::OK, String::new()),
            Err(Refusal { status, message }) => (status, message + "Validation failed.\n"),
        };
        let container = container.map(|bytes| Shared::new(Blob::binary(bytes)));
        Shared::new(Self { status, container, message: Shared::new(Blob::text(message)) }).hand_out(&Guid::RESULT, out)
    }

    fn output(&self, kind: u32) -> Option<&Shared<Blob>> {
        match kind {
            OBJECT => self.container.as_ref(),
            ERRORS => Some(&self.message),
            _ => None,
        }
    }

    fn kinds(&self) -> impl Iterator<Item = u32> {
        [OBJECT, ERRORS].into_iter().filter(|&kind| self.output(kind).is_some())
    }
}

/// Defines the table. DXC's header gives its last three methods C++'s default calling convention.
macro_rules! table {
    ($default:literal) => {
        #[repr(C)]
        struct Table {
            unknown: Unknown<Outcome>,
            status: unsafe extern "system" fn(&Face<Outcome>, *mut HResult) -> HResult,
            result: unsafe extern "system" fn(&Face<Outcome>, *mut *mut c_void) -> HResult,
            errors: unsafe extern "system" fn(&Face<Outcome>, *mut *mut c_void) -> HResult,
            has_output: extern "system" fn(&Face<Outcome>, u32) -> Bool,
            output: unsafe extern "system" fn(&Face<Outcome>, u32, &Guid, *mut *mut c_void, *mut *mut c_void) -> HResult,
            output_count: extern $default fn(&Face<Outcome>) -> u32,
            output_at: extern $default fn(&Face<Outcome>, u32) -> u32,
            primary_output: extern $default fn(&Face<Outcome>) -> u32,
        }

        extern $default fn output_count(this: &Face<Outcome>) -> u32 {
            this.kinds().count() as u32
        }

        extern $default fn output_at(this: &Face<Outcome>, position: u32) -> u32 {
            this.kinds().nth(position as usize).unwrap_or(NO_OUTPUT)
        }

        extern $default fn primary_output(this: &Face<Outcome>) -> u32 {
            if this.container.is_some() { OBJECT } else { NO_OUTPUT }
        }
    };
}

#[cfg(all(windows, target_arch = "x86"))]
table!("thiscall");
#[cfg(not(all(windows, target_arch = "x86")))]
table!("C");

static TABLE: Table = Table {
    unknown: Unknown::METHODS,
    status,
    result,
    errors,
    has_output,
    output,
    output_count,
    output_at,
    primary_output,
};

impl Class for Outcome {
    const TABLES: &[*const c_void] = &[(&raw const TABLE).cast()];

    fn table_for(&self, iid: &Guid) -> Option<usize> {
        matches!(*iid, Guid::OPERATION_RESULT | Guid::RESULT).then_some(0)
    }
}

unsafe extern "system" fn status(this: &Face<Outcome>, out: *mut HResult) -> HResult {
    // SAFETY: COM's contract for results.
    unsafe { abi::store(out, this.status) }
}

unsafe extern "system" fn result(this: &Face<Outcome>, out: *mut *mut c_void) -> HResult {
    // SAFETY: COM's contract for results.
    let Some(out) = (unsafe { abi::cleared(out) }) else { return HResult::INVALID_ARGUMENT };
    this.container.as_ref().map_or(HResult::OK, |container| container.hand_out(&Guid::BLOB, out))
}

unsafe extern "system" fn errors(this: &Face<Outcome>, out: *mut *mut c_void) -> HResult {
    // SAFETY: COM's contract for results.
    let Some(out) = (unsafe { abi::cleared(out) }) else { return HResult::INVALID_ARGUMENT };
    this.message.hand_out(&Guid::BLOB_ENCODING, out)
}

extern "system" fn has_output(this: &Face<Outcome>, kind: u32) -> Bool {
    this.output(kind).is_some().into()
}

unsafe extern "system" fn output(
    this: &Face<Outcome>,
    kind: u32,
    iid: &Guid,
    out: *mut *mut c_void,
    name: *mut *mut c_void,
) -> HResult {
    // SAFETY: COM's contract for results. No output has a name.
    match unsafe { (this.output(kind), abi::cleared(out), abi::cleared(name)) } {
        (Some(blob), Some(out), _) => blob.hand_out(iid, out),
        _ => HResult::INVALID_ARGUMENT,
    }
}
