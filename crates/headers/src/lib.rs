//! The built-in headers and their index.
