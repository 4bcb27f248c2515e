//! Instructions that the lanes of a warp execute together.

use super::Decoder;
use super::atomic::integer_update;
use crate::code::{Collective, Exchange, Lanes, Op, Register};
use crate::error::{Result, fail};
use crate::types::Type;

/// What a shuffle reads from a lane that does not take part.
const UNSPECIFIED: u64 = 0xdead_1a4e;

/// The mask of the lanes whose first operand passes a test.
fn ballot(lanes: &Lanes, test: impl Fn(u64) -> bool) -> u64 {
    let passes = |lane: &usize| lanes[*lane].is_some_and(|[value, ..]| test(value));
    (0..32).filter(passes).map(|lane| 1 << lane).sum()
}

fn own(lanes: &Lanes, lane: usize) -> [u64; 4] {
    lanes[lane].unwrap_or_default()
}

fn shuffle(mode: &str) -> Exchange {
    let is_up = mode == "up";
    let source: fn(i64, i64, i64) -> i64 = match mode {
        "up" => |lane, b, _| lane - b,
        "down" => |lane, b, _| lane + b,
        "bfly" => |lane, b, _| lane ^ b,
        _ => |lane, b, segment| lane & segment | b & !segment,
    };
    Box::new(move |lanes, lane| {
        let [value, b, c, _] = own(lanes, lane);
        let (lane, clamp, segment) = (lane as i64, c as i64 & 31, c as i64 >> 8 & 31);
        let (from, bound) = (
            source(lane, b as i64 & 31, segment),
            lane & segment | clamp & !segment,
        );
        if if is_up { from >= bound } else { from <= bound } {
            [
                lanes[from as usize].map_or(UNSPECIFIED, |[value, ..]| value),
                1,
            ]
        } else {
            [value, 0]
        }
    })
}

fn vote(mode: &str) -> Exchange {
    let decide: fn(u64, u64) -> u64 = match mode {
        "all" => |yes, all| (yes == all).into(),
        "any" => |yes, _| (yes != 0).into(),
        "uni" => |yes, all| (yes == 0 || yes == all).into(),
        _ => |yes, _| yes,
    };
    Box::new(move |lanes, _| {
        [
            decide(ballot(lanes, |p| p != 0), ballot(lanes, |_| true)),
            0,
        ]
    })
}

fn matching(needs_all: bool) -> Exchange {
    Box::new(move |lanes, lane| {
        let peers = ballot(lanes, |value| value == own(lanes, lane)[0]);
        let unanimous = peers == ballot(lanes, |_| true);
        [
            if needs_all && !unanimous { 0 } else { peers },
            unanimous.into(),
        ]
    })
}

impl Decoder<'_> {
    /// The type of the result (if there is one), the types of the operands, and what happens.
    fn exchange(&mut self) -> Result<(Option<Type>, Vec<Type>, Exchange)> {
        if self.flag("warp") {
            return Ok((None, Vec::new(), Box::new(|_, _| [0, 0])));
        }
        let ty = if self.opcode == "elect" {
            Type::U32
        } else {
            self.ty()?
        };
        let (result, operands, exchange): (_, _, Exchange) = match self.opcode {
            "shfl" => (
                ty,
                vec![ty; 3],
                shuffle(self.required(&["up", "down", "bfly", "idx"])?),
            ),
            "vote" => (
                ty,
                vec![Type::PRED],
                vote(self.required(&["all", "any", "uni", "ballot"])?),
            ),
            "match" => (
                Type::U32,
                vec![ty],
                matching(self.required(&["any", "all"])? == "all"),
            ),
            "activemask" => (
                ty,
                vec![],
                Box::new(|lanes, _| [ballot(lanes, |_| true), 0]),
            ),
            "elect" => (
                ty,
                vec![],
                Box::new(|lanes, lane| {
                    let leader = ballot(lanes, |_| true).trailing_zeros();
                    [leader.into(), (leader as usize == lane).into()]
                }),
            ),
            _ => {
                let update = self.take(|name| integer_update(name, ty));
                let (Some(update), None) = (update, ty.format()) else {
                    fail!(Unsupported, "an unknown reduction");
                };
                (
                    ty,
                    vec![ty],
                    Box::new(move |lanes, _| {
                        let values = lanes.iter().flatten().map(|[value, ..]| *value);
                        [values.reduce(|a, b| update([a, b, 0, 0])).unwrap_or(0), 0]
                    }),
                )
            }
        };
        Ok((Some(result), operands, exchange))
    }

    pub(super) fn collective(&mut self) -> Result<Op> {
        let form = format!("{}.{}", self.opcode, self.modifiers.join("."));
        let has_mask = self.flag("sync");
        let (result, operand_types, exchange) = self.exchange()?;
        let mut results = [Register::SINK; 2];
        if let Some(ty) = result {
            let written = self.list()?.into_iter().zip([ty, Type::PRED]);
            for (result, (operand, ty)) in results.iter_mut().zip(written) {
                *result = self.register(operand, ty)?;
            }
        }
        let operands = self.sources(&operand_types)?;
        let mask = has_mask.then(|| self.source(Type::U32)).transpose()?;
        Ok(Op::Collective(Collective {
            form,
            mask,
            results,
            operands,
            exchange,
        }))
    }
}
