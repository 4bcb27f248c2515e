//! Reads builtin tables and expands their families.
