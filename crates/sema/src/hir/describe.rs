//! Types and functions spelled for messages, and for `__PRETTY_FUNCTION__`.

use warplens_preprocess::Symbol;

use super::*;

fn int_name(kind: IntKind) -> &'static str {
    match kind {
        IntKind::Char => "char",
        IntKind::SignedChar => "signed char",
        IntKind::UnsignedChar => "unsigned char",
        IntKind::Short => "short",
        IntKind::UnsignedShort => "unsigned short",
        IntKind::Int => "int",
        IntKind::UnsignedInt => "unsigned int",
        IntKind::Long => "long",
        IntKind::UnsignedLong => "unsigned long",
        IntKind::LongLong => "long long",
        IntKind::UnsignedLongLong => "unsigned long long",
        IntKind::Int128 => "__int128",
        IntKind::UnsignedInt128 => "unsigned __int128",
        IntKind::WideChar => "wchar_t",
        IntKind::Char8 => "char8_t",
        IntKind::Char16 => "char16_t",
        IntKind::Char32 => "char32_t",
    }
}

fn float_name(kind: FloatKind) -> &'static str {
    match kind {
        FloatKind::BFloat16 => "__bf16",
        FloatKind::Half => "_Float16",
        FloatKind::Float => "float",
        FloatKind::Double => "double",
        FloatKind::LongDouble => "long double",
    }
}

/// Types can double with each level of nesting, so a spelling stops growing at this length.
const MAX_LENGTH: usize = 400;

#[derive(Default)]
struct Text {
    words: String,
    /// As compilers spell it for a program: with namespaces, and longer than a message may be.
    is_in_full: bool,
}

impl Text {
    fn push_str(&mut self, words: &str) {
        self.words.push_str(words);
    }

    fn push(&mut self, sign: char) {
        self.words.push(sign);
    }

    fn is_full(&self) -> bool {
        self.words.len() > MAX_LENGTH * if self.is_in_full { 256 } else { 1 }
    }

    /// Where a declarator follows a type.
    fn part(&mut self) {
        if self.is_in_full && !self.words.ends_with(['*', '&']) {
            self.push(' ');
        }
    }
}

