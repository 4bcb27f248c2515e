//! Symbol names, after the Itanium C++ ABI, section 5.1.
//!
//! The one hard idea is substitution: every compound part that has been written is numbered, and
//! written again only as its number.

mod expression;

use std::fmt::Write;

use warplens_preprocess::Span;
use warplens_sema::hir::*;

const OPERATORS: &str = "new nw new[] na delete dl delete[] da + pl - mi * ml / dv % rm & an | or ^ eo ~ co \
    = aS += pL -= mI *= mL /= dV %= rM &= aN |= oR ^= eO << ls >> rs <<= lS >>= rS == eq != ne < lt > gt \
    <= le >= ge <=> ss ! nt && aa || oo ++ pp -- mm , cm ->* pm -> pt () cl [] ix";
const UNARY_OPERATORS: &str = "+ ps - ng * de & ad";

pub(crate) fn function(program: &Program, id: FunctionId) -> String {
    let function = &program[id];
    if let Some(name) = function
        .asm_label
        .or(function.is_extern_c.then(|| function.name.as_str()))
    {
        return name.into();
    }
    let mut mangler = Mangler::new(program);
    mangler.encoding(id);
    mangler.out
}

pub(crate) fn variable(program: &Program, id: GlobalId) -> String {
    let global = &program[id];
    let mut mangler = Mangler::new(program);
    // A block-scope `extern` declaration names a variable of the enclosing namespace.
    let is_block_extern = matches!(
        (global.owner, global.data),
        (Owner::Function(_), GlobalData::Extern)
    );
    if global.is_extern_c
        || is_block_extern
        || mangler.is_global(global.owner) && global.template_args.is_none()
    {
        return global.name.as_str().into();
    }
    mangler.variable(id);
    mangler.out
}

/// `name` with every character that PTX has no place for spelled as its code.
pub(crate) fn assembler_safe(name: &str) -> String {
    let mut safe = String::new();
    for c in name.chars() {
        let is_plain = c.is_ascii_alphabetic()
            || c == '_'
            || c == '$'
            || c.is_ascii_digit() && !safe.is_empty();
        let _ = if is_plain {
            safe.write_char(c)
        } else {
            write!(safe, "${:x}$", u32::from(c))
        };
    }
    safe
}

/// Something that can be substituted.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Scope(Owner),
    Template(TemplateId),
    VariableTemplate(GlobalId),
    Enum(EnumId),
    Param(u32),
    Type(Type),
    /// Has a number, but is never referred to again.
    Spent,
}

struct Mangler<'a> {
    program: &'a Program<'a>,
    out: String,
    parts: Vec<Part>,
    /// Within its own list, a parameter is named as one of an enclosing function.
    is_in_params: bool,
}

impl<'a> Mangler<'a> {
    fn new(program: &'a Program<'a>) -> Self {
        Self {
            program,
            out: "_Z".into(),
            parts: Vec::new(),
            is_in_params: false,
        }
    }

    fn put(&mut self, text: impl std::fmt::Display) {
        let _ = write!(self.out, "{text}");
    }

    fn source_name(&mut self, name: &str) {
        self.put(format_args!("{}{name}", name.len()));
    }

    /// `prefix_`, `prefix0_`, `prefix1_` and so on.
    fn numbered(&mut self, prefix: &str, index: usize, radix: u32) {
        let mut digits = Vec::new();
        let mut rest = (index as u32).checked_sub(1);
        while let Some(number) = rest {
            digits.extend(
                char::from_digit(number % radix, radix).map(|digit| digit.to_ascii_uppercase()),
            );
            rest = Some(number / radix).filter(|&more| more > 0);
        }
        self.put(format_args!(
            "{prefix}{}_",
            digits.iter().rev().collect::<String>()
        ));
    }

