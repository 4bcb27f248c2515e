//! The warplens command line and its renderers.
