//! Calls of the builtins in the database.

use warplens_db::{self as db, Builtin, Scalar};

use crate::expr::Operand;
use crate::prelude::*;

fn scalar_type(scalar: Scalar) -> Type {
    match scalar {
        Scalar::Void => Type::VOID,
        Scalar::Bool => Type::BOOL,
        Scalar::Char => Type::CHAR,
        Scalar::SChar => Type::int(IntKind::SignedChar),
        Scalar::UChar => Type::int(IntKind::UnsignedChar),
        Scalar::Short => Type::int(IntKind::Short),
        Scalar::UShort => Type::int(IntKind::UnsignedShort),
        Scalar::Int => Type::INT,
        Scalar::UInt => Type::UINT,
        Scalar::Long => Type::LONG,
        Scalar::ULong => Type::ULONG,
        Scalar::LongLong => Type::int(IntKind::LongLong),
        Scalar::ULongLong => Type::int(IntKind::UnsignedLongLong),
        Scalar::Half => Type::float(FloatKind::Half),
        Scalar::BFloat => Type::float(FloatKind::BFloat16),
        Scalar::Float => Type::FLOAT,
        Scalar::Double => Type::DOUBLE,
    }
}

impl<'a> Sema<'a> {
    /// The call of a name that the compiler itself knows, or `None` for any other name.
    pub fn call_reserved_name(
        &mut self,
        name: Symbol,
        args: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Option<Res<ExprRef<'a>>> {
        let text = name.as_str();
        if !text.starts_with("__") {
            return None;
        }
        if let (
            sym::WL_TARGET | sym::WL_OPTION,
            [
                ast::Expr {
                    kind: ast::ExprKind::String(bytes, _),
                    ..
                },
            ],
        ) = (name, args)
        {
            let math = self.options.math;
            let is_on = match std::str::from_utf8(bytes).ok()? {
                requirement if name == sym::WL_TARGET => {
                    let test = self
                        .parse_requirement(requirement, span)
                        .map(ExprKind::TargetMeets);
                    return Some(test.map(|test| self.value(test, Type::BOOL, span)));
                }
                "ftz" => math.ftz,
                "fast_math" => math.fast_math,
                "prec_div" => math.prec_div,
                "prec_sqrt" => math.prec_sqrt,
                "fmad" => math.fmad,
                _ => return None,
            };
            return Some(Ok(self.int(is_on.into(), Type::BOOL, span)));
        }
        match Builtin::from_name(text) {
            Some(builtin) => Some(
                self.arguments(args)
                    .and_then(|args| self.call_builtin(builtin, args, span)),
            ),
            None => self.call_generic_builtin(text, args, span),
        }
    }

    fn database_type(&mut self, ty: db::Type) -> Type {
        let mut result = scalar_type(ty.scalar);
        if ty.lanes > 1 {
            result = self.vector_of(result, ty.lanes.into());
        }
        let Some(pointer) = ty.pointer else {
            return result;
        };
        // No pointer of C is as wide as this one, so `__amdgpu_buffer_rsrc_t` is a vector.
        if pointer.space == db::AddressSpace::BUFFER {
            return self.vector_of(scalar_type(db::Scalar::ULong), 2);
        }
        let cv = ast::Qualifiers {
            is_const: pointer.is_const,
            is_volatile: pointer.is_volatile,
            is_restrict: false,
        };
        self.pointer_to(
            result
                .with(crate::types::qualifiers(cv) | Qualifiers::in_address_space(pointer.space.0)),
        )
    }

    pub fn call_builtin(
        &mut self,
        first: Builtin,
        args: &[Operand<'a>],
        span: Span,
    ) -> Res<ExprRef<'a>> {
        let first_type = args
            .first()
            .map(|&arg| self.operand_expr(arg))
            .transpose()?
            .map(|arg| arg.ty.unqualified());
        let takes_first = |row: &Builtin| {
            row.signature()
                .params
                .first()
                .map(|param| self.database_type(param.ty))
                == first_type
        };
        let builtin = first.overloads().find(takes_first).unwrap_or(first);
        let db::Signature {
            results,
            params,
            required,
        } = builtin.signature();
        let name = Symbol::new(builtin.name());
        if !(*required..=params.len()).contains(&args.len()) {
            let wanted = if *required == params.len() {
                required.to_string()
            } else {
                format!("{required} to {}", params.len())
            };
            let message = super::call::takes(&format!("`{name}`"), wanted, args.len());
            let failure = self.error(ErrorKind::ArgumentCount, span, message);
            return Err(self.named(failure, name));
        }
        let mut values = Small::new();
        for (index, (&arg, param)) in args.iter().zip(params).enumerate() {
            let ty = self.database_type(param.ty);
            let value = self.builtin_argument(arg, ty)?;
            values.push(value.ok_or_else(|| self.wrong_argument(name, index, arg, ty, span))?);
        }
        let result = results
            .first()
            .map_or(Type::VOID, |&ty| self.database_type(ty));
        let values = self.fold_constant_arguments(builtin, &values)?;
        Ok(self.value(ExprKind::Builtin(builtin, values), result, span))
    }

