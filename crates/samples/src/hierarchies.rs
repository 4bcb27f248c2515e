//! Class hierarchies with empty, nearly empty, repeated and virtual bases. Their kernels note every
//! size and offset, and where each virtual call goes while an object is built, used and destroyed.

use warplens_sim::Random;

const FUNCTIONS: usize = 3;
const MEMBERS: [&str; 8] = ["", "", "", "", "char", "int", "double", "alignas(16) short"];

/// What a file of these kernels must start with.
pub const PRELUDE: &str = r#"// launch: {"grid":[1,1,1],"block":[1,1,1],"shared":0,"args":[{"buf":"i32","n":4096,"init":"zeros"}],"tol":0}
__device__ int *notes;
__device__ __noinline__ void note(long value) { *notes++ = value; }
__device__ char *whole;
template <class T> __device__ __noinline__ T *hide(T *object) { return object; }
"#;

/// A C++ program that prints what the kernel with this seed notes, one number on a line.
pub fn host_program(seed: u64) -> String {
    format!(
        "#include <cstdio>\n#include <new>\n#define __device__\n#define __global__\n#define __noinline__\n\
         {PRELUDE}{}int out[4096];\n\
         int main() {{ h{seed}::k{seed}(out); for (int it : out) printf(\"%d\\n\", it); }}\n",
        kernel(seed)
    )
}

#[derive(Default)]
struct Class {
    /// Each with whether it is virtual.
    bases: Vec<(usize, bool)>,
    declares: [bool; FUNCTIONS],
}

/// The classes on the way to a subobject, from the last virtual base or else from the complete object.
#[derive(Clone, PartialEq)]
struct Subobject {
    is_shared: bool,
    path: Vec<usize>,
}

impl Subobject {
    fn class(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    /// Itself and all its bases.
    fn parts(&self, classes: &[Class]) -> Vec<Subobject> {
        let mut parts = vec![self.clone()];
        for &(base, is_virtual) in &classes[self.class()].bases {
            let way = if is_virtual { &[] } else { &self.path[..] };
            let base = Subobject {
                is_shared: self.is_shared || is_virtual,
                path: [way, &[base]].concat(),
            };
            for part in base.parts(classes) {
                if !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        parts
    }
}

/// [class.virtual]
fn has_final_overriders(classes: &[Class], parts: &[Subobject], function: usize) -> bool {
    let declaring = || {
        parts
            .iter()
            .filter(|it| classes[it.class()].declares[function])
    };
    let holds = |outer: &Subobject, inner| outer.parts(classes).contains(inner);
    declaring().all(|part| {
        let overriders = || declaring().filter(|it| holds(it, part));
        overriders().any(|last| overriders().all(|other| holds(last, other)))
    })
}

/// The kernel `k{seed}`, with its classes.
pub fn kernel(seed: u64) -> String {
    let mut random = Random::new(seed);
    let (mut classes, mut text, mut uses) = (Vec::new(), String::new(), String::new());
    for index in 0..4 + random.below(4) {
        let mut class = Class::default();
        for _ in 0..random.below(4).min(index) {
            let base = random.below(index);
            if class.bases.iter().all(|known| known.0 != base) {
                class.bases.push((base, random.below(5) < 3));
            }
        }
        class.declares = class.declares.map(|_| random.below(5) == 0);
        classes.push(class);
        let parts = Subobject {
            is_shared: false,
            path: vec![index],
        }
        .parts(&classes);
        for function in 0..FUNCTIONS {
            classes[index].declares[function] |= !has_final_overriders(&classes, &parts, function);
        }
        text += &definition(&classes, &parts, &mut random);
        uses += &format!(
            "{{ note(sizeof(C{index})), note(alignof(C{index})); alignas(16) char room[sizeof(C{index})]; \
             whole = room; C{index} *it = new (room) C{index}(); hide(it)->probe{index}(); it->~C{index}(); }}\n"
        );
    }
    format!(
        "namespace h{seed} {{\n{text}\
         extern \"C\" __global__ void k{seed}(int *out) {{\nnotes = out;\n{uses}}}\n}}\n"
    )
}

/// The last of the classes, whose subobjects are `parts`.
fn definition(classes: &[Class], parts: &[Subobject], random: &mut Random) -> String {
    let index = classes.len() - 1;
    let bases = classes[index]
        .bases
        .iter()
        .map(|&(base, is_virtual)| format!("{}C{base}", if is_virtual { "virtual " } else { "" }));
    let bases = bases.collect::<Vec<_>>().join(", ");
    let mut text = format!(
        "struct C{index} {}{bases} {{\n",
        if bases.is_empty() { "" } else { ": " }
    );
    for member in ["a", "b"] {
        let ty = MEMBERS[random.below(MEMBERS.len())];
        if ty.is_empty() {
            break;
        }
        text += &format!("  {ty} {member}{index};\n");
    }
    let declared = |class: usize| (0..FUNCTIONS).filter(move |&it| classes[class].declares[it]);
    for function in declared(index) {
        text += &format!(
            "  __device__ virtual long f{function}() {{ return {index} + 10 * ((char *)this - whole); }}\n"
        );
    }
    text += &format!("  __device__ void probe{index}() {{\n");
    let is_unique = |class| parts.iter().filter(|it| it.class() == class).count() == 1;
    for base in (0..=index).filter(|&base| is_unique(base)) {
        text += &format!("    note((char *)static_cast<C{base} *>(this) - whole);\n");
        for function in declared(base) {
            text += &format!("    note(hide<C{base}>(this)->f{function}());\n");
        }
    }
    text += "  }\n";
    for special in ["C", "~C"] {
        if random.below(2) == 0 {
            text += &format!("  __device__ {special}{index}() {{ probe{index}(); }}\n");
        }
    }
    text + "};\n"
}
