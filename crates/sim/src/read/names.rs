//! What the names of a module stand for, block by block.

use rustc_hash::FxHashMap;

use crate::code::{Register, Slot, Value};
use crate::memory::Space;

#[derive(Clone, Debug)]
pub enum Symbol {
    Register(Register),
    /// A variable or a function, by its address.
    Address(Space, Value),
    /// A parameter of a device function or of a call.
    Param(Slot),
    Label(usize),
    /// The labels of a `.branchtargets` list.
    Targets(Vec<String>),
}

#[derive(Default)]
struct Scope<'a> {
    parent: Option<usize>,
    symbols: FxHashMap<&'a str, Symbol>,
    /// `%r<8>`: the first register, and how many there are.
    families: FxHashMap<&'a str, (Register, u32)>,
}

pub struct Names<'a> {
    scopes: Vec<Scope<'a>>,
    pub current: usize,
}

impl<'a> Names<'a> {
    pub fn new() -> Self {
        Names {
            scopes: vec![Scope::default()],
            current: 0,
        }
    }

    pub fn open(&mut self) {
        self.scopes.push(Scope {
            parent: Some(self.current),
            ..Scope::default()
        });
        self.current = self.scopes.len() - 1;
    }

    /// Leaves a block. Its names stay, because instructions are decoded at the function's end.
    pub fn close(&mut self) {
        self.current = self.scopes[self.current].parent.unwrap_or(0);
    }

    pub fn leave_function(&mut self) {
        self.scopes.truncate(1);
        self.current = 0;
    }

    pub fn define(&mut self, name: &'a str, symbol: Symbol) {
        self.scopes[self.current].symbols.insert(name, symbol);
    }

    pub fn define_family(&mut self, prefix: &'a str, first: Register, count: u32) {
        self.scopes[self.current]
            .families
            .insert(prefix, (first, count));
    }

    pub fn find(&self, scope: usize, name: &str) -> Option<Symbol> {
        let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = name[prefix.len()..].parse::<u32>().ok();
        let member = |scope: &Scope| {
            let &(first, count) = scope.families.get(prefix)?;
            let index =
                first.index + number.filter(|&number| number < count)? * first.bits.div_ceil(64);
            Some(Symbol::Register(Register { index, ..first }))
        };
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
            .map(|scope| &self.scopes[scope])
            .find_map(|scope| member(scope).or_else(|| scope.symbols.get(name).cloned()))
    }
}
