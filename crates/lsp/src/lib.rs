//! The warplens language server.
