//! From the files of the tables to their definitions.

use crate::prototype::Prototypes;
use crate::table::Table;
use crate::{Definition, Error, family, row};

/// The table that includes all others, relative to the project's root.
pub const ROOT_FILE: &str = "builtins.def";

/// Reads [`ROOT_FILE`] and what it includes. `load` gives the text of a file, or why it cannot.
///
/// Overloads of one name follow each other in the result.
pub fn read(
    mut load: impl FnMut(&str) -> Result<String, String>,
) -> Result<Vec<Definition>, Error> {
    let mut prototypes = Prototypes::default();
    let mut table = Table::default();
    for row in family::expand(ROOT_FILE, &mut load)? {
        let added = row::define(&row, &mut prototypes, &table).and_then(|new| table.add(new));
        added.map_err(|message| {
            row.place
                .error(format!("{message}, in `{}`", row.prototype))
        })?;
    }
    Ok(table.definitions)
}