    /// Writes the part's number if it has one, and else what `write` does.
    fn substitutable(&mut self, part: Part, write: impl FnOnce(&mut Self)) {
        match self.parts.iter().position(|&known| known == part) {
            Some(index) => self.numbered("S", index, 36),
            None => {
                write(self);
                if !self.parts.contains(&part) {
                    self.parts.push(part);
                }
            }
        }
    }

    fn is_global(&self, owner: Owner) -> bool {
        matches!(owner, Owner::Namespace(id) if self.program[id].parent.is_none())
    }

    fn is_std(&self, owner: Owner) -> bool {
        let Owner::Namespace(id) = owner else {
            return false;
        };
        let Namespace { name, parent } = self.program[id];
        name.is_some_and(|name| name.as_str() == "std")
            && parent.is_some_and(|parent| self.is_global(Owner::Namespace(parent)))
    }

    /// Writes the name of a member of `owner`, nested or local as that requires. `write` does the
    /// name itself, with its prefix.
    fn name(&mut self, owner: Owner, qualifiers: &str, write: impl FnOnce(&mut Self)) {
        let mut outermost = owner;
        while let Owner::Record(id) = outermost {
            outermost = self.program[id].owner;
        }
        if let Owner::Function(id) = outermost {
            self.put("Z");
            match self.program[id].is_extern_c {
                true => self.source_name(self.program[id].name.as_str()),
                false => self.encoding(id),
            }
            self.put("E");
        }
        if self.is_global(owner) || self.is_std(owner) || matches!(owner, Owner::Function(_)) {
            return write(self);
        }
        self.put(format_args!("N{qualifiers}"));
        write(self);
        self.put("E");
    }

    fn prefix(&mut self, owner: Owner) {
        match owner {
            Owner::Function(_) => {}
            _ if self.is_std(owner) => self.put("St"),
            Owner::Namespace(id) => {
                let Namespace {
                    name,
                    parent: Some(parent),
                } = self.program[id]
                else {
                    return;
                };
                self.substitutable(Part::Scope(owner), |this| {
                    this.prefix(Owner::Namespace(parent));
                    this.source_name(name.map_or("_GLOBAL__N_1", |name| name.as_str()));
                });
            }
            Owner::Record(id) => self.substitutable(Part::Scope(owner), |this| this.record(id)),
        }
    }

    fn record(&mut self, id: RecordId) {
        let record = &self.program[id];
        if let Some((template, args)) = record.instance_of {
            self.template(template);
            return self.template_args(args);
        }
        self.prefix(record.owner);
        match (record.lambda, record.name) {
            (Some((params, number)), _) => {
                self.put("Ul");
                self.params(params, false);
                self.numbered("E", number as usize, 10);
            }
            (_, Some(name)) => self.source_name(name.as_str()),
            _ => self.unnamed(record.owner, record.span),
        }
    }

    /// The unnamed classes and enumerations of a scope are numbered together (section 5.1.2).
    fn unnamed(&mut self, owner: Owner, span: Span) {
        let classes = self
            .program
            .records
            .iter()
            .filter(|it| it.lambda.is_none())
            .map(|it| (it.name, it.owner, it.span));
        let enums = self
            .program
            .enums
            .iter()
            .map(|it| (it.name, it.owner, it.span));
        let earlier = classes
            .chain(enums)
            .filter(|it| it.0.is_none() && it.1 == owner && it.2 < span);
        self.numbered("Ut", earlier.count(), 10);
    }

    fn template(&mut self, id: TemplateId) {
        let Template { name, owner } = self.program[id];
        if self.is_std(owner) && name.as_str() == "allocator" {
            return self.put("Sa");
        }
        self.substitutable(Part::Template(id), |this| {
            this.prefix(this.program[id].owner);
            this.source_name(this.program[id].name.as_str());
        });
    }

