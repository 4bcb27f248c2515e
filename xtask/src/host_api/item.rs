//! A declaration, member, enumerator or macro, and the releases that have it.

/// One bit for each release, from the oldest up.
pub type Releases = u32;

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    pub kind: Kind,
    /// The members of a record, or the enumerators of an enum.
    pub children: Vec<Item>,
    pub releases: Releases,
    /// The releases in which host code, and device code, may call this function.
    pub on_host: Releases,
    pub on_device: Releases,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// What follows the macro's name.
    Macro(String),
    Function(Function),
    /// A struct, union or enum, with the text before its name and that after its closing brace.
    Tagged {
        head: String,
        tail: String,
    },
    Enumerator(i64),
    /// A typedef, a field or a forward declaration.
    Plain(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    pub template: String,
    pub result: String,
    pub parameters: Vec<Parameter>,
    /// Device code gets it from the device runtime, a library that only relocatable code can link.
    pub is_linked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    pub ty: String,
    /// The type without typedefs and top-level qualifiers.
    pub canonical: String,
    pub default: Option<String>,
}

impl Item {
    /// An item of a single release, which counts as the oldest until it is merged.
    pub fn new(name: &str, kind: Kind) -> Item {
        Item {
            name: name.into(),
            kind,
            children: Vec::new(),
            releases: 1,
            on_host: 0,
            on_device: 0,
        }
    }

    /// Whether both declare the same thing in the same way.
    pub fn is_same(&self, other: &Item) -> bool {
        self.name == other.name
            && match (&self.kind, &other.kind) {
                (Kind::Function(a), Kind::Function(b)) => {
                    let mut pairs = a.parameters.iter().zip(&b.parameters);
                    a.template == b.template
                        && a.parameters.len() == b.parameters.len()
                        && pairs.all(|(a, b)| a.ty == b.ty || a.canonical == b.canonical)
                }
                (a, b) => a == b,
            }
    }
}
