//! Arguments for the math library, and how its results are judged.

mod table;

use warplens_sim::{Machine, Module, Random, Result, Shape};

/// How many samples of each case tests/math/expected.txt holds.
pub const RECORDED_SAMPLES: usize = 60;

/// Where one argument is sampled.
#[derive(Clone, Copy)]
pub enum Domain {
    Even(f64, f64),
    /// Evenly over these exponents, as far as the format has them.
    Binades(i32, i32),
    /// Ever closer to a point, from the side with this sign.
    Near(f64, f64),
    Signed(&'static Domain),
    /// An `int`.
    Whole(i32, i32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    /// As in CUDA's tables: the distance from the correctly rounded result.
    Ulps(u64),
    Absolute(f64),
}

pub struct Function {
    pub name: &'static str,
    /// For each parameter, the domains that its samples take in turn.
    domains: &'static [&'static [Domain]],
    /// For float and for double.
    bounds: [Bound; 2],
}

/// A function in one precision. All values are held as `f64`.
#[derive(Clone, Copy)]
pub struct Case {
    pub function: &'static Function,
    pub is_double: bool,
    index: usize,
}

pub fn cases() -> Vec<Case> {
    let rows = table::FUNCTIONS.iter().enumerate();
    rows.flat_map(|(index, function)| {
        [false, true].map(|is_double| Case {
            function,
            is_double,
            index,
        })
    })
    .collect()
}

/// A file with a kernel for each of the cases.
pub fn unit(cases: &[Case]) -> String {
    cases.iter().map(Case::kernel).collect()
}

fn power_of_two(exponent: i32) -> f64 {
    let half = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    half(exponent / 2) * half(exponent - exponent / 2)
}

/// One character for each result: what is left of a result that no tolerance excuses.
pub fn classes(results: &[f64]) -> String {
    let class = |value: &f64| {
        let (positive, negative) = match value.abs() {
            0.0 => ('Z', 'z'),
            f64::INFINITY => ('I', 'i'),
            size if size.is_nan() => ('N', 'N'),
            _ => ('+', '-'),
        };
        if value.is_sign_negative() {
            negative
        } else {
            positive
        }
    };
    results.iter().map(class).collect()
}

impl Case {
    /// The name that CUDA gives the function in this precision.
    pub fn name(&self) -> String {
        format!(
            "{}{}",
            self.function.name,
            if self.is_double { "" } else { "f" }
        )
    }

    pub fn bound(&self) -> Bound {
        self.function.bounds[usize::from(self.is_double)]
    }

    fn kernel_name(&self) -> String {
        format!("{}_{}", self.name(), self.index)
    }

    fn kernel(&self) -> String {
        let (ty, count) = (
            if self.is_double { "double" } else { "float" },
            self.function.domains.len(),
        );
        let arguments: Vec<_> = (0..count).map(|i| format!("in[{i}]")).collect();
        format!(
            "extern \"C\" __global__ void {}(const double *all, double *out) {{\n    \
             {ty} in[{count}];\n    \
             for (int i = 0; i < {count}; ++i) in[i] = all[blockIdx.x * {count} + i];\n    \
             out[blockIdx.x] = {}({});\n}}\n",
            self.kernel_name(),
            self.name(),
            arguments.join(", ")
        )
    }

    /// The format's precision, and its least and greatest exponent of a normal number.
    fn format(&self) -> (i32, i32, i32) {
        if self.is_double {
            (53, -1022, 1023)
        } else {
            (24, -126, 127)
        }
    }

    pub fn round(&self, value: f64) -> f64 {
        if self.is_double {
            value
        } else {
            f64::from(value as f32)
        }
    }

    fn draw(&self, domain: Domain, random: &mut Random) -> f64 {
        let (precision, least, greatest) = self.format();
        let mut whole = |low: i32, high: i32| low + random.below((high - low + 1) as usize) as i32;
        match domain {
            Domain::Even(low, high) => random.between(low, high),
            Domain::Binades(low, high) => {
                let exponent = whole(low.max(least - precision + 1), high.min(greatest));
                power_of_two(exponent) * random.between(1.0, 1.999)
            }
            Domain::Near(point, side) => {
                point + side * self.draw(Domain::Binades(3 - precision, -3), random)
            }
            Domain::Signed(domain) => self.draw(*domain, random) * random.pick(&[1.0, -1.0]),
            Domain::Whole(low, high) => whole(low, high).into(),
        }
    }

    /// Lists of arguments inside the function's domain. More samples start with the same ones.
    pub fn samples(&self, count: usize) -> Vec<Vec<f64>> {
        let mut random = Random::new(self.function.name.bytes().map(u64::from).sum());
        let mut argument = |domains: &[Domain], turn: usize| {
            self.round(self.draw(domains[turn % domains.len()], &mut random))
        };
        let list = |turn| {
            self.function
                .domains
                .iter()
                .map(|d| argument(d, turn))
                .collect()
        };
        (0..count).map(list).collect()
    }

