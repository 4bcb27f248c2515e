//! Runs warplens over files and projects.
