//! Probes in PTX, and ptxas.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::{Captures, Regex};
use warplens_db::{AddressSpace, Constant, Operation, Piece, Scalar, Source, Type};
use warplens_target::Config;

use super::calls::Call;
use super::regex;
use crate::tools::{self, Cuda};

/// One operation, with its inferred pointer in one space.
pub struct Probe<'a> {
    pub call: &'a Call,
    pub operation: Operation,
    pub space: AddressSpace,
}

/// Each operation once for each space that it has a form for.
pub fn probes(calls: &[Call]) -> Vec<Probe<'_>> {
    let mut probes = Vec::new();
    for call in calls {
        let Some(lowering) = call.lowering.filter(|l| l.operation.name() == call.name()) else {
            continue;
        };
        let operation = lowering.operation;
        let inferred = operation
            .inferred_space()
            .into_iter()
            .flat_map(|inferred| &inferred.spaces);
        let spaces = [AddressSpace::GENERIC].into_iter().chain(inferred.copied());
        probes.extend(spaces.map(|space| Probe {
            call,
            operation,
            space,
        }));
    }
    probes
}

/// The type and the number of the registers that hold a value.
fn registers(ty: Type) -> (&'static str, u8) {
    let of_size = |bytes| ["b16", "b32", "b64"][usize::from(bytes > 2) + usize::from(bytes > 4)];
    match ty.pointer.map(|pointer| pointer.space) {
        Some(AddressSpace::SHARED | AddressSpace::CLUSTER | AddressSpace::TENSOR) => ("b32", 1),
        Some(_) => ("b64", 1),
        None if ty.scalar == Scalar::Bool => ("pred", 1),
        None if ty.size() <= 4 => (of_size(ty.size()), 1),
        None => (of_size(ty.scalar.size()), ty.lanes),
    }
}

/// Register `n` of each type is operand `n`. Results follow from this number on.
const FIRST_RESULT: usize = 48;

fn register_list(ty: Type, first: usize) -> Vec<String> {
    let (class, count) = registers(ty);
    (0..usize::from(count))
        .map(|lane| format!("%{class}_{}", first + lane))
        .collect()
}

impl Probe<'_> {
    /// The instructions, with a way to write each operand, each result and a pointer's width.
    fn instructions(
        &self,
        config: &Config,
        operand: impl Fn(usize) -> String,
        result: impl Fn(usize) -> String,
        bits: impl Fn(usize) -> &'static str,
    ) -> Vec<String> {
        let template = self.operation.ptx(config).unwrap_or_default();
        let sources = self
            .call
            .lowering
            .map_or([].as_slice(), |lowering| lowering.operands);
        let piece = |piece: &Piece| match *piece {
            Piece::Text(ref text) => text.clone(),
            Piece::Operand(k) => match sources[k] {
                Source::Argument(n)
                    if let Some(Constant::Integer(value)) = self.call.constants[n] =>
                {
                    value.to_string()
                }
                _ => operand(k),
            },
            Piece::Result(n) => result(n),
            Piece::Temporary(n) => format!("%{}_tmp", template.temporaries[n]),
            Piece::Space if self.space == AddressSpace::GLOBAL => ".global".into(),
            Piece::Space if self.space == AddressSpace::SHARED => ".shared".into(),
            Piece::Space => String::new(),
            Piece::Bits(k) => bits(k).into(),
        };
        template
            .instructions
            .iter()
            .map(|line| line.iter().map(piece).collect())
            .collect()
    }

    /// One line of a kernel. With `keep`, it stores its results so that code is generated for it.
    fn line(&self, config: &Config, keep: bool) -> String {
        let (operands, results) = (self.operation.operands(), self.operation.results());
        let mut text = self.instructions(
            config,
            |k| register_list(operands[k].ty, k).join(", "),
            |n| register_list(results[n], FIRST_RESULT + n).join(", "),
            |k| &registers(operands[k].ty).0[1..],
        );
        for (n, &ty) in results.iter().enumerate().filter(|_| keep) {
            let first = &register_list(ty, FIRST_RESULT + n)[0];
            text.push(match registers(ty).0 {
                "pred" => format!("@{first} st.volatile.b32 [%io], %b32_0"),
                class => format!("st.volatile.{class} [%io], {first}"),
            });
        }
        text.join("; ") + ";\n"
    }

    /// The instructions in the form of [`instructions_of`].
    pub fn normal_form(&self, config: &Config) -> Vec<String> {
        let lanes = |ty: Type, name: String| vec![name; registers(ty).1.into()].join(", ");
        let operand = |k: usize| lanes(self.operation.operands()[k].ty, format!("a{k}"));
        let result = |n: usize| lanes(self.operation.results()[n], "_".into());
        static TEMPORARY: LazyLock<Regex> = LazyLock::new(|| regex(r"%\w+_tmp"));
        let lines = self.instructions(config, operand, result, |_| "64");
        lines
            .iter()
            .map(|line| normalize(&TEMPORARY.replace_all(line, "_")))
            .collect()
    }
}