    /// Clang lets a pointer into any address space stand for a builtin's pointer.
    fn builtin_argument(&mut self, arg: Operand<'a>, ty: Type) -> Res<Option<ExprRef<'a>>> {
        let mut wanted = ty;
        if let (Operand::Expr(expr), Some(target)) = (arg, self.pointee(ty))
            && let Some(source) = self.pointee(expr.ty)
        {
            let space = Qualifiers::in_address_space(source.qualifiers().address_space());
            wanted = self.pointer_to(target.unqualified().with(target.qualifiers().cv() | space));
        }
        if self.conversion(arg, wanted, true)?.is_none() {
            return Ok(None);
        }
        self.convert(arg, wanted)
            .map(|value| Some(self.convert_scalar(value, ty)))
    }

    fn wrong_argument(
        &mut self,
        name: Symbol,
        index: usize,
        arg: Operand<'a>,
        wanted: Type,
        span: Span,
    ) -> Failure {
        let given = self.operand_expr(arg).map_or_else(
            |_| "a list".into(),
            |expr| format!("`{}`", self.spell(expr.ty)),
        );
        let message = format!(
            "argument {} of `{name}` must be `{}`, not {given}",
            index + 1,
            self.spell(wanted)
        );
        let failure = self.error(ErrorKind::ArgumentType, span, message);
        self.named(failure, name)
    }

    pub fn fold_constant_arguments(
        &mut self,
        builtin: Builtin,
        values: &[ExprRef<'a>],
    ) -> Res<&'a [ExprRef<'a>]> {
        let mut values = Small::from_slice(values);
        for (value, param) in values.iter_mut().zip(&builtin.signature().params) {
            if param.constant.is_some() && param.ty.pointer.is_none() {
                *value = self.folded(value)?;
            }
        }
        Ok(self.slice(&values))
    }

    /// The row that a declaration with an `llvm.*` label means.
    pub fn labelled_intrinsic(
        &mut self,
        label: &str,
        declared: FunctionType<'a>,
        span: Span,
    ) -> Res<Builtin> {
        let rows = Builtin::from_intrinsic(label);
        for &row in &rows {
            let mut wanted = row.signature().params.iter().map(|param| param.ty);
            let params_fit = wanted.len() == declared.params.len()
                && declared.params.iter().all(|&ty| {
                    wanted
                        .next()
                        .is_some_and(|wanted| self.passes_as(ty, wanted))
                });
            let result_fits = match row.signature().results[..] {
                [] => self.is_void(declared.result),
                [only] => self.passes_as(declared.result, only),
                _ => self.is_class(declared.result) || self.is_vector(declared.result),
            };
            if params_fit && result_fits {
                return Ok(row);
            }
        }
        let failure = match rows.first() {
            Some(row) => self.unknown(
                span,
                format!(
                    "the declaration of `{label}` does not match `{}`",
                    row.prototype()
                ),
            ),
            None => self.unknown(
                span,
                format!("warplens does not know the intrinsic `{label}`"),
            ),
        };
        Err(self.named(failure, Symbol::new(label)))
    }

    /// Whether LLVM sees two types as the same, signedness and pointees aside.
    fn passes_as(&mut self, declared: Type, wanted: db::Type) -> bool {
        let wanted = self.database_type(wanted);
        let size = |ty| self.program.layout(ty).map(|layout| layout.size);
        self.is_pointer(declared) == self.is_pointer(wanted)
            && self.is_float(declared) == self.is_float(wanted)
            && size(declared) == size(wanted)
    }
}
