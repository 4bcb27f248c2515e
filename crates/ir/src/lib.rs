//! The SSA form, its verifier and its passes.
