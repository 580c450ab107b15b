//! The library's tests, through its public API.

mod rules;
mod coherency;
mod files;
mod requirements;
