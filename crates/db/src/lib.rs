//! The builtin tables as perfect hash maps.
