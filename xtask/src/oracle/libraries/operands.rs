//! Whether textures, surfaces and wmma get the same operands, in the same order, as from NVRTC,
//! and whether their results go to the same places.

use anyhow::{Context, Result, ensure};
use warplens_sim::{Launch, Module};

use super::stand_in::with_stand_ins;
use crate::suite::{Options, expect_none};
use crate::tools::{Cuda, assemble, nvrtc, parallel_map, run_with_input, warplens};

const ARCH: &str = "sm_80";

/// `object` serves as a texture, a surface and a matrix. Stand-ins read and write its first word.
const PARAMETERS: &str = "const float *f, const int *i, void *out, void *object";
const LAUNCH: &str = r#"{"grid":[1,1,1],"block":[1,1,1],"shared":0,"tol":0,"args":[
    {"buf":"f32","n":16,"init":"random"}, {"buf":"i32","n":64,"init":"random"},
    {"buf":"i32","n":64,"init":"zeros"}, {"buf":"i32","n":64,"init":"random"}]}"#;
const WRITTEN_BUFFERS: [usize; 2] = [2, 3];

const PREAMBLE: &str = "#include <mma.h>
using namespace nvcuda::wmma;
#define HANDLE (unsigned long long)object
template <class F> __device__ void get(F &tile, const int *from) { memcpy(tile.x, from, sizeof tile.x); }
template <class F> __device__ void put(void *to, const F &tile) { memcpy(to, tile.x, sizeof tile.x); }
";

/// Each geometry with its coordinates, the type of its gradients, and whether it has sparse forms.
const TEXTURES: [(&str, &str, &str, bool); 7] = [
    ("tex1D", "f[0]", "float", false),
    ("tex2D", "f[0], f[1]", "float2", true),
    ("tex3D", "f[0], f[1], f[2]", "float4", true),
    ("tex1DLayered", "f[0], i[0]", "float", false),
    ("tex2DLayered", "f[0], f[1], i[0]", "float2", true),
    ("texCubemap", "f[0], f[1], f[2]", "float4", false),
    (
        "texCubemapLayered",
        "f[0], f[1], f[2], i[0]",
        "float4",
        false,
    ),
];

fn textures() -> Vec<String> {
    let mut calls = vec![("tex1Dfetch".to_owned(), "i[0]".to_owned())];
    for (name, at, gradient, has_sparse) in TEXTURES {
        let gradients = format!(", *({gradient} *)(f + 4), *({gradient} *)(f + 8)");
        for (form, extra) in [("", ""), ("Lod", ", f[3]"), ("Grad", &gradients)] {
            calls.push((format!("{name}{form}"), format!("{at}{extra}")));
            if has_sparse {
                let arguments = format!("{at}{extra}, (bool *)out + 16");
                calls.push((format!("{name}{form}"), arguments));
            }
        }
    }
    let mut bodies = Vec::new();
    for (name, arguments) in calls {
        for texel in ["float4", "int4", "uchar4", "short2", "uint1", "char"] {
            bodies.push(format!("{name}(({texel} *)out, HANDLE, {arguments});"));
        }
    }
    for texel in ["float4", "int4", "ushort4"] {
        for resident in ["", "(bool *)out + 16, "] {
            bodies.extend((0..4).map(|channel| {
                format!("tex2Dgather(({texel} *)out, HANDLE, f[0], f[1], {resident}{channel});")
            }));
        }
    }
    bodies
}

fn surfaces() -> Vec<String> {
    const GEOMETRIES: [(&str, usize); 7] = [
        ("1D", 1),
        ("2D", 2),
        ("3D", 3),
        ("1DLayered", 2),
        ("2DLayered", 3),
        ("Cubemap", 3),
        ("CubemapLayered", 3),
    ];
    const TEXELS: &str =
        "char ushort1 float longlong1 uchar2 short2 float2 ulonglong2 char4 ushort4 int4";
    let mut bodies = Vec::new();
    for (geometry, rank) in GEOMETRIES {
        let at = ["i[0]", "i[1]", "i[2]"][..rank].join(", ");
        for texel in TEXELS.split(' ') {
            for mode in ["", ", cudaBoundaryModeZero", ", cudaBoundaryModeClamp"] {
                let place = format!("HANDLE, {at}{mode}");
                bodies.push(format!("surf{geometry}read(({texel} *)out, {place});"));
                bodies.push(format!(
                    "surf{geometry}write(*({texel} *)(i + 4), {place});"
                ));
            }
        }
    }
    bodies
}

/// A shape, the type of A and B in fragments and in memory, the accumulators' types, and each
/// function that multiplies with its last arguments.
type Product = (
    &'static str,
    &'static str,
    &'static str,
    &'static [&'static str],
    &'static [(&'static str, &'static str)],
);

