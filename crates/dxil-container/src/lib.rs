//! The DXBC container, its digest and its parts, read and written.
