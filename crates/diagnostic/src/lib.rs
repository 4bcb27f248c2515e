//! Diagnostics, their codes and verdicts.