#[rustfmt::skip]
fn products() -> Vec<Product> {
    const PLAIN: &[(&str, &str)] = &[("mma_sync", "")];
    const SATURATING: &[(&str, &str)] = &[("mma_sync", ""), ("mma_sync", ", true")];
    const BITWISE: &[(&str, &str)] = &[("bmma_sync", ""), ("bmma_sync", ", experimental::bmmaBitOpAND")];
    let mut products: Vec<Product> = vec![
        ("16, 16, 8", "precision::tf32", "float", &["float"], PLAIN),
        ("8, 8, 4", "double", "double", &["double"], PLAIN),
        ("8, 8, 32", "experimental::precision::s4", "void", &["int"], SATURATING),
        ("8, 8, 32", "experimental::precision::u4", "void", &["int"], SATURATING),
        ("8, 8, 128", "experimental::precision::b1", "void", &["int"], BITWISE),
    ];
    for shape in ["16, 16, 16", "32, 8, 16", "8, 32, 16"] {
        products.push((shape, "half", "half", &["half", "float"], PLAIN));
        products.push((shape, "__nv_bfloat16", "__nv_bfloat16", &["float"], PLAIN));
        products.push((shape, "signed char", "signed char", &["int"], SATURATING));
        products.push((shape, "unsigned char", "unsigned char", &["int"], SATURATING));
    }
    products
}

fn pairs<'a>(items: &'a [&'a str]) -> impl Iterator<Item = (&'a str, &'a str)> {
    items
        .iter()
        .flat_map(move |&a| items.iter().map(move |&b| (a, b)))
}

fn tiles() -> Vec<String> {
    let mut bodies = Vec::new();
    for (shape, element, memory, sums, multiplications) in products() {
        let sum = |name, of| format!("fragment<accumulator, {shape}, {of}> {name};");
        let packed = memory == "void";
        let layouts = pairs(&["row_major", "col_major"]);
        for (left, right) in layouts.filter(|pair| !packed || *pair == ("row_major", "col_major")) {
            let inputs = format!(
                "fragment<matrix_a, {shape}, {element}, {left}> a; fragment<matrix_b, {shape}, {element}, {right}> b;"
            );
            for tile in ["a", "b"] {
                bodies.push(format!(
                    "{inputs} load_matrix_sync({tile}, ({memory} *)object, i[0]); put(out, {tile});"
                ));
            }
            bodies.push(format!("{inputs} fill_fragment(a, 5); put(out, a);"));
            for (d, c) in pairs(sums) {
                let operands = format!(
                    "{inputs} {} {} get(a, i); get(b, i + 16); get(c, i + 32);",
                    sum("c", c),
                    sum("d", d)
                );
                for (multiply, last) in multiplications {
                    bodies.push(format!(
                        "{operands} {multiply}(d, a, b, c{last}); put(out, d);"
                    ));
                }
            }
        }
        for of in sums {
            for layout in ["mem_row_major", "mem_col_major"] {
                let (tile, place) = (sum("c", of), format!("({of} *)object"));
                bodies.push(format!(
                    "{tile} load_matrix_sync(c, {place}, i[0], {layout}); put(out, c);"
                ));
                bodies.push(format!(
                    "{tile} get(c, i + 4); store_matrix_sync({place}, c, i[0], {layout});"
                ));
            }
        }
    }
    bodies.sort();
    bodies.dedup();
    bodies
}

fn problems(bodies: &[String]) -> Result<Vec<String>> {
    let kernel =
        |(n, body)| format!("extern \"C\" __global__ void k{n}({PARAMETERS}) {{ {body} }}\n");
    let source = PREAMBLE.to_owned() + &bodies.iter().enumerate().map(kernel).collect::<String>();
    let ours = run_with_input(warplens()?.args(["compile", "-", "--arch", ARCH]), &source)?
        .into_stdout()?;
    let (assembled, _) = assemble(Cuda::newest_for(ARCH), &ours, ARCH, &["-O0"])?;
    ensure!(assembled.success, "{}", assembled.stderr);
    let ours = Module::parse(&with_stand_ins(&ours))?;
    let theirs = Module::parse(&with_stand_ins(&nvrtc(&source, ARCH, &[])?.into_stdout()?))?;

    let launch = Launch::parse(LAUNCH)?;
    let mut problems = Vec::new();
    for (n, body) in bodies.iter().enumerate() {
        let results = |module| launch.run(module, &format!("k{n}")).context(body.clone());
        let (ours, theirs) = (results(&ours)?, results(&theirs)?);
        if WRITTEN_BUFFERS
            .iter()
            .any(|&b| ours.buffer(b) != theirs.buffer(b))
        {
            problems.push(body.clone());
        }
    }
    Ok(problems)
}

pub fn operands(_: &Options) -> Result<()> {
    let systems = [textures(), surfaces(), tiles()];
    let problems = parallel_map(&systems, |bodies| problems(bodies));
    let problems = problems.into_iter().collect::<Result<Vec<_>>>()?;
    let [textures, surfaces, tiles] = systems.map(|bodies| bodies.len());
    println!("{textures} texture, {surfaces} surface and {tiles} wmma kernels");
    expect_none(&problems.concat())
}
