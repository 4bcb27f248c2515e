//! Kernels that each make one call, one kernel to a line.
//!
//! A thread has a frame of [`FRAME_BYTES`], divided into slots: the result, then the object of a
//! member function, then the arguments. A pointer or reference argument refers to its own slot.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use warplens_target::{Config, Target};

use super::includes;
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

/// Functions that nvcc defines, but leaves to the user to declare.
const SUPPLIED_ON_DECLARATION: &[&str] = &["__assertfail", "__nvvm_get_smem_pointer"];

/// Whether a call can be written from the signature alone.
fn is_callable(function: &Function) -> bool {
    let is_member_of_library_class = function.class.is_some() && !function.namespace.is_empty();
    let is_variadic = function.parameters.iter().any(|p| p.ty == "...");
    let fits = function.parameters.len() <= FRAME_BYTES / SLOT_BYTES - FIRST_ARGUMENT_SLOT;
    // With nvcc, `std` is the host's library, which device code may use only with a flag.
    fits && !(function.is_template
        || function.namespace == "std"
        || SUPPLIED_ON_DECLARATION.contains(&function.name.as_str())
        || function.is_opaque
        || function.is_allocation()
        || is_member_of_library_class
        || is_variadic)
}

/// A source file for one target, in which kernel `k{i}` calls `functions[i]`.
pub struct Probes {
    pub functions: Vec<Function>,
    includes: String,
    kernels: Vec<String>,
}

impl Probes {
    /// The libraries, which all have namespaces, take NVIDIA's compilers long to read.
    pub fn new(arch: &str, with_libraries: bool) -> Result<Probes> {
        let target = Target::from_name(arch).with_context(|| format!("{arch} is no target"))?;
        let ways_in = includes::ways_in(&Config::newest(target));
        let mut functions = signature::ours();
        functions.retain(|f| is_callable(f) && ways_in.contains_key(f.header));
        functions.retain(|f| with_libraries || f.namespace.is_empty());
        let headers: BTreeSet<_> = functions.iter().filter_map(|f| ways_in[f.header]).collect();
        Ok(Probes {
            includes: headers
                .iter()
                .map(|h| format!("#include <{h}>\n"))
                .collect(),
            kernels: functions.iter().enumerate().map(kernel).collect(),
            functions,
        })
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

pub fn kernel((index, function): (usize, &Function)) -> String {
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
    let kernel = format!(
        "extern \"C\" __global__ void k{index}(char *frame) {{ \
         frame += threadIdx.x * {FRAME_BYTES}; {statement}; }}"
    );
    // Inside the function's namespace, its parameter types need no qualification.
    match function.namespace.as_str() {
        "" => kernel,
        namespace => format!("namespace {namespace} {{ {kernel} }}"),
    }
}
