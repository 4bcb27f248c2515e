//! Declarations of variables and registers.

use super::{Reader, Symbol};
use crate::code::{Function, Register, Slot, Value};
use crate::error::{Result, fail};
use crate::memory::{self, Space};
use crate::types::{Class, Type, ones};

const MAX_VARIABLE_BYTES: u64 = 1 << 28;
const MAX_REGISTERS: u64 = 1 << 22;

/// What stands between a state space and a name.
pub struct Element {
    ty: Type,
    size: u64,
    align: u64,
}

impl<'a> Reader<'a> {
    pub(super) fn element(&mut self) -> Result<Element> {
        let (mut ty, mut count, mut align, mut is_pointer) = (None, 1, None, false);
        while let Some(modifier) = self.tokens.modifier() {
            match modifier {
                // After `.ptr`, an alignment is that of the memory pointed to.
                "align" if is_pointer => drop(self.tokens.integer()?),
                "align" => align = Some(self.tokens.integer()?),
                "ptr" => is_pointer = true,
                "attribute" => self.tokens.skip_past(")")?,
                "v2" => count = 2,
                "v4" => count = 4,
                "b128" => (ty, count) = (Some(Type::scalar(Class::Bits, 64)), 2),
                _ if is_pointer && Space::named(modifier).is_some() => {}
                _ => match Type::named(modifier) {
                    Some(named) => ty = Some(named),
                    None => fail!(Unsupported, "`.{modifier}` in a declaration"),
                },
            }
        }
        let Some(ty) = ty else {
            fail!(Invalid, "a declaration has no type");
        };
        let size = ty.bytes() as u64 * count;
        let align = align.unwrap_or(size);
        if !align.is_power_of_two() || align > 1 << 16 {
            fail!(Invalid, "an alignment of {align}");
        }
        Ok(Element { ty, size, align })
    }

    pub(super) fn registers(&mut self, function: &mut Function) -> Result<()> {
        let element = self.element()?;
        loop {
            let name = self.tokens.name()?;
            let first = Register {
                index: function.register_masks.len() as u32,
                bits: if element.size == 16 {
                    128
                } else {
                    element.ty.bits()
                },
            };
            let mut count = 1;
            if self.tokens.eat("<") {
                count = self.tokens.integer()?;
                self.tokens.expect(">")?;
                self.names.define_family(name, first, count as u32);
            } else {
                self.names.define(name, Symbol::Register(first));
            }
            if count.saturating_add(first.index.into()) > MAX_REGISTERS {
                fail!(Limit, "more than {MAX_REGISTERS} registers");
            }
            let slots = count * u64::from(first.bits.div_ceil(64));
            function
                .register_masks
                .extend((0..slots).map(|_| ones(first.bits.min(64))));
            if !self.tokens.eat(",") {
                return self.tokens.expect(";");
            }
        }
    }

    /// Array bounds. Gives the size in bytes, or `None` for `[]`.
    fn bounds(&mut self, element: &Element) -> Result<Option<u64>> {
        let mut size = Some(element.size);
        while self.tokens.eat("[") {
            if self.tokens.peek() == "]" {
                size = None;
            } else {
                let bound = self.tokens.integer()?;
                size = size.map(|size| size.saturating_mul(bound));
            }
            self.tokens.expect("]")?;
        }
        if size > Some(MAX_VARIABLE_BYTES) {
            fail!(Limit, "a variable of more than {MAX_VARIABLE_BYTES} bytes");
        }
        Ok(size)
    }

    /// A `.param` of a kernel, of a device function or of a call.
    pub(super) fn param(&mut self, function: &mut Function, of_kernel: bool) -> Result<Slot> {
        let element = self.element()?;
        let name = self.tokens.name()?;
        let size = self.bounds(&element)?.unwrap_or(0);
        let offset = if of_kernel {
            function.arguments.add(size, element.align, 0)
        } else {
            function.add_to_frame(size, element.align)
        };
        let size = size as usize;
        let symbol = if of_kernel {
            Symbol::Address(Space::Param, Value::Constant(Space::Param.base() + offset))
        } else {
            Symbol::Param(Slot { offset, size })
        };
        self.names.define(name, symbol);
        Ok(Slot { offset, size })
    }

