//! Turns the typed tree into IR.
