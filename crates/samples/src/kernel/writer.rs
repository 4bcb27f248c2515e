//! Expands the grammar into one kernel.

use warplens_sim::Random;

use super::grammar::*;
use super::{Mark, Role};
use crate::choices;

const EXPRESSION_DEPTH: u32 = 3;
const BLOCK_DEPTH: u32 = 3;

const MOST_FUNCTIONS: usize = 3;

/// What may fill one kind of hole.
struct Binding {
    kind: char,
    text: String,
    /// Calls stay out of loops, so that run time stays small.
    is_call: bool,
}

/// Where the statement being written stands.
#[derive(Clone, Copy, Default)]
struct Context {
    blocks: u32,
    expressions: u32,
    repeats: bool,
    may_break: bool,
    may_return: bool,
}

pub struct Writer {
    random: Random,
    pub text: String,
    pub marks: Vec<Mark>,
    scope: Vec<Binding>,
    context: Context,
    names: usize,
}

/// Splits at the `]` that closes a bracket that is already open.
fn bracketed(text: &str) -> (&str, &str) {
    let mut depth = 1;
    let end = text.find(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0
    });
    let end = end.expect("the grammar's brackets match");
    (&text[..end], &text[end + 1..])
}

impl Writer {
    pub fn kernel(seed: u64, name: &str) -> Writer {
        let mut writer = Writer {
            random: Random::new(seed),
            text: format!("namespace in_{name} {{\n"),
            marks: Vec::new(),
            scope: Vec::new(),
            context: Context::default(),
            names: 0,
        };
        writer.text += "struct A {\n    u32 word, other; float real;";
        for _ in 0..=writer.random.below(4) {
            writer.text += "\n    ";
            writer.one_of(MEMBERS);
        }
        writer.produce(AFTER_MEMBERS);
        for _ in 0..writer.random.below(MOST_FUNCTIONS + 1) {
            writer.function();
        }
        writer.text += &format!("\nextern \"C\" __global__ void {name}");
        writer.produce(KERNEL);
        writer.produce(LOCALS);
        for _ in 0..4 {
            writer.statements(4);
            if writer.random.below(2) == 0 {
                writer.statement(Self::long_loop);
            }
            if writer.random.below(6) == 0 {
                writer.statement(|writer| writer.one_of(CONVERGENT));
            }
        }
        writer.observe(0);
        writer.text += "\nout[threadIdx.x] = h;\n}\n}\n";
        writer
    }

    fn long_loop(&mut self) {
        let outer = self.scope.len();
        self.context.repeats = true;
        self.one_of(LONG_LOOPS);
        self.context.repeats = false;
        self.scope.truncate(outer);
    }

    fn function(&mut self) {
        let (definition, call) = *self.random.pick(FUNCTIONS);
        let (name, outer) = (self.new_name(), self.scope.len());
        self.statement(|writer| writer.produce(&definition.replace("$v", &name)));
        self.scope.truncate(outer);
        self.expand(&call.replace("$v", &name));
        self.scope[outer].is_call = true;
    }

    fn function_body(&mut self) {
        self.context.may_return = true;
        self.text += "{\n";
        self.produce(LOCALS);
        self.statements(3);
        self.observe(0);
        self.text += "\nreturn h ^ h >> 29;\n}";
        self.context.may_return = false;
    }

    fn new_name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    fn one_of(&mut self, productions: &[&str]) {
        let production = *self.random.pick(productions);
        self.produce(production);
    }

    /// Fixes what is the same throughout a production, and expands it.
    fn produce(&mut self, production: &str) {
        let text = production
            .replace("$v", &self.new_name())
            .replace("$w", &self.new_name())
            .replace("$t", self.random.pick::<&str>(TYPES))
            .replace("$n", &(2 + self.random.below(5)).to_string());
        self.expand(&text);
    }

    fn expand(&mut self, mut text: &str) {
        while let Some((literal, after)) = text.split_once('$') {
            self.text += literal;
            text = &after[1..];
            match after.as_bytes()[0] as char {
                '<' => {
                    let (options, rest) = choices(text);
                    let chosen = *self.random.pick(&options);
                    self.expand(chosen);
                    text = rest;
                }
                '[' => {
                    let (binding, rest) = bracketed(text);
                    self.scope.push(Binding {
                        kind: binding.as_bytes()[0] as char,
                        text: binding[2..].to_owned(),
                        is_call: false,
                    });
                    text = rest;
                }
                'T' => self.text += *self.random.pick(TYPES),
                'k' => self.literal(),
                'x' => self.function_body(),
                kind @ ('s' | 'l' | 'c') => self.block(kind),
                kind => self.hole(kind),
            }
        }
        self.text += text;
    }

    fn literal(&mut self) {
        self.text += &match self.random.below(4) {
            0 => format!("{:#x}", self.random.bits() >> self.random.below(60)),
            _ => self.random.pick(LITERALS).to_string(),
        };
    }

