//! Kernels that each make one call, one kernel to a line.
//!
//! A thread has a frame of [`FRAME_BYTES`], divided into slots: the result, then the object of a
//! member function, then the arguments. A pointer or reference argument refers to its own slot.

use std::collections::BTreeSet;

use super::signature::{self, Function, Parameter};

pub const SLOT_BYTES: usize = 32;
pub const OBJECT_SLOT: usize = 1;
pub const FIRST_ARGUMENT_SLOT: usize = 2;
pub const FRAME_BYTES: usize = 8 * SLOT_BYTES;

/// Parameters that the toolkit wants constant, or that mean nothing with arbitrary values.
const FIXED_ARGUMENTS: &[(&str, &str, &str)] = &[
    ("_sync", "mask", "0xffffffffu"),
    ("__syncwarp", "mask", "0xffffffffu"),
    ("__shfl", "width", "16"),
    ("__prof_trigger", "counter", "1"),
    ("__nv_atomic_thread_fence", "order", "__NV_ATOMIC_SEQ_CST"),
    (
        "__nv_atomic_thread_fence",
        "scope",
        "__NV_THREAD_SCOPE_DEVICE",
    ),
    ("nan", "tag", "\"\""),
];

/// Headers that nvcc does not have, or whose functions no generated arguments fit.
fn is_foreign(header: &str) -> bool {
    header.starts_with("hip/") || header.contains("gpu")
}

/// The functions for which a call can be written from the signature alone.
pub fn callable() -> Vec<Function> {
    let mut functions = signature::ours();
    functions.retain(|function| {
        let is_member_of_library_class = function.class.is_some() && !function.namespace.is_empty();
        let is_allocation = ["operatornew", "operatordelete"]
            .iter()
            .any(|name| function.name.starts_with(name));
        let is_variadic = function.parameters.iter().any(|p| p.ty == "...");
        !(function.is_template
            || function.is_opaque
            || is_foreign(function.header)
            || is_member_of_library_class
            || is_allocation
            || is_variadic)
            && function.parameters.len() <= FRAME_BYTES / SLOT_BYTES - FIRST_ARGUMENT_SLOT
    });
    functions
}

/// A source file in which kernel `k{i}` calls `functions[i]`.
pub struct Probes {
    includes: String,
    kernels: Vec<String>,
}

impl Probes {
    pub fn new(functions: &[Function]) -> Probes {
        let headers: BTreeSet<_> = functions.iter().map(|f| f.header).collect();
        let is_public = |header: &&str| !header.contains("implicit/") && !header.contains("__wl/");
        let includes = headers.into_iter().filter(is_public);
        Probes {
            includes: includes.map(|h| format!("#include <{h}>\n")).collect(),
            kernels: functions.iter().enumerate().map(kernel).collect(),
        }
    }

    /// The text, with an empty line for each kernel that is not `wanted`.
    pub fn source(&self, wanted: impl Fn(usize) -> bool) -> String {
        let mut source = self.includes.clone();
        for (index, kernel) in self.kernels.iter().enumerate() {
            source.push_str(if wanted(index) { kernel } else { "" });
            source.push('\n');
        }
        source
    }

    /// The kernel on a line of [`Probes::source`], counted from 1.
    pub fn kernel_at(&self, line: usize) -> Option<usize> {
        let index = line.checked_sub(self.includes.lines().count() + 1);
        index.filter(|&index| index < self.kernels.len())
    }
}

fn slot(ty: &str, index: usize) -> String {
    format!("({ty}*)(frame + {})", index * SLOT_BYTES)
}

fn argument(function: &Function, index: usize, parameter: &Parameter) -> String {
    let fixed = FIXED_ARGUMENTS
        .iter()
        .find(|(part, name, _)| function.name.contains(part) && parameter.name == *name);
    let index = FIRST_ARGUMENT_SLOT + index;
    match (fixed, parameter.ty.strip_suffix('*')) {
        (Some((_, _, value)), _) => (*value).into(),
        (_, Some(pointee)) => slot(pointee, index),
        (_, None) => format!("*{}", slot(parameter.ty.trim_end_matches('&'), index)),
    }
}

fn kernel((index, function): (usize, &Function)) -> String {
    let parameters = function.parameters.iter().enumerate();
    let arguments: Vec<_> = parameters.map(|(i, p)| argument(function, i, p)).collect();
    let callee = match &function.class {
        Some(class) if *class != function.name => {
            let volatile = if function.is_volatile {
                "volatile "
            } else {
                ""
            };
            let object = slot(&format!("{volatile}{class}"), OBJECT_SLOT);
            format!("({object})->{}", function.name)
        }
        _ => function.name.clone(),
    };
    let call = format!("{callee}({})", arguments.join(", "));
    let result = &function.result;
    let statement = if result == "void" || result.ends_with('&') || !function.namespace.is_empty() {
        call
    } else {
        format!("*{} = {call}", slot(result, 0))
    };
    let using = match function.namespace.as_str() {
        "" => String::new(),
        namespace => format!("using namespace {namespace}; "),
    };
    format!(
        "extern \"C\" __global__ void k{index}(char *frame) {{ \
         {using}frame += threadIdx.x * {FRAME_BYTES}; {statement}; }}"
    )
}
