//! Facts about a function that several passes need. All expect sorted blocks.

mod alias;
mod bits;
mod cfg;
mod control;
mod loops;
mod trips;
mod widening;

pub(crate) use alias::{Aliasing, Location};
pub(crate) use bits::KnownBits;
pub use cfg::Cfg;
pub(crate) use control::ControlDependence;
pub(crate) use loops::{Loop, find_loops};
pub(crate) use trips::count_trips;
pub(crate) use widening::Widening;
