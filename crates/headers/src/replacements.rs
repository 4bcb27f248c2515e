//! What to use in place of a name that a toolkit removed: the rows of `replacements.txt`.

#[derive(Clone, Copy, Debug)]
pub struct Replacement {
    /// With its namespace or class.
    pub name: &'static str,
    /// Such as `13.0`.
    pub removed_in: &'static str,
    advice: &'static str,
}

impl Replacement {
    pub fn all() -> impl Iterator<Item = Replacement> {
        let rows = include_str!("../replacements.txt").lines();
        let cells = rows.filter(|row| !row.starts_with('#')).filter_map(|row| {
            let (names, rest) = row.split_once(" | ")?;
            Some((names, rest.split_once(" | ")?))
        });
        cells.flat_map(|(names, (removed_in, advice))| {
            names.split(' ').map(move |name| Replacement {
                name,
                removed_in,
                advice,
            })
        })
    }

    /// The row of a name, which may lack its qualifier.
    pub fn of(name: &str) -> Option<Replacement> {
        Self::all().find(|row| row.name == name || row.parts().1 == name)
    }

    /// The qualifier, which may be empty, and the rest.
    pub fn parts(self) -> (&'static str, &'static str) {
        self.name.rsplit_once("::").unwrap_or(("", self.name))
    }

    pub fn help(self) -> String {
        let advice = self.advice.replace('$', self.parts().1);
        format!("from CUDA {} on, use {advice}", self.removed_in)
    }
}