    fn variable(&mut self, id: GlobalId) {
        let global = &self.program[id];
        if let Some(value) = global.argument_value {
            self.put("TAX");
            self.constant(value);
            return self.put("E");
        }
        let write_name = |this: &mut Self| {
            this.prefix(global.owner);
            this.source_name(global.name.as_str());
        };
        self.name(global.owner, "", |this| match global.template_args {
            Some(args) => {
                this.substitutable(Part::VariableTemplate(id), write_name);
                this.template_args(args);
            }
            None => write_name(this),
        });
    }

    fn encoding(&mut self, id: FunctionId) {
        let function = &self.program[id];

        let write_name = |this: &mut Self| {
            this.prefix(function.owner);
            this.function_name(function);
        };
        self.name(
            function.owner,
            &(cv(function.this_qualifiers) + reference(function.ref_qualifier)),
            |this| match function.instance {
                Some(instance) => {
                    this.substitutable(Part::Template(instance.template), write_name);
                    this.template_args(instance.args);
                }
                None => write_name(this),
            },
        );
        let ty = function
            .instance
            .map_or(function.ty, |instance| *instance.pattern);
        if function.instance.is_some()
            && matches!(function.kind, FunctionKind::Free | FunctionKind::Method)
        {
            self.ty(ty.result);
        }
        let outer = std::mem::replace(&mut self.is_in_params, true);
        self.params(ty.params, ty.variadic);
        self.is_in_params = outer;
    }

    fn function_name(&mut self, function: &Function<'a>) {
        let name = function.name.as_str();
        let operands = function.ty.params.len() + usize::from(function.kind != FunctionKind::Free);
        let code = |table| operator_code(table, name.strip_prefix("operator")?);
        match function.kind {
            FunctionKind::Constructor => self.put("C1"),
            FunctionKind::Destructor => self.put("D1"),
            FunctionKind::Conversion => {
                self.put("cv");
                self.ty(function.ty.result);
            }
            _ if let Some(suffix) = name.strip_prefix("operator\"\"") => {
                self.put(format!("li{}{suffix}", suffix.len()));
            }
            _ => match code(UNARY_OPERATORS)
                .filter(|_| operands == 1)
                .or_else(|| code(OPERATORS))
            {
                Some(code) => self.put(code),
                None => self.source_name(name),
            },
        }
    }

    fn params(&mut self, params: &[Type], variadic: bool) {
        params
            .iter()
            .for_each(|&param| self.ty(param.unqualified()));
        self.put(match (variadic, params) {
            (true, _) => "z",
            (false, []) => "v",
            _ => "",
        });
    }

    fn template_args(&mut self, args: &[TemplateArg]) {
        self.put("I");
        args.iter().for_each(|arg| self.template_arg(arg));
        self.put("E");
    }

    fn template_arg(&mut self, arg: &TemplateArg) {
        match *arg {
            TemplateArg::Type(ty) => return self.ty(ty),
            TemplateArg::Template(id) if self.parts.contains(&Part::Template(id)) => {
                return self.template(id);
            }
            TemplateArg::Template(id) => {
                return self.name(self.program[id].owner, "", |this| this.template(id));
            }
            TemplateArg::Expansion(&TemplateArg::Type(ty)) => {
                self.put("Dp");
                self.ty(ty);
                return self.parts.push(Part::Spent);
            }
            TemplateArg::Computed(Term::Variable(..)) => return self.expression(arg),
            TemplateArg::Value(ty, value) if self.field_at(ty, value.0).is_none() => {
                return self.literal(ty, value.0);
            }
            TemplateArg::Global(id)
                if self.program[id].argument_value.is_none()
                    && !matches!(self.program.kind(self.program[id].ty), TypeKind::Array(..)) =>
            {
                return self.named_entity(|this| this.variable(id));
            }
            TemplateArg::Pack(args) => {
                self.put("J");
                args.iter().for_each(|arg| self.template_arg(arg));
            }
            _ => {
                self.put("X");
                self.expression(arg);
            }
        }
        self.put("E");
    }

