//! Random kernels with well-defined results, on which any two correct compilers agree.

mod grammar;
mod writer;

use std::ops::Range;

use warplens_sim::{Launch, Module, Result, Results};

/// What a file of random kernels must start with.
pub const PRELUDE: &str = include_str!("prelude.cuh");

/// The kernels whose results tests/random/expected.txt holds, a line for each.
pub const RECORDED_SEEDS: Range<u64> = 0..24;

const LAUNCH: &str = r#"{"grid":[1,1,1],"block":[4,1,1],"args":[
    {"buf":"u64","n":8,"init":"random","first":[3]},{"buf":"u64","n":4},
    {"buf":"u32","n":32,"init":"random","first":[0,1,2,255]},
    {"buf":"u32","n":1024,"init":"random"},{"buf":"u32","n":1024,"init":"random"}]}"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Statement,
    Integer,
}

/// A part of the source that can go without making the kernel undefined.
#[derive(Clone, Debug)]
struct Mark {
    role: Role,
    range: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Kernel {
    pub name: String,
    /// The kernel and its helpers, in a namespace of their own.
    pub source: String,
    /// In order of their starts, so an outer part comes before those inside it.
    marks: Vec<Mark>,
}

/// One file that holds all the kernels.
pub fn unit(kernels: &[Kernel]) -> String {
    kernels
        .iter()
        .fold(PRELUDE.to_owned(), |text, kernel| text + &kernel.source)
}

/// One line that stands for a kernel's results.
pub fn record_line(results: &Results) -> String {
    results.record().replace('\n', ";")
}

/// Where results differ from a [`record_line`].
pub fn difference(results: &Results, line: &str) -> Option<String> {
    results.difference_from_record(&line.replace(';', "\n"))
}

impl Kernel {
    pub fn new(seed: u64) -> Kernel {
        let name = format!("k{seed}");
        let writer = writer::Writer::kernel(seed, &name);
        Kernel {
            name,
            source: writer.text,
            marks: writer.marks,
        }
    }

    /// Runs this kernel's code in `module`.
    pub fn run(&self, module: &Module) -> Result<Results> {
        Launch::parse(LAUNCH)?.run(module, &self.name)
    }

    /// A smaller kernel for which `still_fails` holds. It must not hold for one that does not
    /// build, since dropping a declaration can leave uses of it behind.
    pub fn reduce(mut self, mut still_fails: impl FnMut(&Kernel) -> bool) -> Kernel {
        loop {
            let before = self.source.len();
            for role in [Role::Statement, Role::Integer] {
                // Last to first, so that uses go before their declarations.
                let mut index = self.marks.len();
                while let Some(next) = self.next_candidate(role, index) {
                    index = next;
                    let smaller = self.without(index);
                    if still_fails(&smaller) {
                        self = smaller;
                    }
                }
            }
            if self.source.len() == before {
                return self;
            }
        }
    }

    fn next_candidate(&self, role: Role, below: usize) -> Option<usize> {
        self.marks[..below]
            .iter()
            .rposition(|mark| mark.role == role && mark.range.len() > 1)
    }

    /// The kernel with a statement dropped, or an expression replaced by a constant.
    fn without(&self, index: usize) -> Kernel {
        let Mark { role, range } = &self.marks[index];
        let replacement = if *role == Role::Integer { "1" } else { "" };
        let moved = |at| {
            if at < range.end {
                at
            } else {
                at - range.len() + replacement.len()
            }
        };
        let mut smaller = self.clone();
        smaller.source.replace_range(range.clone(), replacement);
        smaller
            .marks
            .retain(|mark| !range.contains(&mark.range.start));
        for mark in &mut smaller.marks {
            mark.range = moved(mark.range.start)..moved(mark.range.end);
        }
        smaller
    }
}

#[cfg(test)]
mod tests {
    use super::Kernel;

    #[test]
    fn reducing_keeps_only_what_the_failure_needs() {
        let mut kernels = (0..).map(Kernel::new);
        let kernel = kernels
            .find(|k| k.source.matches("switch").count() > 1)
            .unwrap();
        let size = kernel.source.len();
        let reduced = kernel
            .reduce(|kernel| kernel.source.contains("switch"))
            .source;
        assert_eq!(reduced.matches("switch").count(), 1);
        assert_eq!(reduced.matches('{').count(), reduced.matches('}').count());
        assert!(reduced.len() < size / 2, "{reduced}");
    }
}
