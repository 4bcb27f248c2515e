//! Reads PTX text and says what each instruction requires.
