//! The CUDA C++ syntax tree and parser.