    fn marked(&mut self, role: Role, write: impl FnOnce(&mut Self)) {
        let (index, start) = (self.marks.len(), self.text.len());
        self.marks.push(Mark {
            role,
            range: start..start,
        });
        write(self);
        self.marks[index].range.end = self.text.len();
    }

    fn hole(&mut self, kind: char) {
        let outer = self.scope.len();
        self.context.expressions += 1;
        match kind {
            'e' => self.marked(Role::Integer, |writer| writer.fill(kind)),
            _ => self.fill(kind),
        }
        self.context.expressions -= 1;
        self.scope.truncate(outer);
    }

    fn fill(&mut self, kind: char) {
        let depth = self.context.expressions;
        let productions = match kind {
            'e' => INTEGERS,
            'f' => FLOATS,
            'a' => A_VALUES,
            'b' => B_VALUES,
            _ => &[],
        };
        let has_variables = self.scope.iter().any(|binding| binding.kind == 'B');
        let is_leaf = depth > EXPRESSION_DEPTH || self.random.below(5) < 1 + depth as usize;
        if kind == 'e'
            && (!has_variables || is_leaf && self.random.below(depth.min(9) as usize + 9) > 9)
        {
            self.literal();
        } else if productions.is_empty() || is_leaf {
            self.in_scope(kind);
        } else {
            self.one_of(productions);
        }
    }

    /// Something in scope that fits the hole. An lvalue also serves as a value.
    fn in_scope(&mut self, kind: char) {
        let fits = |offered: char| {
            offered == kind
                || offered == kind.to_ascii_uppercase()
                || offered == 'U' && matches!(kind, 'e' | 'E')
        };
        let is_deep = self.context.expressions > 1 + self.random.below(2) as u32;
        let usable = |binding: &&Binding| !(binding.is_call && (self.context.repeats || is_deep));
        let bound = self
            .scope
            .iter()
            .filter(usable)
            .map(|b| (b.kind, b.text.as_str()));
        let all = bound.chain(PARTS.iter().copied());
        let texts: Vec<_> = all
            .filter(|(kind, _)| fits(*kind))
            .map(|(_, text)| text)
            .collect();
        // Only statements can be lacking, and an empty one is fine.
        if !texts.is_empty() {
            let text = self.random.pick(&texts).to_string();
            self.expand(&text);
        }
    }

    fn statement(&mut self, write: impl FnOnce(&mut Self)) {
        self.marked(Role::Statement, |writer| {
            writer.text += &format!("\n{:1$}", "", 2 * writer.context.blocks as usize);
            write(writer);
        });
    }

    fn statements(&mut self, most: usize) {
        for _ in 0..=self.random.below(most) {
            self.statement(Self::any_statement);
        }
    }

    fn any_statement(&mut self) {
        let (outer, context) = (self.scope.len(), self.context);
        match self.random.below(16) {
            0..5 => return self.one_of(DECLARATIONS),
            5 | 6 if self.scope.iter().any(|binding| binding.kind == '!') => self.in_scope('!'),
            7 if context.may_break => self.one_of(LOOP_EXITS),
            8 if context.may_return && context.blocks > 0 => {
                self.expand("if ($e & 1) return h + $e;")
            }
            _ => self.one_of(STATEMENTS),
        }
        self.scope.truncate(outer);
    }

    fn block(&mut self, kind: char) {
        let (outer, context) = (self.scope.len(), self.context);
        self.context = Context {
            blocks: context.blocks + 1,
            expressions: 0,
            repeats: context.repeats || kind == 'l',
            may_break: kind == 'l' || context.may_break && kind == 's',
            may_return: context.may_return && kind != 'c',
        };
        self.text += "{";
        if self.context.blocks < BLOCK_DEPTH {
            self.statements(3);
        } else {
            self.statement(|writer| writer.expand("$E ^= $e;"));
        }
        self.observe(outer);
        self.text += " }";
        self.context = context;
        self.scope.truncate(outer);
    }

    /// Mixes most of what was declared since `outer` into the hash.
    fn observe(&mut self, outer: usize) {
        for index in outer..self.scope.len() {
            let Binding {
                kind,
                text,
                is_call,
            } = &self.scope[index];
            let value = match kind {
                _ if *is_call && (self.context.may_return || outer > 0) => continue,
                'e' | 'E' | 'U' => text.clone(),
                'F' => format!("(i64)fmin(fmax({text} * 64.0, -1e18), 1e18)"),
                'a' | 'A' => format!("{text}.digest()"),
                'B' => format!("{text}.first.digest() + {text}.second[1].digest()"),
                'p' => format!("{text}[$<0;1;2;3>]"),
                _ => continue,
            };
            if self.random.below(5) > 0 {
                self.statement(|writer| writer.expand(&format!("h = h * 33 + {value};")));
            }
        }
    }
}
