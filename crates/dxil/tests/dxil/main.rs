//! The library's tests, through its public API.

mod rules;
