//! Finds what device code reaches and judges it for each target.
