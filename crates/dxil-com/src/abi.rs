//! The types and numbers of DXC's binary interface.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// DXC's `BOOL`, which away from Windows is one byte.
#[cfg(windows)]
pub(crate) type Bool = i32;
#[cfg(not(windows))]
pub(crate) type Bool = u8;

/// The id of a class or an interface.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guid(u32, u16, u16, [u8; 8]);

impl Guid {
    pub(crate) const VALIDATOR_CLASS: Self = Self::new(0x8ca3e215_f728_4cf3_8cdd_88af917587a1);
    pub(crate) const CONTAINER_BUILDER_CLASS: Self = Self::new(0x94134294_411f_4574_b4d0_8741e25240d2);

    pub(crate) const UNKNOWN: Self = Self::new(0x00000000_0000_0000_c000_000000000046);
    pub(crate) const NO_MARSHAL: Self = Self::new(0xecc8691b_c1db_4dc0_855e_65f6c551af49);
    pub(crate) const BLOB: Self = Self::new(0x8ba5fb08_5195_40e2_ac58_0d989c3a0102);
    pub(crate) const BLOB_ENCODING: Self = Self::new(0x7241d424_2646_4191_97c0_98e96e42fc68);
    pub(crate) const BLOB_UTF8: Self = Self::new(0x3da636c9_ba71_4024_a301_30cbf125305b);
    pub(crate) const OPERATION_RESULT: Self = Self::new(0xcedb484a_d4e9_445a_b991_ca21ca157dc2);
    pub(crate) const RESULT: Self = Self::new(0x58346cda_dde7_4497_9461_6f87af5e0659);
    pub(crate) const VALIDATOR: Self = Self::new(0xa6e82bd2_1fd7_4826_9811_2857e797f49a);
    pub(crate) const VALIDATOR2: Self = Self::new(0x458e1fd1_b1b2_4750_a6e1_9c10f03bed92);
    pub(crate) const VERSION_INFO: Self = Self::new(0xb04f5b50_2059_4f12_a8ff_a1e0cde1cc7e);
    pub(crate) const CONTAINER_BUILDER: Self = Self::new(0x334b1f50_2292_4b35_99a1_25588d8c17fe);

    const fn new(id: u128) -> Self {
        Self((id >> 96) as u32, (id >> 80) as u16, (id >> 64) as u16, (id as u64).to_be_bytes())
    }
}

/// A status code.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HResult(u32);

impl HResult {
    pub(crate) const OK: Self = Self(0);
    pub(crate) const NO_INTERFACE: Self = Self(0x8000_4002);
    pub(crate) const POINTER: Self = Self(0x8000_4003);
    pub(crate) const INVALID_ARGUMENT: Self = Self(0x8007_0057);
    pub(crate) const CLASS_NOT_REGISTERED: Self = Self(0x8004_0154);

    pub(crate) const VERIFICATION_FAILED: Self = Self(0x80aa_0009);
    pub(crate) const CONTAINER_INVALID: Self = Self(0x80aa_000d);
    pub(crate) const MISSING_DXIL: Self = Self(0x80aa_000e);
    pub(crate) const DUPLICATE_PART: Self = Self(0x80aa_0011);
    pub(crate) const MISSING_PART: Self = Self(0x80aa_0012);
    pub(crate) const MALFORMED_CONTAINER: Self = Self(0x80aa_0013);
    pub(crate) const INCORRECT_ROOT_SIGNATURE: Self = Self(0x80aa_0014);
    pub(crate) const INTERNAL_ERROR: Self = Self(0x80aa_0018);
}

/// Keeps a panic from unwinding into the caller.
pub(crate) fn guarded(body: impl FnOnce() -> HResult) -> HResult {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or(HResult::INTERNAL_ERROR)
}

/// Sets a place for an interface pointer to null, as COM demands of a call that fails, and lends it out.
///
/// # Safety
///
/// `out` must be null, or valid for writes during `'a`.
pub(crate) unsafe fn cleared<'a>(out: *mut *mut c_void) -> Option<&'a mut *mut c_void> {
    // SAFETY: the caller's promise; the place is initialised before a reference to it is made.
    unsafe { (store(out, std::ptr::null_mut()) == HResult::OK).then(|| &mut *out) }
}

/// Stores a method's result.
///
/// # Safety
///
/// `out` must be null, or valid for writes.
pub(crate) unsafe fn store<T>(out: *mut T, value: T) -> HResult {
    if out.is_null() {
        return HResult::INVALID_ARGUMENT;
    }
    // SAFETY: the caller's promise.
    unsafe { out.write(value) };
    HResult::OK
}
