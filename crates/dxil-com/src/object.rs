//! `IUnknown`, once for every class: reference counts, and the way from an interface pointer to its object.

use std::ffi::{c_ulong, c_void};
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicU32, Ordering};

use crate::abi::{self, Guid, HResult};

/// The most chains of interfaces that a class has.
const FACES: usize = 2;

/// A type that callers can hold through interface pointers, from any thread.
pub(crate) trait Class: Send + Sync + Sized + 'static {
    /// A method table for each chain of interfaces. Each starts with [`Unknown::METHODS`].
    const TABLES: &[*const c_void];

    /// The position in [`Class::TABLES`] of an interface other than `IUnknown`.
    fn table_for(&self, iid: &Guid) -> Option<usize>;
}

/// What an interface pointer points to. A method takes it as its first argument, and uses it as a `&T`.
#[repr(C)]
pub(crate) struct Face<T> {
    table: *const c_void,
    object: *mut Object<T>,
}

struct Object<T> {
    faces: [Face<T>; FACES],
    references: AtomicU32,
    value: T,
}

impl<T> Deref for Face<T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: a face lives inside the object that it points to.
        unsafe { &(*self.object).value }
    }
}

/// One counted reference to an object.
pub(crate) struct Shared<T: Class>(NonNull<Object<T>>);

// SAFETY: the value is `Send + Sync`, the count is atomic, and the faces never change once they are made.
unsafe impl<T: Class> Send for Shared<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Class> Sync for Shared<T> {}

impl<T: Class> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        let face =
            |position| Face { table: T::TABLES.get(position).copied().unwrap_or(ptr::null()), object: ptr::null_mut() };
        let object = Box::into_raw(Box::new(Object { faces: std::array::from_fn(face), references: 1.into(), value }));
        // SAFETY: the allocation is new, and nothing else refers to it.
        unsafe {
            (0..FACES).for_each(|position| (*object).faces[position].object = object);
            Self(NonNull::new_unchecked(object))
        }
    }

    /// Gives the caller a reference of its own, through the interface `iid`.
    pub(crate) fn hand_out(&self, iid: &Guid, out: &mut *mut c_void) -> HResult {
        // SAFETY: this reference keeps the object alive.
        unsafe { self.0.as_ref() }.hand_out(iid, out)
    }
}

impl<T: Class> Drop for Shared<T> {
    fn drop(&mut self) {
        // SAFETY: this is the reference that is given up.
        unsafe { Object::release(self.0.as_ptr()) };
    }
}

impl<T: Class> Object<T> {
    fn hand_out(&self, iid: &Guid, out: &mut *mut c_void) -> HResult {
        let position =
            if matches!(*iid, Guid::UNKNOWN | Guid::NO_MARSHAL) { Some(0) } else { self.value.table_for(iid) };
        let Some(face) = position.and_then(|position| self.faces.get(position)) else { return HResult::NO_INTERFACE };
        self.references.fetch_add(1, Ordering::Relaxed);
        *out = ptr::from_ref(face).cast_mut().cast();
        HResult::OK
    }

    /// # Safety
    ///
    /// The caller must own a reference, and not use it again.
    unsafe fn release(object: *mut Self) -> u32 {
        // SAFETY: the caller's reference keeps the object alive until this line.
        let left = unsafe { &(*object).references }.fetch_sub(1, Ordering::AcqRel) - 1;
        if left == 0 {
            // SAFETY: it came from a box, and this was the last reference.
            drop(unsafe { Box::from_raw(object) });
        }
        left
    }
}

/// The methods with which every table starts. DXC's `ULONG` is C's `unsigned long`, on Linux too.
#[repr(C)]
pub(crate) struct Unknown<T> {
    query_interface: unsafe extern "system" fn(&Face<T>, Option<&Guid>, *mut *mut c_void) -> HResult,
    add_ref: extern "system" fn(&Face<T>) -> c_ulong,
    release: unsafe extern "system" fn(*const Face<T>) -> c_ulong,
}

impl<T: Class> Unknown<T> {
    pub(crate) const METHODS: Self = Self { query_interface, add_ref, release };
}

unsafe extern "system" fn query_interface<T: Class>(
    this: &Face<T>,
    iid: Option<&Guid>,
    out: *mut *mut c_void,
) -> HResult {
    // SAFETY: COM's contract for `out`; a face lives inside the object that it points to.
    match unsafe { (&*this.object, iid, abi::cleared(out)) } {
        (object, Some(iid), Some(out)) => object.hand_out(iid, out),
        _ => HResult::POINTER,
    }
}

extern "system" fn add_ref<T>(this: &Face<T>) -> c_ulong {
    // SAFETY: a face lives inside the object that it points to.
    c_ulong::from(unsafe { &(*this.object).references }.fetch_add(1, Ordering::Relaxed) + 1)
}

/// It takes a raw pointer because the face may be freed before it returns.
unsafe extern "system" fn release<T: Class>(this: *const Face<T>) -> c_ulong {
    // SAFETY: COM's contract: the caller owns the reference that it gives up.
    c_ulong::from(unsafe { Object::release((*this).object) })
}
