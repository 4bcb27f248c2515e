//! Source files, tokens and the preprocessor.