impl Program<'_> {
    /// `int n::S<float>::f(int) const`, and each of `args` on its own.
    pub fn spell_in_full(&self, id: FunctionId, args: &[TemplateArg]) -> (String, Vec<String>) {
        let spelled = |write: &dyn Fn(&mut Text)| {
            let mut text = Text {
                is_in_full: true,
                ..Text::default()
            };
            write(&mut text);
            text.words
        };
        let function = &self[id];
        let head = spelled(&|text| {
            if !matches!(
                function.kind,
                FunctionKind::Constructor | FunctionKind::Destructor
            ) {
                self.write_type(text, function.ty.result);
                text.part();
            }
            self.write_owner(text, function.owner);
            text.push_str(if function.kind == FunctionKind::Destructor {
                "~"
            } else {
                ""
            });
            text.push_str(function.name.as_str());
            self.write_params(text, function.ty.params);
            let is_const = function.this_qualifiers.contains(Qualifiers::CONST);
            text.push_str(if is_const { " const" } else { "" });
        });
        let args = args
            .iter()
            .map(|&arg| spelled(&|text| self.write_arg(text, arg)));
        (head, args.collect())
    }

    fn write_owner(&self, text: &mut Text, owner: Owner) {
        match owner {
            _ if !text.is_in_full => return,
            Owner::Record(id) => self.write_record(text, id),
            Owner::Namespace(id) if let Some(parent) = self[id].parent => {
                self.write_owner(text, Owner::Namespace(parent));
                text.push_str(self[id].name.map_or("<unnamed>", Symbol::as_str));
            }
            _ => return,
        }
        text.push_str("::");
    }
    /// `const float*`
    pub fn describe_type(&self, ty: Type) -> String {
        let mut text = Text::default();
        self.write_type(&mut text, ty);
        text.words
    }

    /// `pool<__half>`, with the classes that own it but without namespaces.
    pub fn describe_function(&self, id: FunctionId) -> String {
        let function = &self[id];
        let mut text = Text::default();
        if let Owner::Record(record) = function.owner {
            self.write_record(&mut text, record);
            text.push_str("::");
        }
        if function.kind == FunctionKind::Destructor {
            text.push('~');
        }
        text.push_str(function.name.as_str());
        if let Some(instance) = function.instance {
            self.write_args(&mut text, instance.args);
        }
        text.words
    }

    /// `atomicAdd(__half*, __half)`
    pub fn describe_signature(&self, id: FunctionId) -> String {
        let mut text = Text::default();
        self.write_params(&mut text, self[id].ty.params);
        self.describe_function(id) + &text.words
    }

    fn write_type(&self, text: &mut Text, ty: Type) {
        if text.is_full() {
            return;
        }
        let is_pointer = matches!(self.kind(ty), TypeKind::Pointer(_));
        if !is_pointer {
            text.push_str(if ty.is_const() { "const " } else { "" });
            text.push_str(if ty.is_volatile() { "volatile " } else { "" });
        }
        let mut derived = |inner, suffix: &str| {
            self.write_type(text, inner);
            if suffix.starts_with(['*', '&']) {
                text.part();
            }
            text.push_str(suffix);
        };
        match self.kind(ty) {
            TypeKind::Pointer(inner) => derived(inner, if ty.is_const() { "* const" } else { "*" }),
            TypeKind::Reference(inner) => derived(inner, "&"),
            TypeKind::RvalueReference(inner) => derived(inner, "&&"),
            TypeKind::Array(inner, Some(length)) => derived(inner, &format!("[{length}]")),
            TypeKind::Array(inner, None) => derived(inner, "[]"),
            TypeKind::Vector(inner, lanes) => derived(inner, &format!(" vector of {lanes}")),
            TypeKind::MemberPointer(class, member) => {
                derived(member, &format!(" {}::*", self.describe_type(class)))
            }
            TypeKind::Void => text.push_str("void"),
            TypeKind::Bool => text.push_str("bool"),
            TypeKind::NullPtr => text.push_str("nullptr_t"),
            TypeKind::Int(kind) => text.push_str(int_name(kind)),
            TypeKind::Float(kind) => text.push_str(float_name(kind)),
            TypeKind::Function(function) => {
                self.write_type(text, function.result);
                self.write_params(text, function.params);
            }
            TypeKind::Record(id) => self.write_record(text, id),
            TypeKind::Enum(id) => {
                self.write_owner(text, self[id].owner);
                text.push_str(self[id].name.map_or("enum", Symbol::as_str))
            }
            TypeKind::Pattern(Pattern::Auto) if text.is_in_full => text.push_str("auto"),
            TypeKind::Unknown(_) | TypeKind::Pattern(_) => text.push('?'),
        }
    }

    fn write_params(&self, text: &mut Text, params: &[Type]) {
        text.push('(');
        for (index, &param) in params.iter().enumerate() {
            text.push_str(if index > 0 { ", " } else { "" });
            self.write_type(text, param);
        }
        text.push(')');
    }

    fn write_record(&self, text: &mut Text, id: RecordId) {
        let record = &self[id];
        let unnamed = if record.lambda.is_some() {
            "lambda"
        } else {
            "struct"
        };
        self.write_owner(text, record.owner);
        text.push_str(record.name.map_or(unnamed, Symbol::as_str));
        if let Some((_, args)) = record.instance_of {
            self.write_args(text, args);
        }
    }

    fn write_args(&self, text: &mut Text, args: &[TemplateArg]) {
        text.push('<');
        for (index, arg) in flatten(args).enumerate() {
            text.push_str(if index > 0 { ", " } else { "" });
            if text.is_full() {
                text.push_str("...");
                break;
            }
            self.write_arg(text, arg);
        }
        text.push('>');
    }

    fn write_arg(&self, text: &mut Text, arg: TemplateArg) {
        match arg {
            TemplateArg::Type(ty) => self.write_type(text, ty),
            TemplateArg::Value(Type::BOOL, Wide(value)) => text.push_str(&(value != 0).to_string()),
            TemplateArg::Value(ty, bits) if matches!(self.kind(ty), TypeKind::Float(_)) => {
                text.push_str(&f64::from_bits(bits.0 as u64).to_string())
            }
            TemplateArg::Global(id) if self[id].argument_value.is_some() => {
                self.write_type(text, self[id].ty.unqualified());
                text.push_str("{...}");
            }
            TemplateArg::Value(_, Wide(value)) => text.push_str(&value.to_string()),
            TemplateArg::Function(id) => {
                self.write_owner(text, self[id].owner);
                text.push_str(self[id].name.as_str())
            }
            TemplateArg::Global(id) | TemplateArg::Address(id) => {
                text.push_str(self[id].name.as_str())
            }
            TemplateArg::Template(id) => text.push_str(self[id].name.as_str()),
            _ => text.push('?'),
        }
    }
}
