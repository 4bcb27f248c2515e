//! Runs PTX on the CPU, for tests.
