//! Reads function signatures from preprocessed declarations, ours or the toolkit's.
//!
//! This is no C++ parser. It knows enough to step over bodies and to spell equal types equally.

use std::fmt;

use warplens_headers::{Declaration, all_declarations, header_name, hip_declarations};
use warplens_preprocess::Token;
use warplens_target::Requirement;

/// Words before a name that are no part of the result type.
const SPECIFIERS: &str = "static inline __inline__ extern constexpr explicit friend __forceinline__ \
    __noinline__ __host__ __device__ __wl_opaque __extension__ \"C\" \"C++\"";

/// Typedefs that one side uses and the other spells out.
const TYPEDEFS: &[(&str, &str)] = &[
    ("size_t", "unsigned long"),
    ("uint32_t", "unsigned int"),
    ("uint64_t", "unsigned long"),
    ("clock_t", "long"),
    ("__nv_fp8_storage_t", "unsigned char"),
    ("__nv_fp8x2_storage_t", "unsigned short"),
    ("__nv_fp6_storage_t", "unsigned char"),
    ("__nv_fp6x2_storage_t", "unsigned short"),
    ("__nv_fp4_storage_t", "unsigned char"),
    ("__nv_fp4x2_storage_t", "unsigned char"),
    ("cuComplex", "float2"),
    ("cuFloatComplex", "float2"),
    ("cuDoubleComplex", "double2"),
];

#[derive(Clone, Debug)]
pub struct Parameter {
    /// Such as `const unsigned int*`. Qualifiers of the parameter itself are dropped.
    pub ty: String,
    pub name: String,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// The built-in header that declares it; empty for the toolkit's.
    pub header: &'static str,
    pub namespace: String,
    pub class: Option<String>,
    /// A conversion is called `operator TYPE`, and a constructor after its class.
    pub name: String,
    pub result: String,
    pub parameters: Vec<Parameter>,
    pub is_volatile: bool,
    pub is_template: bool,
    pub is_opaque: bool,
    pub has_body: bool,
    /// Whether it is declared `__host__` too.
    pub on_host: bool,
    /// What `__wl_declared` asks, on the function and on its class.
    pub declared: Requirement,
}

impl Function {
    pub fn is_allocation(&self) -> bool {
        self.name.starts_with("operatornew") || self.name.starts_with("operatordelete")
    }
}

/// What tells overloads apart.
impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scopes = [Some(&self.namespace), self.class.as_ref()];
        for scope in scopes.into_iter().flatten().filter(|s| !s.is_empty()) {
            write!(f, "{scope}::")?;
        }
        let types: Vec<_> = self.parameters.iter().map(|p| p.ty.as_str()).collect();
        let volatile = if self.is_volatile { " volatile" } else { "" };
        write!(f, "{}({}){volatile}", self.name, types.join(", "))
    }
}

/// The device functions that the built-in headers offer to users.
pub fn ours() -> Vec<Function> {
    declared_by(all_declarations())
}

/// The same for AMD targets.
pub fn of_hip() -> Vec<Function> {
    const SHARED: [&str; 2] = ["implicit/abs.h", "implicit/exact_conversions.h"];
    let shared = all_declarations().filter(|it| SHARED.contains(&header_name(it.header())));
    declared_by(hip_declarations().chain(shared))
}

fn declared_by(declarations: impl Iterator<Item = Declaration>) -> Vec<Function> {
    let mut functions = Vec::new();
    for declaration in declarations.filter(|d| !d.namespace().contains("__wl")) {
        let header = header_name(declaration.header());
        let requires = warplens_headers::header_requirement(declaration.header());
        let scope = Scope {
            header,
            namespace: declaration.namespace().into(),
            class: None,
            declared: requires.map_or(Requirement::ANY, requirement),
        };
        scope.read(&texts(declaration.tokens()), &mut functions);
    }
    functions.retain(|function| !function.name.starts_with("__wl"));
    functions
}

/// The device functions in preprocessed toolkit headers.
pub fn theirs(tokens: &[Token]) -> Vec<Function> {
    let scope = Scope {
        header: "",
        namespace: String::new(),
        class: None,
        declared: Requirement::ANY,
    };
    let mut functions = Vec::new();
    scope.read(&texts(tokens), &mut functions);
    functions
}