    fn ty(&mut self, ty: Type) {
        let qualifiers = ty.qualifiers();
        if qualifiers != Qualifiers::NONE {
            return self.substitutable(Part::Type(ty), |this| {
                if qualifiers.address_space() != 0 {
                    this.put("U");
                    this.source_name(&format!("AS{}", qualifiers.address_space()));
                }
                this.put(cv(qualifiers));
                this.ty(ty.unqualified());
            });
        }
        let (code, inner) = match self.program.kind(ty) {
            TypeKind::Void => return self.put("v"),
            TypeKind::Bool => return self.put("b"),
            TypeKind::NullPtr => return self.put("Dn"),
            TypeKind::Int(kind) => return self.put(integer(kind)),
            TypeKind::Float(kind) => return self.put(float(kind)),
            TypeKind::Unknown(_) => return self.put("u7unknown"),
            TypeKind::Pattern(pattern) => return self.pattern(ty, pattern),
            TypeKind::Record(id) => {
                let owner = self.program[id].owner;
                return self.substitutable(Part::Scope(Owner::Record(id)), |this| {
                    this.name(owner, "", |this| this.record(id))
                });
            }
            TypeKind::Enum(id) => {
                return self.substitutable(Part::Enum(id), |this| this.enumeration(id));
            }
            TypeKind::Function(function) => {
                return self.substitutable(Part::Type(ty), |this| {
                    let FunctionTail {
                        qualifiers,
                        ref_qualifier,
                        noexcept,
                    } = function.tail;
                    this.put(cv(qualifiers));
                    match noexcept {
                        Noexcept::No => {}
                        Noexcept::Yes => this.put("Do"),
                        Noexcept::Param(index) => {
                            this.put("DO");
                            this.numbered("T", index.into(), 10);
                            this.put("E");
                        }
                    }
                    this.put("F");
                    this.ty(function.result);
                    this.params(function.params, function.variadic);
                    this.put(format_args!("{}E", reference(ref_qualifier)));
                });
            }
            TypeKind::MemberPointer(class, member) => {
                return self.substitutable(Part::Type(ty), |this| {
                    this.put("M");
                    this.ty(class);
                    // A member function's type is a part of its own, whatever other function has it.
                    let known = this
                        .parts
                        .iter()
                        .position(|&part| part == Part::Type(member));
                    let hidden =
                        known
                            .filter(|_| this.program.is_method_pointer(ty))
                            .map(|index| {
                                (
                                    index,
                                    std::mem::replace(&mut this.parts[index], Part::Spent),
                                )
                            });
                    this.ty(member);
                    if let (true, Some(last)) =
                        (this.program.is_method_pointer(ty), this.parts.last_mut())
                    {
                        *last = Part::Spent;
                    }
                    if let Some((index, part)) = hidden {
                        this.parts[index] = part;
                    }
                });
            }
            TypeKind::Pointer(to) => ("P".into(), to),
            TypeKind::Reference(to) => ("R".into(), to),
            TypeKind::RvalueReference(to) => ("O".into(), to),
            TypeKind::Array(element, length) => (
                format!("A{}_", length.map_or(String::new(), |n| n.to_string())),
                element,
            ),
            TypeKind::Vector(lane, lanes) => (format!("Dv{lanes}_"), lane),
        };
        self.substitutable(Part::Type(ty), |this| {
            this.put(code);
            this.ty(inner);
        });
    }

    fn enumeration(&mut self, id: EnumId) {
        let Enum {
            name, owner, span, ..
        } = self.program[id];
        self.name(owner, "", |this| {
            this.prefix(owner);
            match name {
                Some(name) => this.source_name(name.as_str()),
                None => this.unnamed(owner, span),
            }
        });
    }

