//! A shared library that stands in for DXC's `dxil.dll` and `libdxil.so`.
//!
//! It has their two exports and their two classes, the validator and the container builder. [`object`] holds all the
//! reference counting and casting; each class is then a table of small methods around safe code.

#![allow(unsafe_code, reason = "callers reach this crate through a C ABI")]

mod abi;
mod blob;
mod builder;
mod object;
mod outcome;
mod validator;
mod verdict;

use std::ffi::c_void;

use abi::{Guid, HResult};

/// Makes an object of a class, and stores its interface `iid` in `out`.
///
/// # Safety
///
/// Each pointer must be null or valid.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn DxcCreateInstance(
    class: *const Guid,
    iid: *const Guid,
    out: *mut *mut c_void,
) -> HResult {
    // SAFETY: the caller's promise.
    let (Some(class), Some(iid), Some(out)) = (unsafe { (class.as_ref(), iid.as_ref(), abi::cleared(out)) }) else {
        return HResult::POINTER;
    };
    abi::guarded(|| match *class {
        Guid::VALIDATOR_CLASS => object::Shared::new(validator::Validator::default()).hand_out(iid, out),
        Guid::CONTAINER_BUILDER_CLASS => object::Shared::new(builder::Builder::default()).hand_out(iid, out),
        _ => HResult::CLASS_NOT_REGISTERED,
    })
}

/// Like [`DxcCreateInstance`]. The allocator is not used: no memory ever passes to the caller to free.
///
/// # Safety
///
/// Each of the last three pointers must be null or valid.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn DxcCreateInstance2(
    _allocator: *mut c_void,
    class: *const Guid,
    iid: *const Guid,
    out: *mut *mut c_void,
) -> HResult {
    // SAFETY: the caller's promise.
    unsafe { DxcCreateInstance(class, iid, out) }
}
