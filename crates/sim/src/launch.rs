//! The launch line of a test kernel, as tests/kernels/README.md describes it.

use serde_json::Value as Json;

use crate::error::{Error, Kind, Result, fail};
use crate::float::Rounding;
use crate::results::{Buffer, Results, Tolerance};
use crate::types::Type;
use crate::{Machine, Module, Random, Schedule, Shape};

const MAX_ELEMENTS: u64 = 1 << 24;

#[derive(Clone, Debug)]
enum Argument {
    /// Bytes, and their alignment as a field.
    Bytes(Vec<u8>, usize),
    /// An index into the launch's buffers.
    Buffer(usize),
    Struct(Vec<Argument>),
}

#[derive(Clone, Debug)]
pub struct Launch {
    pub shape: Shape,
    args: Vec<Argument>,
    buffers: Vec<Buffer>,
    tolerance: Tolerance,
}

fn invalid(json: &Json) -> Error {
    Kind::Invalid.error(format!("cannot read `{json}` in the launch line"))
}

fn element_type(name: &str) -> Option<Type> {
    let name = name
        .strip_prefix('i')
        .map_or(name.into(), |bits| format!("s{bits}"));
    Type::named(&name)
}

fn real(json: &Json) -> Result<f64> {
    let spelled = || json.as_str()?.parse().ok();
    json.as_f64().or_else(spelled).ok_or_else(|| invalid(json))
}

fn integer(json: &Json) -> Result<i128> {
    json.as_number()
        .and_then(|n| n.as_i128())
        .ok_or_else(|| invalid(json))
}

fn encode(ty: Type, json: &Json) -> Result<u64> {
    Ok(match ty.format() {
        Some(format) => format.encode(real(json)?, Rounding::Nearest),
        None => integer(json)? as u64,
    })
}

fn sizes(json: &Json) -> Result<[u32; 3]> {
    serde_json::from_value(json.clone()).map_err(|_| invalid(json))
}

/// Makes an element's bits from its index and the buffer's random numbers.
type Filler = Box<dyn Fn(u64, &mut Random) -> u64>;

fn random_elements(spec: &Json, ty: Type) -> Result<Filler> {
    let (range, step) = (spec.get("range"), spec.get("step"));
    let Some(format) = ty.format() else {
        let (low, high) = match range {
            Some(range) => (integer(&range[0])?, integer(&range[1])?),
            None => ty.limits(),
        };
        let step = step.map_or(Ok(1), integer)?;
        if step < 1 || high < low {
            return Err(invalid(spec));
        }
        let choices = (high - low) / step + 1;
        return Ok(Box::new(move |_, random| {
            (low + i128::from(random.bits()) % choices * step) as u64
        }));
    };
    let (low, high) = match range {
        Some(range) => (real(&range[0])?, real(&range[1])?),
        None => (-1.0, 1.0),
    };
    let step = step.map(real).transpose()?;
    Ok(Box::new(move |_, random| {
        let value = match step {
            Some(step) => {
                let choices = (((high - low) / step) as u64).saturating_add(1);
                low + (random.bits() % choices) as f64 * step
            }
            None => random.between(low, high),
        };
        format.encode(value, Rounding::Nearest)
    }))
}

fn buffer(spec: &Json, seed: u64) -> Result<Buffer> {
    let ty = spec["buf"].as_str().and_then(element_type);
    let (Some(ty), Some(count @ ..=MAX_ELEMENTS)) = (ty, spec["n"].as_u64()) else {
        return Err(invalid(spec));
    };
    let fill: Filler = match spec["init"].as_str().unwrap_or("zeros") {
        "zeros" => Box::new(|_, _| 0),
        "iota" => Box::new(move |index, _| {
            (ty.format()).map_or(index, |format| {
                format.encode(index as f64, Rounding::Nearest)
            })
        }),
        "random" => random_elements(spec, ty)?,
        _ => return Err(invalid(spec)),
    };
    let first = spec["first"].as_array().map_or(&[][..], Vec::as_slice);
    let (mut random, mut bytes) = (Random::new(seed), Vec::new());
    for index in 0..count {
        let mut bits = fill(index, &mut random);
        if let Some(given) = first.get(index as usize) {
            bits = encode(ty, given)?;
        }
        bytes.extend(&bits.to_le_bytes()[..ty.bytes()]);
    }
    Ok(Buffer { ty, bytes })
}

fn arguments(list: &Json, buffers: &mut Vec<Buffer>) -> Result<Vec<Argument>> {
    let specs = list.as_array().ok_or_else(|| invalid(list))?;
    specs.iter().map(|spec| argument(spec, buffers)).collect()
}