    fn pattern(&mut self, ty: Type, pattern: Pattern) {
        match pattern {
            Pattern::Param(index) => self.param(index),
            Pattern::Auto => self.put("Da"),
            Pattern::DecltypeAuto => self.put("Dc"),
            _ => self.substitutable(Part::Type(ty), |this| match pattern {
                Pattern::Instance(&TemplateArg::Template(id), _) => {
                    this.name(this.program[id].owner, "", |this| this.dependent_prefix(ty));
                }
                Pattern::Member(..) => {
                    this.put("N");
                    this.dependent_prefix(ty);
                    this.put("E");
                }
                Pattern::Array(element, length) => {
                    this.put("A");
                    this.expression(length);
                    this.put("_");
                    this.ty(element);
                }
                Pattern::Expansion(inner) => {
                    this.put("Dp");
                    this.ty(inner);
                }
                Pattern::Computed(term) => this.computed_type(term),
                _ => this.dependent_prefix(ty),
            }),
        }
    }

    fn param(&mut self, index: u32) {
        self.substitutable(Part::Param(index), |this| {
            this.numbered("T", index as usize, 10)
        });
    }

    /// A dependent type as part of a nested name.
    fn dependent_prefix(&mut self, ty: Type) {
        match self.program.kind(ty) {
            TypeKind::Record(id) => self.prefix(Owner::Record(id)),
            TypeKind::Pattern(Pattern::Instance(head, args)) => {
                self.substitutable(Part::Type(ty), |this| {
                    match *head {
                        TemplateArg::Template(id) => this.template(id),
                        TemplateArg::Param(index) => this.param(index),
                        _ => this.expression(head),
                    }
                    this.template_args(args);
                })
            }
            TypeKind::Pattern(Pattern::Member(of, name, args)) => {
                self.substitutable(Part::Type(ty), |this| {
                    this.dependent_prefix(of.unqualified());
                    this.source_name(name.as_str());
                    if let Some(args) = args {
                        this.parts.push(Part::Spent);
                        this.template_args(args);
                    }
                })
            }
            _ => self.ty(ty),
        }
    }
}

fn cv(qualifiers: Qualifiers) -> String {
    let letters = [
        (Qualifiers::RESTRICT, 'r'),
        (Qualifiers::VOLATILE, 'V'),
        (Qualifiers::CONST, 'K'),
    ];
    letters
        .iter()
        .filter(|(qualifier, _)| qualifiers.contains(*qualifier))
        .map(|pair| pair.1)
        .collect()
}

fn integer(kind: IntKind) -> &'static str {
    match kind {
        IntKind::Char => "c",
        IntKind::SignedChar => "a",
        IntKind::UnsignedChar => "h",
        IntKind::Short => "s",
        IntKind::UnsignedShort => "t",
        IntKind::Int => "i",
        IntKind::UnsignedInt => "j",
        IntKind::Long => "l",
        IntKind::UnsignedLong => "m",
        IntKind::LongLong => "x",
        IntKind::UnsignedLongLong => "y",
        IntKind::Int128 => "n",
        IntKind::UnsignedInt128 => "o",
        IntKind::WideChar => "w",
        IntKind::Char8 => "Du",
        IntKind::Char16 => "Ds",
        IntKind::Char32 => "Di",
    }
}

fn float(kind: FloatKind) -> &'static str {
    match kind {
        FloatKind::BFloat16 => "DF16b",
        FloatKind::Half => "DF16_",
        FloatKind::Float => "f",
        FloatKind::Double => "d",
        FloatKind::LongDouble => "e",
    }
}

fn reference(qualifier: RefQualifier) -> &'static str {
    match qualifier {
        RefQualifier::None => "",
        RefQualifier::Lvalue => "R",
        RefQualifier::Rvalue => "O",
    }
}

fn operator_code(table: &'static str, spelling: &str) -> Option<&'static str> {
    let words: Vec<&str> = table.split(' ').collect();
    words
        .chunks(2)
        .find(|pair| pair[0] == spelling)
        .map(|pair| pair[1])
}
