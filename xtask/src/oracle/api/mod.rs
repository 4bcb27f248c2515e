//! Holds the built-in headers against NVIDIA's.
//!
//! Nothing here lists functions. [`signature`] reads them from our headers and from the toolkit's,
//! and [`probe`] writes a kernel that calls each, so a new function is tested by being declared.

pub mod availability;
pub mod declarations;
pub mod flushing;
mod includes;
pub mod layouts;
pub mod names;
pub(super) mod probe;
pub(super) mod signature;
mod types;
pub mod values;