fn argument(spec: &Json, buffers: &mut Vec<Buffer>) -> Result<Argument> {
    if spec.get("buf").is_some() {
        buffers.push(buffer(spec, buffers.len() as u64 + 1)?);
        return Ok(Argument::Buffer(buffers.len() - 1));
    }
    let only_entry = spec.as_object().and_then(|entries| entries.iter().next());
    let (key, value) = only_entry.ok_or_else(|| invalid(spec))?;
    Ok(match (key.as_str(), value.as_str(), element_type(key)) {
        ("struct", ..) => Argument::Struct(arguments(value, buffers)?),
        ("bytes", Some(hex), _) => {
            let byte = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
            let bytes: Option<_> = (0..hex.len()).step_by(2).map(byte).collect();
            Argument::Bytes(bytes.ok_or_else(|| invalid(spec))?, 1)
        }
        (_, _, Some(ty)) => Argument::Bytes(
            encode(ty, value)?.to_le_bytes()[..ty.bytes()].into(),
            ty.bytes(),
        ),
        _ => return Err(invalid(spec)),
    })
}

impl Argument {
    /// The argument's bytes and alignment, given the address of each buffer.
    fn lay_out(&self, addresses: &[u64]) -> (Vec<u8>, usize) {
        match self {
            Argument::Bytes(bytes, align) => (bytes.clone(), *align),
            Argument::Buffer(index) => (addresses[*index].to_le_bytes().into(), 8),
            Argument::Struct(fields) => {
                let (mut whole, mut widest) = (Vec::new(), 1);
                for (bytes, align) in fields.iter().map(|field| field.lay_out(addresses)) {
                    whole.resize(whole.len().next_multiple_of(align), 0);
                    whole.extend(bytes);
                    widest = widest.max(align);
                }
                whole.resize(whole.len().next_multiple_of(widest), 0);
                (whole, widest)
            }
        }
    }
}

impl Launch {
    /// Reads the `// launch:` line that opens a source file.
    pub fn of_source(source: &str) -> Result<Launch> {
        match source
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("// launch:"))
        {
            Some(json) => Launch::parse(json),
            None => fail!(Invalid, "the first line is not `// launch: ...`"),
        }
    }

    /// Reads the JSON of a launch line.
    pub fn parse(json: &str) -> Result<Launch> {
        let json: Json = serde_json::from_str(json).map_err(|error| Kind::Invalid.error(error))?;
        let mut buffers = Vec::new();
        Ok(Launch {
            shape: Shape {
                grid: sizes(&json["grid"])?,
                block: sizes(&json["block"])?,
                cluster: json.get("cluster").map(sizes).transpose()?,
                shared: json.get("shared").map_or(Ok(0), integer)? as u32,
            },
            args: arguments(&json["args"], &mut buffers)?,
            buffers,
            tolerance: Tolerance {
                relative: json.get("tol").map_or(Ok(0.0), real)?,
                floor: json.get("floor").map_or(Ok(1.0), real)?,
            },
        })
    }

    /// Runs a kernel under both schedules, which must agree.
    pub fn run(&self, module: &Module, kernel: &str) -> Result<Results> {
        let results = self.run_once(module, kernel, Schedule::InOrder)?;
        let again = self.run_once(module, kernel, Schedule::Interleaved)?;
        match again.difference(&results) {
            Some(difference) => fail!(Unstable, "with threads interleaved, {difference}"),
            None => Ok(results),
        }
    }

    pub fn run_once(&self, module: &Module, kernel: &str, schedule: Schedule) -> Result<Results> {
        let mut machine = Machine::new(module);
        machine.schedule = schedule;
        let addresses: Vec<_> = self
            .buffers()
            .map(|bytes| machine.allocate(bytes))
            .collect();
        let printed = machine.launch(kernel, self.shape, &self.arguments(&addresses))?;
        self.results(printed, |index, bytes| {
            bytes.copy_from_slice(machine.buffer(addresses[index])?);
            Ok(())
        })
    }

    /// What each buffer holds before the launch.
    pub fn buffers(&self) -> impl Iterator<Item = &[u8]> {
        self.buffers.iter().map(|buffer| &buffer.bytes[..])
    }

    /// The bytes of each argument, given the address of each buffer.
    pub fn arguments(&self, addresses: &[u64]) -> Vec<Vec<u8>> {
        (self.args.iter().map(|arg| arg.lay_out(addresses).0)).collect()
    }

    /// The results of a launch, for which `read` fetches the buffer with an index.
    pub fn results<E>(
        &self,
        printed: String,
        mut read: impl FnMut(usize, &mut [u8]) -> std::result::Result<(), E>,
    ) -> std::result::Result<Results, E> {
        let mut buffers = self.buffers.clone();
        for (index, buffer) in buffers.iter_mut().enumerate() {
            read(index, &mut buffer.bytes)?;
        }
        Ok(Results {
            buffers,
            printed,
            tolerance: self.tolerance,
        })
    }
}
