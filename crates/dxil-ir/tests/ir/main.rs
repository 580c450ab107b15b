//! Tests of the IR, its readers and its writers.

mod bitcode;
mod text;
mod verify;
