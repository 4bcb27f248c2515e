//! Holds `--format sarif` against the standard's own schema.

use anyhow::{Result, anyhow, ensure};
use serde_json::Value;

use crate::suite::Options;
use crate::tools::{self, peers, warplens};

pub fn sarif(_options: &Options) -> Result<()> {
    let mut schemas = boon::Schemas::new();
    let mut compiler = boon::Compiler::new();
    compiler.enable_format_assertions();
    let schema = compiler.compile(&peers::sarif_schema()?.to_string_lossy(), &mut schemas);
    let schema = schema.map_err(|error| anyhow!("{error:#}"))?;
    let arguments = "check tests/check --arch sm_50..sm_121 --format sarif".split(' ');
    let log: Value = serde_json::from_str(&tools::run(warplens()?.args(arguments))?.stdout)?;
    let results = log["runs"][0]["results"].as_array().map_or(0, Vec::len);
    ensure!(results > 0, "the cases gave no result to validate");
    schemas
        .validate(&log, schema)
        .map_err(|error| anyhow!("{error:#}"))?;
    println!("{results} results are valid");
    Ok(())
}
