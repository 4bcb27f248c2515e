//! GPUs, toolkits and PTX versions as rows, and the language that says what code needs of them.
//!
//! Invariants:
//! - This crate never sees source code.
//! - It is the only place that compares SM numbers. Everyone else asks a [`Requirement`].
//! - A [`Config`] always names a combination that the real tools accept.

mod arch;
mod config;
mod explain;
mod features;
mod images;
mod interned;
mod macros;
mod memory;
mod parse;
mod products;
mod requirement;
mod set;
mod target;
mod toolkit;

pub use arch::{ArchError, parse_arch_list};
pub use config::{Config, ConfigError, Selection, Versions};
pub use explain::Failure;
pub use features::Feature;
pub use interned::RequirementId;
pub use macros::Macro;
pub use memory::{CONSTANT_BYTES, LEAST_SHARED_BYTES, Residency};
pub use parse::RequirementError;
pub use requirement::Requirement;
pub use set::TargetSet;
pub use target::{Suffix, Target, Vendor};
pub use toolkit::{PtxVersion, Toolkit, VersionError};