fn texts(tokens: &[Token]) -> Vec<&'static str> {
    tokens.iter().map(|token| token.text.as_str()).collect()
}

fn requirement(text: &str) -> Requirement {
    Requirement::parse(text.trim_matches('"')).expect("the headers' build checks requirements")
}

/// The index of the bracket that closes the one at `open`.
fn closing(tokens: &[&str], open: usize) -> usize {
    let mut depth = 0;
    let length = tokens[open..].iter().position(|&token| {
        depth += i32::from(matches!(token, "(" | "{")) - i32::from(matches!(token, ")" | "}"));
        depth == 0
    });
    length.map_or(tokens.len() - 1, |length| open + length)
}

/// A declaration up to its body or semicolon, with the attributes taken out.
struct Head<'a> {
    words: Vec<&'a str>,
    declared: Requirement,
}

#[derive(Clone)]
struct Scope {
    header: &'static str,
    namespace: String,
    class: Option<String>,
    declared: Requirement,
}

impl Scope {
    fn read(&self, tokens: &[&str], functions: &mut Vec<Function>) {
        let new_head = || Head {
            words: Vec::new(),
            declared: self.declared.clone(),
        };
        let (mut head, mut at, mut is_public) = (new_head(), 0, true);
        while let Some(&token) = tokens.get(at) {
            match token {
                "public" | "protected" | "private" if tokens[at + 1] == ":" => {
                    is_public = token == "public";
                    at += 1;
                }
                "__attribute__" | "__align__" | "alignas" | "__wl_declared" | "__wl_needs"
                | "__wl_unless" => {
                    let end = closing(tokens, at + 1);
                    // The host API has this mark where only the host's declaration exists.
                    let is_device_side = token == "__wl_needs" && self.header.contains("measured");
                    if token == "__wl_declared" || is_device_side {
                        head.declared = head.declared.and(requirement(tokens[at + 2]));
                    } else if tokens[at..end].contains(&"device") {
                        head.words.push("__device__");
                    } else if tokens[at..end].contains(&"host") {
                        head.words.push("__host__");
                    } else if tokens[at..end].contains(&"wl_linked") {
                        head.words.push("__wl_opaque");
                    }
                    at = end;
                }
                "{" | ";" => {
                    let head = std::mem::replace(&mut head, new_head());
                    let end = if token == "{" {
                        closing(tokens, at)
                    } else {
                        at
                    };
                    if head.words.contains(&"(") {
                        functions.extend(self.function(head, end > at).filter(|_| is_public));
                    } else if let Some(inner) = self.opened_by(head).filter(|_| end > at) {
                        inner.read(&tokens[at + 1..end], functions);
                    }
                    at = end;
                }
                _ => head.words.push(token),
            }
            at += 1;
        }
    }

    /// The namespace, linkage block or plain class that `head` opens.
    fn opened_by(&self, head: Head) -> Option<Scope> {
        let mut inner = Scope {
            declared: head.declared,
            ..self.clone()
        };
        match head.words[..] {
            ["extern", _] | ["inline", "namespace", _] => {}
            ["namespace", name] if self.namespace.is_empty() => inner.namespace = name.into(),
            ["namespace", name] => inner.namespace = format!("{}::{name}", self.namespace),
            ["struct", name] if self.class.is_none() => inner.class = Some(name.into()),
            _ => return None,
        }
        Some(inner)
    }

    fn function(&self, Head { words, declared }: Head, has_body: bool) -> Option<Function> {
        let open = words.iter().position(|&word| word == "(")?;
        let operator = words[..open].iter().position(|&word| word == "operator");
        let start = operator.or(open.checked_sub(1))?;
        let is_member_definition = start > 0 && words[start - 1] == "::";
        if !words.contains(&"__device__") || is_member_definition {
            return None;
        }
        let is_template = words.contains(&"template");
        let mut result = without_template_head(&words[..start]).to_vec();
        result.retain(|word| !SPECIFIERS.split_whitespace().any(|s| s == *word));
        let (name, result) = match (&words[start..open], &self.class) {
            (["operator", to @ ..], Some(_)) if result.is_empty() => {
                (format!("operator {}", spell_type(to)), spell_type(to))
            }
            ([name], Some(class)) if name == class => (class.clone(), class.clone()),
            (name, _) => (name.concat(), spell_type(&result)),
        };
        let close = closing(&words, open);
        let parameters = words[open + 1..close].split(|&word| word == ",");
        Some(Function {
            header: self.header,
            namespace: self.namespace.clone(),
            class: self.class.clone(),
            name,
            result,
            parameters: parameters
                .filter(|words| !matches!(words, [] | ["void"]))
                .map(parameter)
                .collect(),
            is_volatile: words.get(close + 1..).is_some_and(|rest| {
                let mut qualifiers = rest.iter().take_while(|&&word| word != ":");
                qualifiers.any(|&word| word == "volatile")
            }),
            is_template,
            has_body,
            on_host: words.contains(&"__host__"),
            is_opaque: words.contains(&"__wl_opaque"),
            declared,
        })
    }
}

