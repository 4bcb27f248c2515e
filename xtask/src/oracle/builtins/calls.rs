//! Sample calls of every row, and the C that makes them.

use warplens_db::{
    AddressSpace, Builtin, Constant, Lowering, Param, Scalar, TextureMode, Type, Values,
};
use warplens_target::Requirement;

/// Each argument and the result have this many bytes of the probe's buffer to themselves.
const SLOT_BYTES: usize = 128;

/// A call with its constant arguments chosen.
#[derive(Clone)]
pub struct Call {
    pub builtin: Builtin,
    /// One entry for each argument.
    pub constants: Vec<Option<Constant<'static>>>,
    /// Nothing for a builtin that has no recipe.
    pub lowering: Option<Lowering>,
}

/// One call for each way in which each row of a vendor can be lowered.
pub fn all(amd: bool) -> Vec<Call> {
    let rows = Builtin::all().filter(|row| row.name().contains("amdgcn") == amd);
    rows.flat_map(Builtin::overloads)
        .flat_map(samples)
        .collect()
}

fn samples(builtin: Builtin) -> Vec<Call> {
    let signature = builtin.signature();
    let mut calls: Vec<Call> = Vec::new();
    for count in signature.required..=signature.params.len() {
        let mut choices = vec![Vec::new()];
        for param in &signature.params[..count] {
            let extend = |choice: &Vec<_>| {
                candidates(param)
                    .into_iter()
                    .map(|next| [choice.as_slice(), &[next]].concat())
                    .collect::<Vec<_>>()
            };
            choices = choices.iter().flat_map(extend).collect();
        }
        for constants in choices {
            let lowering = builtin.lower(&constants);
            let is_new = calls.iter().all(|call| call.lowering != lowering);
            if is_new && (lowering.is_some() || builtin.operations().next().is_none()) {
                calls.push(Call {
                    builtin,
                    constants,
                    lowering,
                });
            }
        }
    }
    calls
}

/// The values to try for a parameter. The highest comes first, to test the bound.
fn candidates(param: &'static Param) -> Vec<Option<Constant<'static>>> {
    const MOST_IN_A_RANGE: usize = 8;
    let integer = |value| Some(Constant::Integer(value));
    let strings = |texts: &[&'static str]| {
        texts
            .iter()
            .map(|text| Some(Constant::String(text)))
            .collect()
    };
    match &param.constant {
        None => vec![None],
        // Where any value is legal, these are ones that mean something to the reference tools.
        Some(Values::Any) => match param.name.as_str() {
            "question" => strings(&["__CUDA_ARCH", "other"]),
            _ if param.ty.pointer.is_some() => strings(&["local"]),
            "channels" => vec![integer(1)],
            "predicate" => vec![integer(32)],
            _ => vec![integer(0)],
        },
        Some(Values::Integers(ranges)) => {
            let values = ranges
                .iter()
                .rev()
                .flat_map(|&(low, high)| (low..=high).rev().take(MOST_IN_A_RANGE));
            values.map(integer).collect()
        }
        Some(Values::Strings(texts)) => {
            strings(&texts.iter().map(String::as_str).collect::<Vec<_>>())
        }
    }
}

impl Call {
    pub fn name(&self) -> &'static str {
        self.builtin.name()
    }

    pub fn requirement(&self) -> &'static Requirement {
        self.builtin.call_requirement(&self.constants)
    }

    /// The intrinsics that it becomes.
    pub fn intrinsics(&self) -> Vec<String> {
        self.lowering
            .map(|lowering| lowering.operation.intrinsics())
            .unwrap_or_default()
    }

    /// Whether it needs a module of its own, apart from those that read unified textures.
    pub fn is_independent(&self) -> bool {
        let mode = self
            .lowering
            .and_then(|lowering| lowering.operation.texture_mode());
        mode == Some(TextureMode::Independent)
    }

    /// One line of C that defines `p{index}`. Argument `n` is the variable `a{n}`.
    pub fn c_function(&self, index: usize, attributes: &str) -> String {
        let signature = self.builtin.signature();
        let slot = |ty: &str, slot: usize| format!("*({ty} *)(io + {})", slot * SLOT_BYTES);
        let (mut locals, mut arguments) = (String::new(), Vec::new());
        for (n, (param, constant)) in signature.params.iter().zip(&self.constants).enumerate() {
            // Some AMD builtins spell out the generic space, which in Clang's C makes another type.
            let is_generic = param
                .ty
                .pointer
                .is_some_and(|p| p.space == AddressSpace::GENERIC);
            let mut ty = c_type(param.ty);
            if is_generic && self.builtin.requirement().is_amd_only() && ty.ends_with('*') {
                ty = format!("__attribute__((address_space(0))) {ty}");
            }
            arguments.push(match constant {
                Some(Constant::Integer(value)) => value.to_string(),
                Some(Constant::String(text)) => format!("{text:?}"),
                None => {
                    locals += &format!("{ty} a{n} = {}; ", slot(&ty, n + 1));
                    format!("a{n}")
                }
            });
        }
        let (mut prelude, result) = match signature.results.as_slice() {
            [] => (String::new(), "void".to_string()),
            [result] => (String::new(), c_type(*result)),
            results => {
                let member = |(n, ty): (usize, &Type)| format!("{} r{n}; ", c_type(*ty));
                let members: String = results.iter().enumerate().map(member).collect();
                (
                    format!("struct R{index} {{ {members}}}; "),
                    format!("struct R{index}"),
                )
            }
        };
        let mut callee = self.name().to_string();
        if let Some(label) = self
            .builtin
            .intrinsics()
            .first()
            .filter(|_| self.builtin.is_intrinsic())
        {
            let types: Vec<_> = signature
                .params
                .iter()
                .map(|param| c_type(param.ty))
                .collect();
            let types = if types.is_empty() {
                "void".into()
            } else {
                types.join(", ")
            };
            callee = format!("f{index}");
            prelude += &format!("{result} {callee}({types}) __asm(\"{label}\"); ");
        }
        let is_vector = matches!(signature.results.as_slice(), [Type { lanes: 2.., .. }]);
        let store = match result.as_str() {
            "void" => String::new(),
            // Clang's vectors of `__fp16` need a cast to become vectors of `_Float16`.
            _ if is_vector => format!("{} = ({result})", slot(&result, 0)),
            _ => format!("{} = ", slot(&result, 0)),
        };
        let arguments = arguments.join(", ");
        format!(
            "{prelude}{attributes} void p{index}(char *io) {{ {locals}{store}{callee}({arguments}); }}\n"
        )
    }
}

fn c_type(ty: Type) -> String {
    let scalar = if ty.scalar == Scalar::Bool {
        "_Bool"
    } else {
        ty.scalar.c_name()
    };
    let value = match ty.lanes {
        1 => scalar.to_string(),
        lanes => format!("__typeof__({scalar} __attribute__((ext_vector_type({lanes}))))"),
    };
    let Some(pointer) = ty.pointer else {
        return value;
    };
    let is_image = pointer.is_const && (ty.scalar, ty.lanes) == (Scalar::Int, 8);
    match pointer.space {
        AddressSpace::BUFFER => "__amdgpu_buffer_rsrc_t".into(),
        _ if is_image => "__amdgpu_texture_t".into(),
        AddressSpace::GENERIC => format!("{value} *"),
        AddressSpace(space) => format!("__attribute__((address_space({space}))) {value} *"),
    }
}
