//! Reads a unit to the bottom, bodies included, and writes its tree as compact text. Tests, fuzzers
//! and oracles use this to exercise the parser without sema.

use std::fmt::Write;

use bumpalo::Bump;
use warplens_preprocess::{Language, Span, Token};

use crate::ast::*;
use crate::{Names, Parser};

#[derive(Default)]
pub struct Dump {
    /// One line for each item at namespace scope. Operators and calls are in prefix form.
    pub text: String,
    pub unreadable: Vec<Unread>,
    /// The callee of each call whose callee is a name.
    pub calls: Vec<String>,
}

/// An [`Unreadable`] that outlives its arena.
#[derive(Debug)]
pub struct Unread {
    /// Those up to the place of the failure.
    pub tokens: Vec<Token>,
    pub span: Span,
    pub message: String,
    pub certain: bool,
}

pub fn dump(tokens: Tokens, language: Language, names: &mut impl for<'a> Names<'a>) -> Dump {
    let arena = Bump::new();
    let mut parser = Parser::new(tokens, &arena, language);
    let mut writer = Writer {
        arena: &arena,
        language,
        names,
        dump: Dump::default(),
    };
    while let Some(item) = parser.item(writer.names) {
        item.write(&mut writer);
        writer.dump.text.push('\n');
    }
    writer.dump
}

struct Writer<'a, 'n> {
    arena: &'a Bump,
    language: Language,
    names: &'n mut dyn Names<'a>,
    dump: Dump,
}

impl<'a> Writer<'a, '_> {
    fn parser(&self, tokens: Tokens<'a>) -> Parser<'a> {
        Parser::new(tokens, self.arena, self.language)
    }

    fn show(&mut self, value: impl std::fmt::Display) {
        write!(self.dump.text, "{value}").expect("a string takes any text");
    }

    fn body(&mut self, tokens: Tokens<'a>) {
        let body = self.parser(tokens).function_body(self.names);
        for MemberInit { name, init, .. } in body.member_inits {
            put!(self; ":", name, init, " ");
        }
        put!(self; "{", body.statements, "}");
    }
}

trait Node<'a> {
    fn write(&self, w: &mut Writer<'a, '_>);
}

macro_rules! put {
    ($w:expr; $($node:expr),*) => {{ $($node.write($w);)* }};
}
use put;

/// Writes `text` if `condition` holds.
fn when(condition: bool, text: &'static str) -> &'static str {
    if condition { text } else { "" }
}

macro_rules! nodes {
    ($($ty:ty => |$this:ident, $w:ident| $body:expr;)*) => {$(
        impl<'a> Node<'a> for $ty {
            fn write(&self, $w: &mut Writer<'a, '_>) {
                let $this = self;
                $body
            }
        }
    )*};
}

impl<'a, T: Node<'a>> Node<'a> for [T] {
    fn write(&self, w: &mut Writer<'a, '_>) {
        for (index, node) in self.iter().enumerate() {
            put!(w; when(index > 0, " "), node);
        }
    }
}

impl<'a, T: Node<'a>> Node<'a> for Option<T> {
    fn write(&self, w: &mut Writer<'a, '_>) {
        match self {
            Some(node) => node.write(w),
            None => w.show('_'),
        }
    }
}

impl<'a, T: Node<'a> + ?Sized> Node<'a> for &T {
    fn write(&self, w: &mut Writer<'a, '_>) {
        T::write(self, w);
    }
}