fn without_template_head<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let mut depth = 0;
    let closes = |word: &&str| {
        depth += word.matches('<').count();
        depth = depth.saturating_sub(word.matches('>').count());
        depth == 0
    };
    match words {
        ["template", rest @ ..] => rest
            .iter()
            .position(closes)
            .map_or(words, |end| &rest[end + 1..]),
        _ => words,
    }
}

fn is_qualifier(word: &str) -> bool {
    matches!(
        word,
        "const" | "volatile" | "enum" | "struct" | "__restrict__" | "__restrict"
    )
}

fn parameter(words: &[&str]) -> Parameter {
    let words = words.split(|&word| word == "=").next().unwrap_or_default();
    let is_name = |word: &str| {
        word.ends_with(|c: char| c.is_alphanumeric() || c == '_')
            && !is_qualifier(word)
            && !matches!(word, "char" | "short" | "int" | "long" | "double")
    };
    let (ty, name) = match words.split_last() {
        Some((&last, rest))
            if is_name(last)
                && rest.last() != Some(&"::")
                && !rest.iter().all(|word| is_qualifier(word)) =>
        {
            (rest, last)
        }
        _ => (words, ""),
    };
    Parameter {
        ty: spell_type(ty),
        name: name.into(),
    }
}

fn spell_type(words: &[&str]) -> String {
    let is_indirection = |word: &&str| matches!(*word, "*" | "&" | "&&");
    let (base, rest) = words.split_at(words.iter().position(is_indirection).unwrap_or(words.len()));
    let indirection: String = rest.iter().copied().filter(is_indirection).collect();
    let mut spelled = Vec::new();
    if !indirection.is_empty() {
        spelled.extend(["const", "volatile"].iter().filter(|q| base.contains(q)));
    }
    let has_size = base.contains(&"short") || base.contains(&"long");
    for &word in base {
        let typedef = TYPEDEFS.iter().find(|(name, _)| *name == word);
        if !(is_qualifier(word) || word == "int" && has_size) {
            spelled.push(typedef.map_or(word, |(_, meaning)| meaning));
        }
    }
    if spelled.last() == Some(&"unsigned") {
        spelled.push("int");
    }
    spelled.join(" ") + &indirection
}

#[cfg(test)]
mod tests {
    use warplens_preprocess::{FileId, tokenize};

    fn read(source: &str) -> Vec<String> {
        let functions = super::theirs(&tokenize(source, FileId::NONE, 0));
        functions.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn equal_types_are_spelled_equally() {
        let long =
            "__device__ int f(const unsigned long int n, double const *const p, unsigned = 3);";
        let short =
            "__attribute__((device)) int f(size_t, const double *, unsigned int x) { g(); }";
        assert_eq!(
            read(long),
            ["f(unsigned long, const double*, unsigned int)"]
        );
        assert_eq!(read(short), read(long));
    }

    #[test]
    fn a_template_head_is_no_part_of_the_result() {
        let source = "template <class = A<int>> __device__ const char *f();";
        let functions = super::theirs(&tokenize(source, FileId::NONE, 0));
        assert_eq!(functions[0].result, "const char*");
    }

    #[test]
    fn only_public_device_members_count() {
        let source = "namespace n { struct S { __device__ S(int v) : x(v) {} void host();
            __device__ operator unsigned() const volatile; private: __device__ void hidden(); }; }";
        assert_eq!(
            read(source),
            ["n::S::S(int)", "n::S::operator unsigned int() volatile"]
        );
    }
}
