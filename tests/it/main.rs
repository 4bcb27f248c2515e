//! Tests of the program as its users meet it.

mod baseline;
mod cache;
mod classes;
mod command_line;
mod compile_commands;
mod compiling;
mod computing;
mod device_api;
mod editing;
mod editor;
mod editor_client;
mod editor_upkeep;
mod first_run;
mod fixes;
mod formats;
mod harness;
mod hip;
mod hostile;
mod hostile_inputs;
mod hot_loops;
mod library;
mod lookup;
mod manual;
mod missing_headers;
mod mutations;
mod preambles;
mod projects;
#[cfg(unix)]
mod recording;
mod reports;
mod support;
mod systems;
