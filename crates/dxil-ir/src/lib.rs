//! The LLVM IR under DXIL: bitcode and text, read, written and verified.
