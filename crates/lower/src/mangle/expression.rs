//! Expressions and constants in symbol names: the Itanium C++ ABI, section 5.1.6.

use warplens_sema::hir::*;

use super::{Mangler, OPERATORS, UNARY_OPERATORS, operator_code};

impl Mangler<'_> {
    pub(super) fn expression(&mut self, arg: &TemplateArg) {
        match *arg {
            TemplateArg::Param(index) => self.numbered("T", index as usize, 10),
            TemplateArg::Expansion(pattern) => {
                self.put("sp");
                self.expression(pattern);
            }
            TemplateArg::Function(id) => {
                self.put("ad");
                self.named_entity(|this| match this.program[id].is_extern_c {
                    true => this.source_name(this.program[id].name.as_str()),
                    false => this.encoding(id),
                });
            }
            TemplateArg::Global(id) if let Some(value) = self.program[id].argument_value => {
                self.constant(value)
            }
            TemplateArg::Global(id) | TemplateArg::Address(id) => {
                self.put("ad");
                self.named_entity(|this| this.variable(id));
            }
            TemplateArg::Value(ty, offset)
                if let Some((record, name)) = self.field_at(ty, offset.0) =>
            {
                self.put("ad");
                self.named_entity(|this| {
                    this.name(Owner::Record(record), "", |this| {
                        this.prefix(Owner::Record(record));
                        this.source_name(name);
                    })
                });
            }
            TemplateArg::Computed(term) => self.term(term),
            TemplateArg::Unknown(_) => self.source_name("unknown"),
            _ => self.template_arg(arg),
        }
    }

    pub(super) fn named_entity(&mut self, write: impl FnOnce(&mut Self)) {
        self.put("L_Z");
        write(self);
        self.put("E");
    }

    /// The field that a constant pointer to a member stands for.
    pub(super) fn field_at(&self, pointer: Type, offset: i128) -> Option<(RecordId, &'static str)> {
        let TypeKind::MemberPointer(class, member) = self.program.kind(pointer) else {
            return None;
        };
        let TypeKind::Record(record) = self.program.kind(class) else {
            return None;
        };
        let field = self.program[record]
            .fields
            .iter()
            .find(|field| (i128::from(field.offset), field.ty) == (offset, member))?;
        Some((record, field.name?.as_str()))
    }

    pub(super) fn literal(&mut self, ty: Type, value: i128) {
        self.put("L");
        self.ty(ty.unqualified());
        match self.program.kind(ty) {
            TypeKind::Float(FloatKind::Float) => self.put(format_args!(
                "{:08x}",
                (f64::from_bits(value as u64) as f32).to_bits()
            )),
            TypeKind::Float(_) => self.put(format_args!("{value:016x}")),
            TypeKind::MemberPointer(..) => self.put(0),
            _ => self.put(format_args!(
                "{}{}",
                if value < 0 { "n" } else { "" },
                value.unsigned_abs()
            )),
        }
        self.put("E");
    }

    /// The value of a template parameter object.
    pub(super) fn constant(&mut self, value: &Expr) {
        match value.kind {
            ExprKind::Int(Wide(number)) => self.literal(value.ty, number),
            ExprKind::Float(number) => self.literal(value.ty, number.to_bits().into()),
            ExprKind::Aggregate { parts, .. } => {
                self.put("tl");
                self.ty(value.ty.unqualified());
                parts.iter().for_each(|(_, part)| self.constant(part));
                self.put("E");
            }
            ExprKind::Convert(inner) | ExprKind::AddressOf(inner) => self.constant(inner),
            ExprKind::Function(id) => self.expression(&TemplateArg::Function(id)),
            _ => self.source_name("unknown"),
        }
    }

    pub(super) fn computed_type(&mut self, term: &Term) {
        match *term {
            Term::Operation(Operator::Decltype(is_name), [operand]) => {
                self.put(if is_name { "Dt" } else { "DT" });
                self.term(operand);
                self.put("E");
            }
            _ => self.term(term),
        }
    }

    fn term(&mut self, term: &Term) {
        match *term {
            Term::Argument(ref arg) => self.expression(arg),
            Term::Parameter(index) => {
                let code = if self.is_in_params { "fL0p" } else { "fp" };
                self.numbered(code, index as usize, 10)
            }
            // nvcc leaves the arguments out.
            Term::Variable(id, _) => self.named_entity(|this| {
                let Template { name, owner } = this.program[id];
                this.name(owner, "", |this| {
                    this.prefix(owner);
                    this.source_name(name.as_str());
                })
            }),
            Term::Name {
                qualifier,
                name,
                args,
            } => {
                self.qualifier(qualifier);
                self.source_name(name.as_str());
                args.into_iter().for_each(|args| self.template_args(args));
            }
            Term::Operation(operator, operands) => self.operation(operator, operands),
        }
    }

    fn qualifier(&mut self, qualifier: Qualifier) {
        match qualifier {
            Qualifier::None => {}
            Qualifier::Namespace(id) if self.is_global(Owner::Namespace(id)) => self.put("gs"),
            Qualifier::Namespace(id) => {
                self.put("sr");
                self.levels(Owner::Namespace(id));
                self.put("E");
            }
            Qualifier::Type(ty) => {
                self.put("sr");
                self.qualifying_type(ty);
            }
        }
    }

    fn qualifying_type(&mut self, ty: Type) {
        match self.program.kind(ty) {
            TypeKind::Pattern(Pattern::Instance(&TemplateArg::Template(id), args)) => {
                self.levels(self.program[id].owner);
                self.source_name(self.program[id].name.as_str());
                self.template_args(args);
                self.put("E");
            }
            _ => self.ty(ty),
        }
    }

    /// Qualifiers as plain names, which are not numbered for substitution.
    fn levels(&mut self, owner: Owner) {
        if let Owner::Namespace(id) = owner
            && let Namespace {
                name: Some(name),
                parent: Some(parent),
            } = self.program[id]
        {
            self.levels(Owner::Namespace(parent));
            self.source_name(name.as_str());
        }
    }

    fn operation(&mut self, operator: Operator, operands: &[Term]) {
        let is_type = matches!(operands.first(), Some(Term::Argument(TemplateArg::Type(_))));
        let code = |table, spelling: &str| operator_code(table, spelling).unwrap_or("");
        // The code, what stands after the first operand, and what ends the list.
        let (code, after_first, end) = match operator {
            Operator::Unary(op) => match op.spelling() {
                step @ ("++" | "--") if !op.is_postfix() => {
                    self.put(code(OPERATORS, step));
                    ("_", "", "")
                }
                other => (
                    operator_code(UNARY_OPERATORS, other).unwrap_or(code(OPERATORS, other)),
                    "",
                    "",
                ),
            },
            Operator::Binary(op) if op.spelling() == ".*" => ("ds", "", ""),
            Operator::Binary(op) => (code(OPERATORS, op.spelling()), "", ""),
            Operator::Assign(op) => (
                code(
                    OPERATORS,
                    &format!("{}=", op.map_or("", |op| op.spelling())),
                ),
                "",
                "",
            ),
            Operator::Conditional => ("qu", "", ""),
            Operator::Call => ("cl", "", "E"),
            Operator::Index => ("ix", "", ""),
            Operator::Dot => ("dt", "", ""),
            Operator::Arrow => ("pt", "", ""),
            Operator::Cast(kind) => (
                match kind {
                    CastKind::CStyle => "cv",
                    CastKind::Static => "sc",
                    CastKind::Reinterpret => "rc",
                    CastKind::Const => "cc",
                    CastKind::Dynamic => "dc",
                },
                "",
                "",
            ),
            Operator::Construct if operands.len() == 2 => ("cv", "", ""),
            Operator::Construct => ("cv", "_", "E"),
            Operator::ConstructBraced => ("tl", "", "E"),
            Operator::Braces => ("il", "", "E"),
            Operator::SizeOf => (if is_type { "st" } else { "sz" }, "", ""),
            Operator::AlignOf => (if is_type { "at" } else { "az" }, "", ""),
            Operator::SizeOfPack
                if let [Term::Argument(TemplateArg::Type(pack))] = *operands
                    && let TypeKind::Pattern(Pattern::Param(index)) = self.program.kind(pack) =>
            {
                return self.numbered("sZT", index as usize, 10);
            }
            Operator::SizeOfPack => ("sZ", "", ""),
            Operator::Expansion => ("sp", "", ""),
            Operator::Noexcept => ("nx", "", ""),
            Operator::Fold(op, is_left) => {
                self.put(match (operands.len(), is_left) {
                    (1, true) => "fl",
                    (1, false) => "fr",
                    _ => "fL",
                });
                return self.operation(
                    match op {
                        FoldOp::Binary(op) => Operator::Binary(op),
                        FoldOp::Assign(op) => Operator::Assign(op),
                    },
                    operands,
                );
            }
            Operator::Decltype(_) => {
                return self.computed_type(&Term::Operation(operator, operands));
            }
            Operator::Other(name) => {
                self.put("u");
                self.source_name(name.as_str());
                ("", "", "E")
            }
        };
        self.put(code);
        for (index, operand) in operands.iter().enumerate() {
            self.term(operand);
            self.put(if index == 0 { after_first } else { "" });
        }
        self.put(end);
    }
}