    /// Every combination of zeros, infinities, NaN, poles and the ends of the format.
    pub fn special_samples(&self) -> Vec<Vec<f64>> {
        let (precision, least, greatest) = self.format();
        let (tiny, huge) = (
            power_of_two(least - precision + 3),
            power_of_two(greatest) * 1.5,
        );
        let sizes = [0.0, f64::INFINITY, 1.0, 0.5, 2.0, 3.0, tiny, huge];
        let count = if self.function.domains.len() > 2 {
            2
        } else {
            sizes.len()
        };
        let mut reals = vec![f64::NAN];
        reals.extend(sizes[..count].iter().flat_map(|&size| [size, -size]));
        self.function
            .domains
            .iter()
            .fold(vec![vec![]], |lists, domains| {
                let is_whole = matches!(domains[0], Domain::Whole(..));
                let values = if is_whole {
                    &[-1.0, 0.0, 1.0, 2.0, 3.0]
                } else {
                    &reals[..]
                };
                let longer = |list: &Vec<f64>| {
                    values
                        .iter()
                        .map(|&v| [&list[..], &[v]].concat())
                        .collect::<Vec<_>>()
                };
                lists.iter().flat_map(longer).collect()
            })
    }

    /// Calls this case's kernel in `module` on each list of arguments.
    pub fn run(&self, module: &Module, samples: &[Vec<f64>]) -> Result<Vec<f64>> {
        let mut machine = Machine::new(module);
        let bytes: Vec<_> = samples
            .iter()
            .flatten()
            .flat_map(|value| value.to_le_bytes())
            .collect();
        let buffers = [
            machine.allocate(&bytes),
            machine.allocate(&vec![0; 8 * samples.len()]),
        ];
        let shape = Shape {
            grid: [samples.len() as u32, 1, 1],
            block: [1; 3],
            cluster: None,
            shared: 0,
        };
        machine.launch(
            &self.kernel_name(),
            shape,
            &buffers.map(|at| at.to_le_bytes().into()),
        )?;
        let (results, _) = machine.buffer(buffers[1])?.as_chunks();
        Ok(results
            .iter()
            .map(|&bytes| f64::from_le_bytes(bytes))
            .collect())
    }

    /// The error of `result`, in the unit of the bound, where `high + low` is the true value.
    pub fn error(&self, result: f64, high: f64, low: f64) -> f64 {
        let (precision, least, _) = self.format();
        if !result.is_finite() || !self.round(high).is_finite() {
            return if result == self.round(high) {
                0.0
            } else {
                f64::INFINITY
            };
        }
        let exponent = (high.abs().to_bits() >> 52) as i32 - 1023;
        let unit = match self.bound() {
            Bound::Ulps(_) => power_of_two(exponent.max(least) + 1 - precision),
            Bound::Absolute(_) => 1.0,
        };
        ((result - high) - low).abs() / unit
    }

    /// Whether `result` is within the bound of `rounded`, the correctly rounded result.
    pub fn accepts(&self, result: f64, rounded: f64) -> bool {
        let rank = |value: f64| {
            let size = if self.is_double {
                value.abs().to_bits()
            } else {
                (value.abs() as f32).to_bits().into()
            };
            i128::from(size) * if value < 0.0 { -1 } else { 1 }
        };
        match self.bound() {
            Bound::Ulps(limit) => {
                !result.is_nan() && rank(result).abs_diff(rank(rounded)) <= limit.into()
            }
            Bound::Absolute(limit) => (result - rounded).abs() <= limit,
        }
    }

    /// What is wrong with the code in `module`, given this case's line of the record: its name,
    /// the classes of its special results, and the correctly rounded results of its samples.
    pub fn check(&self, module: &Module, line: &str) -> Result<Vec<String>> {
        let mut words = line.split(' ');
        if words.next() != Some(&self.name()) {
            return Ok(vec![format!(
                "{} is not recorded: run `cargo xtask math`",
                self.name()
            )]);
        }
        let (name, special, samples) = (
            self.name(),
            self.special_samples(),
            self.samples(RECORDED_SAMPLES),
        );
        let (results, mut problems) = (self.run(module, &special)?, Vec::new());
        let mut expected = words.next().unwrap_or("").chars();
        for ((arguments, result), class) in
            special.iter().zip(&results).zip(classes(&results).chars())
        {
            let wanted = expected.next().unwrap_or('?');
            if wanted != class {
                problems.push(format!(
                    "{name}{arguments:?} is {result:e}, not of the class {wanted}"
                ));
            }
        }
        for (arguments, result) in samples.iter().zip(self.run(module, &samples)?) {
            let rounded = self.round(
                words
                    .next()
                    .and_then(|word| word.parse().ok())
                    .unwrap_or(f64::NAN),
            );
            if !self.accepts(result, rounded) {
                problems.push(format!(
                    "{name}{arguments:?} is {result:e}, not {rounded:e}"
                ));
            }
        }
        Ok(problems)
    }

    /// This case's line of the record.
    pub fn record(&self, special_results: &[f64], rounded: &[f64]) -> String {
        let word = |&value: &f64| {
            if self.is_double {
                format!(" {value:e}")
            } else {
                format!(" {:e}", value as f32)
            }
        };
        format!(
            "{} {}{}\n",
            self.name(),
            classes(special_results),
            rounded.iter().map(word).collect::<String>()
        )
    }
}
