//! Holds the tokens of the real C++ library and of CCCL against those of `nvcc -E`.
//!
//! The toolkit's core is built in and spells its keywords and numbers differently, so what is compared
//! is the names that each side has in those libraries' text, in order.

use anyhow::Result;
use warplens_driver::{Flags, Project, ProjectOptions, Session};
use warplens_preprocess::{FileId, Symbol, Token, TokenKind, tokenize};

use crate::suite::{Options, expect_none};
use crate::tools::{self, Cuda};

const UNITS: [&str; 2] = [
    "#include <map>\n#include <random>\n#include <string>\n#include <thread>\n#include <vector>\n",
    "#include <cub/block/block_reduce.cuh>\n#include <cuda/std/tuple>\n#include <thrust/complex.h>\n",
];

/// What the core's macros leave, GCC's `double(1.0L)` and `short unsigned int`, and the operators
/// that are macros here.
const SPELLED_DIFFERENTLY: &str = "__attribute__ __host__ host __device__ device __global__ global \
    __shared__ shared __forceinline__ __inline__ always_inline __align__ aligned __noinline__ noinline \
    __launch_bounds__ launch_bounds __grid_constant__ grid_constant double int unsigned and or not";

pub fn run(_: &Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (path, mut problems, mut count) = (scratch.path().join("a.cu"), Vec::new(), 0);
    for (text, year) in UNITS.into_iter().zip([2020, 2017]) {
        std::fs::write(&path, text)?;
        let mut nvcc = tools::nvcc(Cuda::V13)?;
        let flags = Flags {
            arch: Some("sm_80".into()),
            standard: Some(year),
            compiler: Some(nvcc.get_program().into()),
            extended_lambda: Some(false),
            relaxed_constexpr: Some(false),
            ..Flags::default()
        };
        let unit = Project::new(ProjectOptions {
            flags,
            ..Default::default()
        })?
        .unit(&path)?;
        let preprocessed = Session::default().preprocess(&unit, &unit.builds[0])?;
        let ours = names(preprocessed.class(unit.targets()).tokens());
        // warplens does not announce coroutines.
        nvcc.args([
            "-E",
            "-arch=sm_80",
            "-Xcompiler=-fno-coroutines",
            &format!("-std=c++{}", year % 100),
        ]);
        let theirs = names(&tokenize(
            &of_libraries(&tools::run(nvcc.arg(&path))?.into_stdout()?),
            FileId::NONE,
            0,
        ));
        count += theirs.len();
        if let Some(at) =
            (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))
        {
            let near = |all: &[Symbol]| {
                Vec::from_iter(
                    all.iter()
                        .skip(at.saturating_sub(8))
                        .take(16)
                        .map(|it| it.as_str()),
                )
                .join(" ")
            };
            problems.push(format!(
                "{text}warplens: {}\nnvcc:     {}",
                near(&ours),
                near(&theirs)
            ));
        }
    }
    println!("{count} names compared");
    expect_none(&problems)
}

/// The lines of a preprocessed unit that do not come from the toolkit's core.
fn of_libraries(text: &str) -> String {
    let mut is_kept = false;
    let lines = text.split_inclusive('\n').filter(|line| {
        if line.starts_with("# ") {
            is_kept = ["\"/usr/", "/cccl/", "/nv/"]
                .iter()
                .any(|it| line.contains(it));
        }
        is_kept && !line.starts_with('#')
    });
    lines.collect()
}

fn names(tokens: &[Token]) -> Vec<Symbol> {
    let ignored = Vec::from_iter(
        SPELLED_DIFFERENTLY
            .split_ascii_whitespace()
            .map(Symbol::new),
    );
    let mut in_pragma = false;
    let is_name = |token: &&Token| {
        in_pragma =
            token.kind == TokenKind::Pragma || in_pragma && token.kind != TokenKind::PragmaEnd;
        !in_pragma
            && token.kind == TokenKind::Identifier
            && token.span.file.header().is_none()
            && !ignored.contains(&token.text)
    };
    tokens
        .iter()
        .filter(is_name)
        .map(|token| token.text)
        .collect()
}
