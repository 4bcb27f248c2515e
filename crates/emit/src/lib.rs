//! Prints the IR as PTX or LLVM IR.
