//! `IDxcValidator`, `IDxcValidator2` and `IDxcVersionInfo`.

use std::ffi::c_void;
use std::sync::Mutex;

use dxil::Version;
use dxil::container::digest;

use crate::abi::{self, Guid, HResult};
use crate::blob::{Buffer, Foreign};
use crate::object::{Class, Face, Unknown};
use crate::outcome::Outcome;
use crate::verdict::{self, Refusal, Subject};

const IN_PLACE: u32 = 1;
const ROOT_SIGNATURE_ONLY: u32 = 2;
const MODULE_ONLY: u32 = 4;

/// Where the digest stands in a container.
const DIGEST: std::ops::Range<usize> = 4..20;

#[derive(Default)]
pub(crate) struct Validator {
    /// Memory to reuse. A thread that finds it taken works without it.
    scratch: Mutex<dxil::Validator>,
}

impl Validator {
    fn judge(&self, subject: Subject, file: &[u8], debug_bitcode: Option<&[u8]>) -> Result<(), Refusal> {
        match self.scratch.try_lock() {
            Ok(mut scratch) => verdict::judge(&mut scratch, subject, file, debug_bitcode),
            Err(_) => verdict::judge(&mut dxil::Validator::new(), subject, file, debug_bitcode),
        }
    }

    /// The verdict, and a copy of the container that is signed if it is valid and unsigned if it is not.
    fn sign(&self, subject: Subject, file: &[u8], debug_bitcode: Option<&[u8]>) -> (Result<(), Refusal>, Vec<u8>) {
        let mut copy = file.to_vec();
        // With no digest, validation does not spend time on checking one. It reports a damaged header itself.
        _ = digest::set(&mut copy, digest::UNSIGNED);
        let verdict = self.judge(subject, &copy, debug_bitcode).and_then(|()| Ok(digest::sign(&mut copy)?));
        (verdict, copy)
    }
}

#[repr(C)]
struct ValidatorTable {
    unknown: Unknown<Validator>,
    validate: unsafe extern "system" fn(&Face<Validator>, *mut Foreign, u32, *mut *mut c_void) -> HResult,
    validate_with_debug:
        unsafe extern "system" fn(&Face<Validator>, *mut Foreign, u32, Option<&Buffer>, *mut *mut c_void) -> HResult,
}

#[repr(C)]
struct VersionTable {
    unknown: Unknown<Validator>,
    version: unsafe extern "system" fn(&Face<Validator>, *mut u32, *mut u32) -> HResult,
    flags: unsafe extern "system" fn(&Face<Validator>, *mut u32) -> HResult,
}

static VALIDATOR_TABLE: ValidatorTable = ValidatorTable { unknown: Unknown::METHODS, validate, validate_with_debug };
static VERSION_TABLE: VersionTable = VersionTable { unknown: Unknown::METHODS, version, flags };

impl Class for Validator {
    const TABLES: &[*const c_void] = &[(&raw const VALIDATOR_TABLE).cast(), (&raw const VERSION_TABLE).cast()];

    fn table_for(&self, iid: &Guid) -> Option<usize> {
        match *iid {
            Guid::VALIDATOR | Guid::VALIDATOR2 => Some(0),
            Guid::VERSION_INFO => Some(1),
            _ => None,
        }
    }
}

unsafe extern "system" fn validate(
    this: &Face<Validator>,
    blob: *mut Foreign,
    flags: u32,
    out: *mut *mut c_void,
) -> HResult {
    // SAFETY: the contracts are the same.
    unsafe { validate_with_debug(this, blob, flags, None, out) }
}

unsafe extern "system" fn validate_with_debug(
    this: &Face<Validator>,
    blob: *mut Foreign,
    flags: u32,
    debug: Option<&Buffer>,
    out: *mut *mut c_void,
) -> HResult {
    // SAFETY: COM's contract: each pointer is null or valid for the call.
    let arguments = unsafe { (abi::cleared(out), Foreign::memory(blob), debug.map(|debug| debug.bytes())) };
    let (Some(out), Some(memory), debug @ (None | Some(Some(_)))) = arguments else { return HResult::INVALID_ARGUMENT };
    let subject = match flags & !IN_PLACE {
        0 => Subject::Shader,
        ROOT_SIGNATURE_ONLY => Subject::RootSignature,
        MODULE_ONLY if flags & IN_PLACE == 0 => Subject::Bitcode,
        _ => return HResult::INVALID_ARGUMENT,
    };
    abi::guarded(|| {
        // SAFETY: the blob's memory is valid for the call, and this borrow is over before the write below.
        let file = unsafe { &*memory };
        if subject == Subject::Bitcode {
            return Outcome::hand_out(this.judge(subject, file, debug.flatten()), None, out);
        }
        let (verdict, copy) = this.sign(subject, file, debug.flatten());
        if verdict.is_ok() && flags & IN_PLACE != 0 {
            // SAFETY: with this flag the caller lets us write to its blob.
            unsafe { (&mut *memory)[DIGEST].copy_from_slice(&copy[DIGEST]) };
        }
        Outcome::hand_out(verdict, Some(copy), out)
    })
}

unsafe extern "system" fn version(_: &Face<Validator>, major: *mut u32, minor: *mut u32) -> HResult {
    // SAFETY: COM's contract for results.
    match unsafe { abi::store(major, Version::NEWEST_VALIDATOR.major) } {
        // SAFETY: as above.
        HResult::OK => unsafe { abi::store(minor, Version::NEWEST_VALIDATOR.minor) },
        failure => failure,
    }
}

/// Neither "debug" nor "internal", which would tell the caller that we cannot sign.
unsafe extern "system" fn flags(_: &Face<Validator>, out: *mut u32) -> HResult {
    // SAFETY: COM's contract for results.
    unsafe { abi::store(out, 0) }
}