/// Sorts the modifiers, whose order is mostly free, but for the types at the end.
fn normalize(instruction: &str) -> String {
    static TYPE: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^(?:[bfsu]|bf|tf|u?e\dm)\d|^pred$|^row$|^col$"));
    let (opcode, operands) = instruction
        .split_once(char::is_whitespace)
        .unwrap_or((instruction, ""));
    let (types, mut modifiers): (Vec<_>, Vec<_>) =
        opcode.split('.').partition(|word| TYPE.is_match(word));
    modifiers.sort_unstable();
    let operands: String = operands.split_whitespace().collect();
    format!("{}:{} {operands}", modifiers.join("."), types.join("."))
}

/// The instructions of one of llc's functions, with `a{k}` for a register that holds parameter `k`
/// or a part of it, and `_` for any other.
pub fn instructions_of(function: &str) -> Vec<String> {
    static PATTERNS: LazyLock<[Regex; 2]> =
        LazyLock::new(|| [r"%(?:r[sd]?|p)\d+\b|\btmp\b|%e2m1x2\w+", r"_param_(\d+)"].map(regex));
    let [register, parameter] = &*PATTERNS;
    let mut origins: HashMap<&str, String> = HashMap::new();
    let mut instructions = Vec::new();
    let code: String = function
        .split_inclusive('\n')
        .filter(|line| !line.trim().starts_with("//"))
        .collect();
    let statements = code
        .split(';')
        .map(|text| text.trim_start_matches(['}', '{', '\n', '\t', ' ']));
    for statement in statements {
        let mut named = register.find_iter(statement).map(|found| found.as_str());
        if let Some(found) = parameter.captures(statement) {
            origins.extend(named.map(|name| (name, format!("a{}", &found[1]))));
            continue;
        }
        let origin = |found: &Captures| {
            origins
                .get(&found[0])
                .map_or("_", String::as_str)
                .to_string()
        };
        instructions.push(normalize(&register.replace_all(statement, origin)));
        // A bool parameter arrives as a number, and is masked and compared.
        if ["and.b16", "setp.ne.b16"]
            .iter()
            .any(|opcode| statement.starts_with(opcode))
            && let (Some(to), Some(from)) = (
                named.next(),
                named.next().and_then(|name| origins.get(name)),
            )
        {
            origins.insert(to, from.clone());
        }
    }
    instructions
}

/// A kernel with `lines` for its body, whose registers hold values that ptxas cannot know.
fn kernel(name: usize, lines: &str) -> String {
    let mut setup = String::from(".reg .b64 %io; ld.param.b64 %io, [io]; ");
    for class in ["pred", "b8", "b16", "b32", "b64"] {
        setup += &format!(".reg .{class} %{class}_<192>, %{class}_tmp; ");
    }
    for n in 0..FIRST_RESULT {
        for class in ["b16", "b32", "b64"] {
            setup += &format!("ld.{class} %{class}_{n}, [%io+{}]; ", 8 * n);
        }
        setup += &format!("setp.ne.b32 %pred_{n}, %b32_{n}, 0; ");
    }
    format!(".entry k{name}(.param .b64 io) {{ {setup}{lines} ret; }}")
}

/// The start of a module whose probes have the texture mode of `sample`.
fn header(config: &Config, sample: &Probe) -> String {
    let mode = if sample.call.is_independent() {
        ", texmode_independent"
    } else {
        ""
    };
    format!(
        ".version {} .target {}{mode} .address_size 64 ",
        config.ptx, config.target
    )
}

