//! The kinds of finding. Each has one text, `codes/NAME.md`, which feeds `explain`, SARIF and the
//! manual, and whose examples are run by a test.

/// Whether a unit or kernel gets all the way to machine code. The worse verdict is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    Ok,
    Undetermined,
    Fails,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Undetermined => "undetermined",
            Self::Fails => "fails",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $severity:ident, $verdict:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Code::$variant => Severity::$severity,)* }
            }

            /// The best verdict that an affected target can still have.
            pub fn verdict(self) -> Verdict {
                match self { $(Code::$variant => Verdict::$verdict,)* }
            }

            /// Markdown whose first line is the summary.
            pub fn explanation(self) -> &'static str {
                match self {
                    $(Code::$variant => include_str!(concat!("../codes/", $name, ".md")),)*
                }
            }
        }
    };
}

codes! {
    /// The GPU lacks the feature, or has it only with the `a` or `f` suffix.
    Unavailable = "unavailable", Error, Fails;
    /// The GPU has the feature, but the chosen toolkit or PTX version is too old.
    OldToolkit = "old-toolkit", Error, Fails;
    Removed = "removed", Error, Fails;
    /// Wrong number or type of arguments for a builtin.
    BadArguments = "bad-arguments", Error, Fails;
    NotConstant = "not-constant", Error, Fails;
    OutOfRange = "out-of-range", Error, Fails;
    UnknownBuiltin = "unknown-builtin", Error, Fails;
    /// Inline PTX that no target takes, such as a misspelt opcode.
    InvalidPtx = "invalid-ptx", Error, Fails;
    /// The same in the assembly of AMD GPUs.
    InvalidAsm = "invalid-asm", Error, Fails;
    /// The user's polyfill has the signature of a function that the toolkit declares.
    Collision = "collision", Error, Fails;
    /// The `__shared__` or `__constant__` variables do not fit.
    TooMuchMemory = "too-much-memory", Error, Fails;
    /// Conditions leave nothing of a kernel's body.
    EmptyKernel = "empty-kernel", Warning, Ok;
    /// `__launch_bounds__` that a multiprocessor cannot meet.
    LaunchBounds = "launch-bounds", Warning, Ok;
    /// A warning of the real tools, under `-Werror`.
    FatalWarning = "fatal-warning", Error, Fails;
    /// `compile` has only kernel templates, and no instance of any.
    NoKernel = "no-kernel", Warning, Ok;
    StaticAssert = "static-assert", Error, Fails;
    /// `#error`.
    ErrorDirective = "error-directive", Error, Fails;
    /// A header that matters and is nowhere on the path.
    MissingInclude = "missing-include", Warning, Undetermined;
    /// Text that is provably not C or C++.
    Syntax = "syntax", Error, Fails;
    /// Well-formed text that provably breaks a rule of the language.
    InvalidCode = "invalid-code", Error, Fails;
    /// `compile` cannot translate the construct.
    Unsupported = "unsupported", Error, Fails;
    /// Device code depends on something that warplens could not resolve or judge.
    Undetermined = "undetermined", Warning, Undetermined;
    /// A compiler option that has no row, and was skipped.
    UnknownOption = "unknown-option", Warning, Ok;
    /// A compile command cannot be read, or asks for what warplens does not model.
    UnusableCommand = "unusable-command", Warning, Undetermined;
    /// The input is past one of warplens's stated limits.
    Limit = "limit", Warning, Undetermined;
    /// A fault in warplens itself.
    Internal = "internal", Error, Undetermined;
}

impl Code {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    pub fn summary(self) -> &'static str {
        self.explanation().lines().next().unwrap_or_default()
    }
}
