//! The library's tests, through its public API.

mod rules;
mod files;
mod gates;
mod skew;
mod source;
mod requirements;
