//! The shell of make's recipes. It puts stand-ins in the place of programs named by a full path.
//!
//! Bash lets a function have a path for its name. So the recipe itself stays as it is, and a path
//! that is only an argument, as after `-ccbin`, keeps its meaning.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::stand_in::{self, Role};

/// The arguments for bash. make gives options, of which the last has a `c`, and then the recipe.
pub fn with_stand_ins(folder: &Path, arguments: &[OsString]) -> io::Result<Vec<OsString>> {
    let mut arguments = arguments.to_vec();
    let takes_text = |option: &str| option.starts_with('-') && option.ends_with('c');
    if let [.., option, recipe] = &mut arguments[..]
        && option.to_str().is_some_and(takes_text)
    {
        let mut text = OsString::new();
        for path in named_programs(&recipe.to_string_lossy()) {
            // The stage's own are stand-ins already.
            if !Path::new(path).starts_with(folder) {
                let call = stand_in::command_line(folder, path, Some(path.as_ref()))?;
                text.push(format!("function {path} {{ {call} \"$@\"; }}; "));
            }
        }
        text.push(&recipe);
        *recipe = text;
    }
    Ok(arguments)
}

fn named_programs(recipe: &str) -> BTreeSet<&str> {
    let words = recipe.split(|c: char| !c.is_ascii_alphanumeric() && !"/._+-".contains(c));
    words
        .filter(|word| word.starts_with('/') && Role::of(word).is_some())
        .collect()
}