    pub(super) fn variables(&mut self, space: Space, function: &mut Function) -> Result<()> {
        let element = self.element()?;
        loop {
            self.variable(space, &element, function)?;
            if !self.tokens.eat(",") {
                return self.tokens.expect(";");
            }
        }
    }

    fn variable(&mut self, space: Space, element: &Element, function: &mut Function) -> Result<()> {
        let name = self.tokens.name()?;
        let size = self.bounds(element)?;
        let (module, align) = (&mut self.module, element.align);
        let address = match (space, size) {
            (Space::Local, Some(size)) => Value::Frame(function.add_to_frame(size, align)),
            (Space::Shared, Some(size)) => {
                module.shared_align = module.shared_align.max(align);
                Value::Shared(module.shared.add(size, align, 0))
            }
            (Space::Shared, None) => {
                module.dynamic_align = module.dynamic_align.max(align);
                Value::Dynamic(0)
            }
            (Space::Global | Space::Const, _) => {
                return self.static_data(name, space, element, size);
            }
            _ => fail!(Invalid, "`{name}` cannot be declared like this"),
        };
        self.names.define(name, Symbol::Address(space, address));
        Ok(())
    }

    fn static_data(
        &mut self,
        name: &'a str,
        space: Space,
        element: &Element,
        size: Option<u64>,
    ) -> Result<()> {
        let mut data = Vec::new();
        if self.tokens.eat("=") {
            while self.tokens.peek() != ";" {
                if !["{", "}", ","].iter().any(|mark| self.tokens.eat(mark)) {
                    let value = self.initial_value(element.ty)?;
                    let start = data.len();
                    data.resize(start + element.ty.bytes(), 0);
                    memory::store(&mut data[start..], value);
                }
            }
        }
        let arena = match space {
            Space::Const => &mut self.module.constant,
            _ => &mut self.module.global,
        };
        // An `.extern` declaration may come first, so that earlier data can point here.
        let offset = match self.names.find(0, name) {
            Some(Symbol::Address(earlier, Value::Constant(address)))
                if earlier == space && self.names.current == 0 =>
            {
                address - space.base()
            }
            _ => arena.add(size.unwrap_or(data.len() as u64), element.align, 0),
        };
        arena.get(offset, data.len())?.copy_from_slice(&data);
        let address = Value::Constant(space.base() + offset);
        self.names.define(name, Symbol::Address(space, address));
        Ok(())
    }

    /// A number, an address, or a masked part of one such as `0xff00(generic(x)+4)`.
    fn initial_value(&mut self, ty: Type) -> Result<u64> {
        if !self.tokens.at_literal() {
            return self.initial_address();
        }
        let literal = self.tokens.literal()?;
        if !self.tokens.eat("(") {
            return Ok(literal.bits(ty));
        }
        let (mask, address) = (literal.bits(Type::U64), self.initial_address()?);
        self.tokens.expect(")")?;
        Ok((address & mask) >> (mask.trailing_zeros() % 64))
    }

    fn initial_address(&mut self) -> Result<u64> {
        let generic = self.tokens.eat("generic") && self.tokens.eat("(");
        let name = self.tokens.name()?;
        let symbol = self.names.find(self.names.current, name);
        let Some(Symbol::Address(space, Value::Constant(mut address))) = symbol else {
            fail!(Invalid, "`{name}` has no fixed address");
        };
        if generic {
            self.tokens.expect(")")?;
            address += space.window();
        }
        Ok(address.wrapping_add(self.tokens.offset()?))
    }
}

impl Function {
    fn add_to_frame(&mut self, size: u64, align: u64) -> u64 {
        self.frame_align = self.frame_align.max(align);
        self.frame.add(size, align, 0)
    }
}