nodes! {
    str => |text, w| w.show(text);
    warplens_preprocess::Symbol => |symbol, w| w.show(symbol);
    Unreadable<'a> => |unreadable, w| {
        let &Unreadable { tokens, span, message, certain, .. } = unreadable;
        let failure = tokens.iter().rposition(|token| token.span == span);
        let tokens = tokens[..failure.map_or(tokens.len(), |at| tokens.len().min(at + 2))].into();
        w.dump.unreadable.push(Unread { tokens, span, message: message.into(), certain });
        w.show(if unreadable.certain { "ERROR" } else { "UNREAD" });
    };
    Attribute<'a> => |attribute, w| w.show(format_args!("@{}", attribute.name));
    Name<'a> => |name, w| for (index, segment) in name.segments.iter().enumerate() {
        put!(w; when(index > 0 || name.global, "::"));
        match segment.kind {
            SegmentKind::Plain => put!(w; segment.symbol),
            SegmentKind::Destructor => put!(w; "~", segment.symbol),
            SegmentKind::Conversion(ty) => put!(w; "operator ", ty),
            SegmentKind::Decltype(ty) => put!(w; ty),
        }
        if let Some(args) = segment.args {
            put!(w; "<", args, ">");
        }
    };
    TemplateArg<'a> => |arg, w| put!(w; arg.value, when(arg.expands, "..."));
    TypeOrExpr<'a> => |value, w| match value {
        TypeOrExpr::Type(ty) => put!(w; ty),
        TypeOrExpr::Expr(expr) => put!(w; "'", expr),
    };
    Type<'a> => |ty, w| {
        let Qualifiers { is_const, is_volatile, is_restrict } = ty.qualifiers;
        put!(w; when(is_const, "const "), when(is_volatile, "volatile "), when(is_restrict, "restrict "), ty.kind);
    };
    TypeKind<'a> => |kind, w| match kind {
        TypeKind::Void | TypeKind::Bool | TypeKind::Auto | TypeKind::DecltypeAuto => w.show(format_args!("{kind:?}")),
        TypeKind::Int(kind) => w.show(format_args!("{kind:?}")),
        TypeKind::Float(kind) => w.show(format_args!("{kind:?}")),
        TypeKind::Named(name) => put!(w; name),
        TypeKind::Decltype(expr) => put!(w; "decltype(", expr, ")"),
        TypeKind::Typeof(operand) => put!(w; "typeof(", operand, ")"),
        TypeKind::Transform(name, ty) => put!(w; name, "(", ty, ")"),
        TypeKind::Constrained(concept, ty) => put!(w; concept, " ", ty),
        TypeKind::MemberPointer(class, ty) => put!(w; class, "::*", ty),
        TypeKind::Complex(ty) => put!(w; "complex ", ty),
        TypeKind::Quadruple => put!(w; "float128"),
        TypeKind::Class(class) => put!(w; "class ", class.name),
        TypeKind::Enum(definition) => put!(w; "enum ", definition.name),
        TypeKind::Pointer(ty) => put!(w; "*", ty),
        TypeKind::Reference(ty) => put!(w; "&", ty),
        TypeKind::RvalueReference(ty) => put!(w; "&&", ty),
        TypeKind::Array(ty, length) => put!(w; "[", length, "]", ty),
        TypeKind::Function(function) => put!(w; function),
        TypeKind::Attributed(ty, attribute) => put!(w; attribute, " ", ty),
        TypeKind::Unsupported(what) => put!(w; "<", what, ">"),
    };
    FunctionType<'a> => |function, w| put!(w; "fn(", function.params, when(function.variadic, " ..."), ")", function.result);
    Param<'a> => |param, w| {
        put!(w; param.name, when(param.is_pack, "..."), ":", param.ty);
        param.default.inspect(|default| put!(w; "=", default));
    };
    Base<'a> => |base, w| put!(w; ":", base.ty);
    Enumerator<'a> => |enumerator, w| put!(w; enumerator.name, "=", enumerator.value);
    TemplateParam<'a> => |param, w| {
        put!(w; param.name, when(param.is_pack, "..."));
        if let TemplateParamKind::Value(ty) = param.kind {
            put!(w; ":", ty);
        }
        param.default.inspect(|default| put!(w; "=", default));
    };
    Item<'a> => |item, w| {
        item.templates.iter().for_each(|params| put!(w; "template<", params, "> "));
        put!(w; item.kind);
    };
    ItemKind<'a> => |kind, w| match kind {
        ItemKind::Declaration(declaration) => put!(w; declaration),
        ItemKind::ExternInstantiation(_) => put!(w; "extern instance"),
        ItemKind::Instantiation(declaration) => put!(w; "instantiate ", declaration),
        ItemKind::Alias(name, ty, _) => put!(w; "alias ", name, "=", ty),
        ItemKind::Using(names) => names.iter().for_each(|(name, _)| put!(w; "using ", name)),
        ItemKind::UsingNamespace(name) => put!(w; "using namespace ", name),
        ItemKind::NamespaceAlias(alias, name) => put!(w; "namespace ", alias, "=", name),
        ItemKind::StaticAssert(condition, _) => put!(w; "assert ", condition),
        ItemKind::DeductionGuide(name, function) => put!(w; "guide ", name, ":", function),
        ItemKind::OpenNamespace { path, .. } => put!(w; "namespace ", Vec::from_iter(path.iter().map(|part| part.0)).as_slice()),
        ItemKind::UsingEnum(name) => put!(w; "using enum ", name),
        ItemKind::Concept(name, value) => put!(w; "concept ", name, "=", value),
        ItemKind::Unreadable(unreadable) => put!(w; unreadable),
        ItemKind::OpenLinkage { .. } | ItemKind::Close | ItemKind::Access(_) | ItemKind::Asm(_) | ItemKind::Empty => w.show(format_args!("{kind:?}")),
    };
    Declaration<'a> => |declaration, w| {
        match declaration.base.kind {
            TypeKind::Class(class) if class.body.is_some() || declaration.declarators.is_empty() => put!(w; class),
            TypeKind::Enum(Enum { name, enumerators: Some(enumerators), .. }) => put!(w; "enum ", name, "{", enumerators, "}"),
            _ => {}
        }
        put!(w; when(declaration.specifiers.is_typedef, "typedef "), declaration.declarators);
    };
    Class<'a> => |class, w| {
        put!(w; "class ", class.name, class.bases, class.attributes, "{");
        class.pack.inspect(|pack| w.show(format_args!("pack {pack};")));
        let name = class.name.and_then(|name| name.segments.last()).map(|last| last.symbol);
        let mut parser = w.parser(class.body.unwrap_or_default());
        while let Some(member) = parser.member(name, w.names) {
            put!(w; member, ";");
        }
        put!(w; "}");
    };
    Declarator<'a> => |declarator, w| {
        put!(w; "let ", declarator.name, declarator.bindings, declarator.attributes, ":", declarator.ty);
        declarator.bit_width.inspect(|width| put!(w; ":", width));
        put!(w; declarator.init);
    };
    Initializer<'a> => |init, w| match init {
        Initializer::None => {}
        Initializer::Copy(expr) => put!(w; "=", expr),
        Initializer::Parens(args) => put!(w; "(", args, ")"),
        Initializer::Braces(braces) => put!(w; braces),
        Initializer::Body(tokens) => w.body(tokens),
        Initializer::Defaulted | Initializer::Deleted => w.show(format_args!("={init:?}")),
    };
    Stmt<'a> => |statement, w| put!(w; statement.kind, ";");
    StmtKind<'a> => |kind, w| match kind {
        StmtKind::Expr(expr) => put!(w; expr),
        StmtKind::Item(item) => put!(w; item),
        StmtKind::Block(statements) => put!(w; "{", statements, "}"),
        StmtKind::Try(body, handlers) => {
            put!(w; "try", body);
            handlers.iter().for_each(|(caught, block)| put!(w; "catch(", caught, ")", block));
        }
        StmtKind::If { init, condition, then, otherwise, .. } => put!(w; "if(", init, " ", condition, ")", then, " else ", otherwise),
        StmtKind::Switch { init, condition, body } => put!(w; "switch(", init, " ", condition, ")", body),
        StmtKind::Loop { init, condition, step, body, unroll } => put!(w; unroll, "for(", init, " ", condition, " ", step, ")", body),
        StmtKind::DoWhile { body, condition, unroll } => put!(w; unroll, "do ", body, " while ", condition),
        StmtKind::RangeFor { declaration, range, body, unroll } => put!(w; unroll, "for(", declaration, " in ", range, ")", body),
        StmtKind::Case(first, last) => put!(w; "case ", first, " ", last),
        StmtKind::Return(value) => put!(w; "return ", value),
        StmtKind::Asm(asm) => put!(w; "asm(", asm.template, ":", asm.outputs, ":", asm.inputs, ":", asm.clobbers, ")"),
        StmtKind::Unreadable(unreadable) => put!(w; unreadable),
        StmtKind::Empty | StmtKind::Default | StmtKind::Label(_) | StmtKind::Goto(_) | StmtKind::Break | StmtKind::Continue => w.show(format_args!("{kind:?}")),
    };
    Condition<'a> => |condition, w| match condition {
        Condition::Expr(expr) => put!(w; expr),
        Condition::Declaration(declaration) => put!(w; declaration),
    };
    Unroll<'a> => |unroll, w| match unroll {
        Unroll::Unspecified => {}
        Unroll::Full => put!(w; "unroll "),
        Unroll::Count(count) => put!(w; "unroll ", count, " "),
    };
    AsmOperand<'a> => |operand, w| put!(w; operand.constraint, "(", operand.value, ")");
    Designator<'a> => |designator, w| match designator {
        Designator::Field(name) => put!(w; ".", name),
        Designator::Index(first, last) => put!(w; "[", first, " ", last, "]"),
    };
    Expr<'a> => |expr, w| put!(w; expr.kind);
    ExprKind<'a> => |kind, w| match kind {
        ExprKind::Int(literal) => w.show(literal.value),
        ExprKind::Float(value, kind) => w.show(format_args!("{value:e}:{kind:?}")),
        ExprKind::Char(value, kind) => w.show(format_args!("{value}:{kind:?}")),
        ExprKind::String(bytes, _) => w.show(format_args!("\"{}\"", bytes.escape_ascii())),
        ExprKind::Bool(_) | ExprKind::NullPtr | ExprKind::This | ExprKind::SizeOfPack(_) => w.show(format_args!("{kind:?}")),
        ExprKind::Name(name) => put!(w; name),
        ExprKind::Paren(inner) => put!(w; inner),
        ExprKind::Unary(op, operand) => put!(w; format!("({op:?} "), operand, ")"),
        ExprKind::Binary(op, left, right) => put!(w; format!("({op:?} "), left, " ", right, ")"),
        ExprKind::Assign(op, left, right) => put!(w; "(", op.map_or(String::new(), |op| format!("{op:?}")), "= ", left, " ", right, ")"),
        ExprKind::Conditional(condition, then, otherwise) => put!(w; "(? ", condition, " ", then, " ", otherwise, ")"),
        ExprKind::Call(callee, args) => {
            if let ExprKind::Name(Name { segments: [.., last], .. }) = callee.kind {
                w.dump.calls.push(last.symbol.to_string());
            }
            put!(w; "(call ", callee, when(!args.is_empty(), " "), args, ")");
        }
        ExprKind::Launch(kernel, configuration, args) => put!(w; "(launch ", kernel, " [", configuration, "] ", args, ")"),
        ExprKind::Index(array, index) => put!(w; array, "[", index, "]"),
        ExprKind::Member { object, is_arrow, name } => put!(w; object, if *is_arrow { "->" } else { "." }, name),
        ExprKind::Cast(_, ty, operand) => put!(w; "(cast ", ty, " ", operand, ")"),
        ExprKind::Construct(ty, init) => put!(w; "(make ", ty, init, ")"),
        ExprKind::Braces(elements) => put!(w; "{", elements, "}"),
        ExprKind::Deferred(tokens) => match w.parser(tokens).expression(w.names) {
            Ok(braces) => put!(w; braces),
            Err(unreadable) => put!(w; unreadable),
        },
        ExprKind::Designated(designators, value) => put!(w; designators, "=", value),
        ExprKind::Expansion(pattern) => put!(w; pattern, "..."),
        ExprKind::Fold(FoldOp::Binary(op), left, right) => put!(w; format!("(fold {op:?} "), left, " ", right, ")"),
        ExprKind::Fold(FoldOp::Assign(op), left, right) => put!(w; format!("(fold= {op:?} "), left, " ", right, ")"),
        ExprKind::UserLiteral(literal) => put!(w; "(", literal.operator, " ", &literal.value, ")"),
        ExprKind::SizeOf(operand) => put!(w; "(sizeof ", operand, ")"),
        ExprKind::AlignOf(operand) => put!(w; "(alignof ", operand, ")"),
        ExprKind::Noexcept(operand) => put!(w; "(noexcept ", operand, ")"),
        ExprKind::OffsetOf(ty, path) => put!(w; "(offsetof ", ty, " ", path, ")"),
        ExprKind::Trait(name, args) => put!(w; "(", name, " ", args, ")"),
        ExprKind::Generic(selector, associations) => {
            put!(w; "(generic ", selector);
            associations.iter().for_each(|(ty, value)| put!(w; " ", ty, ":", value));
            put!(w; ")");
        }
        ExprKind::Statements(statements) => put!(w; "({", statements, "})"),
        ExprKind::Lambda(lambda) => {
            put!(w; "[", lambda.captures, "]", lambda.attributes, lambda.signature);
            w.body(lambda.body);
        }
        ExprKind::Requires(params, _) => put!(w; "(requires ", params, ")"),
        ExprKind::Throw(value) => put!(w; "(throw ", value, ")"),
        ExprKind::TypeId(operand) => put!(w; "(typeid ", operand, ")"),
        ExprKind::ComplexPart(is_imaginary, value) => put!(w; if *is_imaginary { "(imag " } else { "(real " }, value, ")"),
        ExprKind::New { placement, ty, init, .. } => put!(w; "(new [", placement, "] ", ty, init, ")"),
        ExprKind::Delete { pointer, .. } => put!(w; "(delete ", pointer, ")"),
        ExprKind::Unsupported(what) => put!(w; "<", what, ">"),
    };
    Capture<'a> => |capture, w| {
        put!(w; when(capture.mode == CaptureMode::Reference, "&"), capture.name);
        capture.init.inspect(|init| put!(w; "=", init));
    };
}
