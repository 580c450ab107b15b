//! The library's tests, through its public API.

mod coherency;
mod files;
mod gates;
mod skew;
mod source;
mod requirements;
mod rules;
