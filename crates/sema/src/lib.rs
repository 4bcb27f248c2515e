//! Names, types, overloads, templates and constant evaluation.
