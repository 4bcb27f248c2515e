//! Reads a module: its directives, variables and functions.

mod names;
mod statement;
mod tokens;
mod variable;

pub use names::{Names, Symbol};
pub use statement::{Operand, Statement};
use tokens::Tokens;

use crate::code::{FUNCTION_SPAN, FUNCTIONS, Function, Module, Register, Slot, Value};
use crate::decode;
use crate::error::{Result, fail};
use crate::memory::Space;

struct Reader<'a> {
    tokens: Tokens<'a>,
    names: Names<'a>,
    module: Module,
}

impl Module {
    /// An instruction that is malformed, or that the simulator lacks, fails when it is reached.
    pub fn parse(ptx: &str) -> Result<Module> {
        let mut reader = Reader {
            tokens: Tokens::new(ptx),
            names: Names::new(),
            module: Module {
                shared_align: 16,
                dynamic_align: 1,
                ..Module::default()
            },
        };
        // The driver sets aside some shared memory, which NVIDIA's cooperative groups use.
        let reserved = Value::Shared(reader.module.shared.add(288, 16, 0));
        reader.names.define(
            "%reserved_smem_offset_1",
            Symbol::Address(Space::Shared, reserved),
        );
        while !reader.tokens.peek().is_empty() {
            let read = reader.directive();
            read.map_err(|error| error.at(format!("on line {}", reader.tokens.line)))?;
        }
        Ok(reader.module)
    }
}

impl<'a> Reader<'a> {
    fn directive(&mut self) -> Result<()> {
        if matches!(
            self.tokens.peek(),
            ".version" | ".target" | ".address_size" | ".file"
        ) {
            self.tokens.skip_line();
            return Ok(());
        }
        let token = self.tokens.take();
        match (token, token.strip_prefix('.').and_then(Space::named)) {
            (".visible" | ".extern" | ".weak" | ".common", _) => Ok(()),
            (".section", _) => self.tokens.skip_past("}"),
            (".pragma", _) => self.tokens.skip_past(";"),
            (".entry" | ".func", _) => self.function(token == ".entry"),
            (_, Some(space)) => self.variables(space, &mut Function::default()),
            (".alias", _) => fail!(Unsupported, "`.alias`"),
            _ => fail!(Invalid, "expected a directive, found `{token}`"),
        }
    }

    fn function(&mut self, is_kernel: bool) -> Result<()> {
        let mut function = Function {
            is_kernel,
            register_masks: Register::RESERVED.into(),
            frame_align: 1,
            ..Function::default()
        };
        self.names.open();
        let scope = self.names.current;
        function.returns = self.params(&mut function)?;
        let name = self.tokens.name()?;
        function.name = name.to_owned();
        function.params = self.params(&mut function)?;
        self.launch_directives(&mut function)?;

        self.names.close();
        let index = self.declare_function(name);
        self.names.current = scope;
        if !self.tokens.eat(";") {
            let statements = self.body(&mut function)?;
            let decode = |statement| decode::instruction(statement, &self.names);
            function.code = statements.into_iter().map(decode).collect();
        }
        self.names.leave_function();
        if self.module.functions[index].code.is_empty() {
            self.module.functions[index] = function;
        }
        Ok(())
    }

    fn declare_function(&mut self, name: &'a str) -> usize {
        if let Some(Symbol::Address(Space::Generic, Value::Constant(address))) =
            self.names.find(0, name)
        {
            return ((address - FUNCTIONS) / FUNCTION_SPAN) as usize;
        }
        let index = self.module.functions.len();
        let address = Value::Constant(FUNCTIONS + index as u64 * FUNCTION_SPAN);
        self.names
            .define(name, Symbol::Address(Space::Generic, address));
        self.module.functions.push(Function::default());
        index
    }

    fn params(&mut self, function: &mut Function) -> Result<Vec<Slot>> {
        let mut slots = Vec::new();
        if self.tokens.eat("(") {
            while !self.tokens.eat(")") {
                self.tokens.eat(",");
                if self.tokens.peek() == ".reg" {
                    fail!(Unsupported, "a parameter in a register");
                }
                self.tokens.expect(".param")?;
                slots.push(self.param(function, function.is_kernel)?);
            }
        }
        Ok(slots)
    }

    fn launch_directives(&mut self, function: &mut Function) -> Result<()> {
        while let Some(directive) = self.tokens.modifier() {
            let mut sizes = [1; 3];
            for size in &mut sizes {
                if self.tokens.at_literal() {
                    *size = self.tokens.integer()? as u32;
                    self.tokens.eat(",");
                }
            }
            match directive {
                "maxntid" => function.max_threads = Some(sizes),
                "reqntid" => function.required_threads = Some(sizes),
                "reqnctapercluster" => function.required_cluster = Some(sizes),
                "pragma" => self.tokens.skip_past(";")?,
                _ => {}
            }
        }
        Ok(())
    }

    fn body(&mut self, function: &mut Function) -> Result<Vec<Statement<'a>>> {
        let mut statements = Vec::new();
        self.tokens.expect("{")?;
        while self.names.current != 0 {
            if self.tokens.peek() == ".loc" {
                self.tokens.skip_line();
            } else if self.tokens.eat("{") {
                self.names.open();
            } else if self.tokens.eat("}") {
                self.names.close();
            } else if let Some(directive) = self.tokens.modifier() {
                self.local_directive(directive, function)?;
            } else if !self.tokens.eat(";") {
                let statement = self.statement(statements.len())?;
                statements.extend(statement);
            }
        }
        // Running off the end returns.
        statements.push(Statement {
            line: self.tokens.line,
            scope: 0,
            guard: None,
            opcode: "ret",
            modifiers: Vec::new(),
            operands: Vec::new(),
        });
        Ok(statements)
    }

    fn local_directive(&mut self, directive: &str, function: &mut Function) -> Result<()> {
        match (directive, Space::named(directive)) {
            ("reg", _) => self.registers(function),
            ("pragma" | "callprototype" | "calltargets", _) => self.tokens.skip_past(";"),
            ("param", _) => self.param(function, false).map(drop),
            (_, Some(space)) => self.variables(space, function),
            _ => fail!(Invalid, "`.{directive}` in a function"),
        }
    }

    /// An instruction, or else a label for the instruction with the given index.
    fn statement(&mut self, index: usize) -> Result<Option<Statement<'a>>> {
        let line = self.tokens.line;
        let guarded = self.tokens.eat("@");
        let guard = guarded.then(|| self.tokens.operand(0)).transpose()?;
        let word = self.tokens.name()?;
        if self.tokens.eat(":") {
            let mut symbol = Symbol::Label(index);
            if self.tokens.eat(".branchtargets") {
                let mut labels = vec![self.tokens.name()?.to_owned()];
                while self.tokens.eat(",") {
                    labels.push(self.tokens.name()?.to_owned());
                }
                symbol = Symbol::Targets(labels);
            }
            self.names.define(word, symbol);
            return Ok(None);
        }
        Ok(Some(Statement {
            line,
            scope: self.names.current,
            guard,
            opcode: word,
            modifiers: std::iter::from_fn(|| self.tokens.modifier()).collect(),
            operands: self.tokens.operands(";", 0)?,
        }))
    }
}
