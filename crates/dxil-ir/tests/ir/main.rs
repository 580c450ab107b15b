//! Tests of the IR, its readers and its writers.

mod text;
mod bitcode;