/// Runs ptxas on numbered lines. Gives the numbers of those that it refuses, or else the number of
/// the one at which it stopped reading.
fn read(
    probes: &[Probe],
    lines: &[(usize, String)],
    config: &Config,
    cuda: Cuda,
) -> Result<Result<BTreeSet<usize>, usize>> {
    static MESSAGE: LazyLock<Regex> = LazyLock::new(|| regex(r"line (\d+); (?:error|fatal)"));
    // The last line is wrong on purpose: it ends the run, and proves that ptxas read this far.
    let body: String = lines
        .iter()
        .map(|(_, line)| line.as_str())
        .chain(["add.u32 %io, 0;"])
        .collect();
    let text = header(config, &probes[0]) + &kernel(0, &body);
    let log = tools::assemble(cuda, &text, config.target.name(), &[])?
        .0
        .stderr;
    let position = |found: Captures| found[1].parse::<usize>().ok()?.checked_sub(1);
    let mut failing: BTreeSet<_> = MESSAGE.captures_iter(&log).filter_map(position).collect();
    let Some(last) = failing.pop_last() else {
        bail!("ptxas names no line for {config:?}: {log}")
    };
    let refused = failing.into_iter().map(|position| lines[position].0);
    Ok(lines
        .get(last)
        .map_or(Ok(refused.collect()), |(stopper, _)| Err(*stopper)))
}

/// The probes that a toolkit cannot even parse, for a `::` qualifier that came after its time.
pub fn unreadable(probes: &[Probe], config: &Config, cuda: Cuda) -> Result<BTreeSet<usize>> {
    fn qualifiers(line: &str) -> Vec<&str> {
        line.split(['.', ' '])
            .filter(|word| word.contains("::"))
            .collect()
    }
    let all: Vec<_> = probes
        .iter()
        .map(|probe| probe.line(config, false))
        .enumerate()
        .collect();
    let mut lines = all.clone();
    let mut unreadable = BTreeSet::new();
    while let Err(stopper) = read(probes, &lines, config, cuda)? {
        let unknown = qualifiers(&all[stopper].1);
        let is_alike = |(n, line): &mut (usize, String)| {
            *n == stopper || !unknown.is_empty() && qualifiers(line) == unknown
        };
        unreadable.extend(lines.extract_if(.., is_alike).map(|(n, _)| n));
    }
    Ok(unreadable)
}

/// The probes that ptxas refuses before it generates code, which include the `unreadable` ones.
pub fn rejected(
    probes: &[Probe],
    unreadable: &BTreeSet<usize>,
    config: &Config,
    cuda: Cuda,
) -> Result<BTreeSet<usize>> {
    let readable = probes
        .iter()
        .enumerate()
        .filter(|(n, _)| !unreadable.contains(n));
    let lines: Vec<_> = readable
        .map(|(n, probe)| (n, probe.line(config, false)))
        .collect();
    match read(probes, &lines, config, cuda)? {
        Ok(refused) => Ok(&refused | unreadable),
        Err(n) => bail!(
            "ptxas stops at `{}` for {config:?}",
            probes[n].line(config, false).trim()
        ),
    }
}

/// The names of the probes for which ptxas cannot generate code, although it reads them.
pub fn without_code(probes: &[&Probe], config: &Config, cuda: Cuda) -> Result<Vec<&'static str>> {
    // A kernel costs more to start than a probe does, but a long one costs more than its parts.
    const PER_KERNEL: usize = 32;
    let body = |probes: &[&Probe]| -> String {
        // The guard keeps what follows an `exit` alive.
        let guarded = |probe: &&Probe| {
            let guard = if probe.operation.effects().noreturn {
                "@%pred_0 "
            } else {
                ""
            };
            format!("{guard}{}", probe.line(config, true))
        };
        probes.iter().map(guarded).collect()
    };
    let kernels: String = probes
        .chunks(PER_KERNEL)
        .enumerate()
        .map(|(n, some)| kernel(n, &body(some)))
        .collect();
    let Some(sample) = probes.first() else {
        return Ok(Vec::new());
    };
    let text = header(config, sample) + &kernels;
    if tools::assemble(cuda, &text, config.target.name(), &["-O1"])?
        .0
        .success
    {
        return Ok(Vec::new());
    }
    if let [only] = probes {
        return Ok(vec![only.call.name()]);
    }
    let (front, back) = probes.split_at(probes.len() / 2);
    Ok([
        without_code(front, config, cuda)?,
        without_code(back, config, cuda)?,
    ]
    .concat())
}
