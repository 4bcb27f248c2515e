mod arch;
mod config;
mod requirement;

use warplens_target::{Config, Target, TargetSet, Versions};

fn target(name: &str) -> Target {
    Target::from_name(name).unwrap()
}

fn set(names: &str) -> TargetSet {
    names.split_whitespace().map(target).collect()
}

/// An empty text leaves the choice to the default.
fn versions(cuda: &str, ptx: &str) -> Versions {
    Versions {
        cuda: cuda.parse().ok(),
        ptx: ptx.parse().ok(),
        wave_size: None,
    }
}

fn config(name: &str, cuda: &str, ptx: &str) -> Config {
    Config::new(target(name), versions(cuda, ptx)).unwrap()
}
