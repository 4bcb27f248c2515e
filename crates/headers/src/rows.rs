//! The layout of the index, which the build script writes and the library reads. It holds no
//! pointers, so it costs nothing when the program is loaded.

/// A start and an end, in the text of the index or in one of its tables.
#[derive(Clone, Copy, Debug)]
pub struct Slice(pub u32, pub u32);

impl Slice {
    pub fn range(self) -> std::ops::Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

#[derive(Debug)]
pub struct HeaderRow {
    pub name: Slice,
    pub text: Slice,
    pub textual: bool,
    pub includes: Slice,
    /// Empty if the header can be included everywhere.
    pub requires: Slice,
}

/// A name, and the entries that say what it is.
#[derive(Debug)]
pub struct NameRow(pub Slice, pub Slice);

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Header(u16),
    /// The header, and what follows `#define`. A second line is the macro's requirement.
    Macro(u16, Slice),
    Declaration(u32),
    /// A header, a namespace that it opens, and whether it gives it attributes.
    Namespace(u16, u16, bool),
    /// The toolkit has this name, and the headers lack it.
    ToolkitName,
}

#[derive(Debug)]
pub struct DeclarationRow {
    pub header: u16,
    pub namespace: u16,
    /// The first of the names that it declares.
    pub name: Slice,
    pub text: Slice,
    pub circumstances: Circumstances,
}

/// Each holds for a unit that starts with `predefined/NAME.h`.
#[allow(dead_code, reason = "only the build script reads the names")]
pub const CONDITIONS: [&str; 3] = ["cxx17", "cxx20", "clang"];

/// When a form of a declaration applies. The bits stand for [`CONDITIONS`].
#[derive(Debug)]
pub struct Circumstances {
    pub tested: u8,
    pub holding: u8,
}

#[derive(Debug)]
pub struct NamespaceRow {
    pub path: Slice,
    pub is_inline: bool,
    pub attributes: Slice,
}

/// The bucket, of a power of two, at which the search for a name starts. The build script and the
/// library may run on different machines, so this is FNV-1a and not the platform's hash.
pub fn first_bucket(name: &str, buckets: usize) -> usize {
    // The machine that builds the table may not be the one that reads it.
    xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as usize & (buckets - 1)
}
