//! One small renderer for each format.

pub mod catalog;
mod coverage;
pub mod diff;
mod excerpt;
pub mod findings;
pub mod github;
pub mod html;
pub mod json;
pub mod sarif;
mod shapes;
pub mod summary;
pub mod support;
pub mod text;
