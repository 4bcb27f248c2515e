//! One small renderer for each format.

pub mod catalog;
mod excerpt;
pub mod findings;
pub mod github;
pub mod html;
pub mod json;
pub mod sarif;
pub mod support;
pub mod text;
