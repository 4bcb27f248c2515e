//! How values of the source's types are held in registers, and passed to functions.

use std::rc::Rc;

use warplens_ir::{Abi, Piece, Signature, Space, Type};
use warplens_sema::hir::{self, FloatKind, FunctionType, Layout, Program, TypeKind};

use crate::unit::Unit;

/// A larger aggregate is passed by address, as if it could not be copied trivially.
const MAX_PIECEWISE: u64 = 1024;

/// A type that is no aggregate and no vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Bool,
    Int {
        ty: Type,
        signed: bool,
    },
    /// 128 bits, as a low and a high `I64`.
    Wide {
        signed: bool,
    },
    Float(Type),
    Pointer(Space),
}

impl Scalar {
    /// The type of each of its values.
    pub fn ty(self) -> Type {
        match self {
            Scalar::Bool => Type::Bool,
            Scalar::Int { ty, .. } | Scalar::Float(ty) => ty,
            Scalar::Wide { .. } => Type::I64,
            Scalar::Pointer(space) => Type::Ptr(space),
        }
    }

    /// Its type in memory and in calls, where every pointer has 64 bits.
    pub fn stored(self) -> Type {
        match self {
            Scalar::Pointer(Space::Generic | Space::Global | Space::Constant) => self.ty(),
            Scalar::Pointer(_) => Type::I64,
            _ => self.ty(),
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(
            self,
            Scalar::Int { signed: true, .. } | Scalar::Wide { signed: true }
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Void,
    Scalar(Scalar),
    /// One value for each lane.
    Vector(Scalar, usize),
    /// A class or array, which lives in memory.
    Aggregate,
}

impl Shape {
    /// The scalar of a value that lives in registers, and how many values it has.
    pub fn lanes(self) -> Option<(Scalar, usize)> {
        match self {
            Shape::Scalar(wide @ Scalar::Wide { .. })
            | Shape::Vector(wide @ Scalar::Wide { .. }, _) => Some((wide, 2)),
            Shape::Scalar(scalar) => Some((scalar, 1)),
            Shape::Vector(scalar, lanes) => Some((scalar, lanes)),
            Shape::Void | Shape::Aggregate => None,
        }
    }
}

/// Why a type cannot be translated.
pub(crate) type Refusal = String;

pub(crate) fn shape(program: &Program, ty: hir::Type) -> Result<Shape, Refusal> {
    let scalar = match program.kind(ty) {
        TypeKind::Void => return Ok(Shape::Void),
        TypeKind::Record(_) | TypeKind::Array(..) => return Ok(Shape::Aggregate),
        TypeKind::Enum(id) => return shape(program, program[id].underlying),
        TypeKind::MemberPointer(..) if program.is_method_pointer(ty) => {
            return Ok(Shape::Aggregate);
        }
        TypeKind::MemberPointer(..) => return shape(program, hir::Type::LONG),
        TypeKind::Vector(lane, lanes) => match shape(program, lane)? {
            Shape::Scalar(lane @ (Scalar::Int { .. } | Scalar::Float(_))) => {
                return Ok(Shape::Vector(lane, lanes as usize));
            }
            _ => {
                return Err(format!(
                    "vectors of `{}` are not supported",
                    program.describe_type(lane)
                ));
            }
        },
        TypeKind::Bool => Scalar::Bool,
        TypeKind::Int(kind) => match hir::int_shape(kind) {
            (128, signed) => Scalar::Wide { signed },
            (bits, signed) => Scalar::Int {
                ty: Type::int(u64::from(bits / 8)),
                signed,
            },
        },
        TypeKind::Float(FloatKind::BFloat16) => Scalar::Float(Type::BF16),
        TypeKind::Float(FloatKind::Half) => Scalar::Float(Type::F16),
        TypeKind::Float(FloatKind::Float) => Scalar::Float(Type::F32),
        TypeKind::Float(FloatKind::Double | FloatKind::LongDouble) => Scalar::Float(Type::F64),
        TypeKind::NullPtr => Scalar::Pointer(Space::Generic),
        TypeKind::Pointer(to) | TypeKind::Reference(to) | TypeKind::RvalueReference(to) => {
            Scalar::Pointer(Space::from_number(
                innermost(program, to).0.qualifiers().address_space(),
            ))
        }
        TypeKind::Unknown(problem) => return Err(program[problem].message.clone()),
        TypeKind::Function(_) | TypeKind::Pattern(_) => return Err(no_object(program, ty)),
    };
    Ok(Shape::Scalar(scalar))
}

/// The type of the elements of an array of any rank, and how many there are. Any other type is one
/// of itself.
pub(crate) fn innermost(program: &Program, mut ty: hir::Type) -> (hir::Type, u64) {
    let mut count = 1u64;
    while let TypeKind::Array(element, length) = program.kind(ty) {
        (ty, count) = (
            element.with(ty.qualifiers()),
            count.saturating_mul(length.unwrap_or(0)),
        );
    }
    (ty, count)
}

pub(crate) fn layout(program: &Program, ty: hir::Type) -> Result<Layout, Refusal> {
    program
        .layout(ty)
        .ok_or_else(|| match program.kind(innermost(program, ty).0) {
            TypeKind::Unknown(problem) => program[problem].message.clone(),
            _ => no_object(program, ty),
        })
}

fn no_object(program: &Program, ty: hir::Type) -> Refusal {
    format!("the size of `{}` is not known", program.describe_type(ty))
}

/// The alignment to give a variable. People read arrays through wider types, and nvcc lets them.
pub(crate) fn variable_alignment(
    program: &Program,
    ty: hir::Type,
    layout: Layout,
    at_least: u64,
) -> u64 {
    let is_array = matches!(program.kind(ty), TypeKind::Array(..));
    let generous = if is_array {
        1 << (layout.size | 16).trailing_zeros()
    } else {
        1
    };
    layout.align.max(at_least).max(generous)
}

impl Unit<'_> {
    /// The scalars that hold the data of a type, if it is small enough to travel as those.
    pub(crate) fn pieces(&mut self, ty: hir::Type) -> Result<Option<Rc<[Piece]>>, Refusal> {
        if let Some(known) = self.pieces.get(&ty.unqualified()) {
            return Ok(Some(known.clone()));
        }
        let Layout { size, align } = layout(self.program, ty)?;
        if size > MAX_PIECEWISE {
            return Ok(None);
        }
        let mut leaves = Vec::new();
        collect_leaves(self.program, ty, 0, &mut leaves)?;
        leaves.sort_by_key(|leaf| leaf.offset);
        leaves.dedup();
        let pieces: Rc<[Piece]> = pack(&leaves, align).into();
        self.pieces.insert(ty.unqualified(), pieces.clone());
        Ok(Some(pieces))
    }

    /// Whether a parameter or result of this type is passed as the address of an object.
    pub(crate) fn is_passed_by_address(&self, ty: hir::Type) -> bool {
        let is_large = || {
            self.program
                .layout(ty)
                .is_some_and(|layout| layout.size > MAX_PIECEWISE)
        };
        matches!(
            self.program.kind(ty),
            TypeKind::Record(id) if !self.program[id].is_trivial_for_calls || is_large()
        )
    }

    /// A function takes the address for its result first, then `this`, then its parameters.
    pub(crate) fn signature(
        &mut self,
        ty: FunctionType,
        has_this: bool,
        is_kernel: bool,
    ) -> Result<Signature, Refusal> {
        let mut signature = Signature::default();
        if self.is_passed_by_address(ty.result) {
            signature.params.push(Abi::scalar(Type::PTR));
        } else if shape(self.program, ty.result)? != Shape::Void {
            signature.result = Some(self.abi(ty.result, false)?);
        }
        signature
            .params
            .extend(has_this.then(|| Abi::scalar(Type::PTR)));
        for &param in ty.params {
            signature.params.push(self.abi(param, is_kernel)?);
        }
        Ok(signature)
    }

    fn abi(&mut self, ty: hir::Type, of_kernel: bool) -> Result<Abi, Refusal> {
        let shape = shape(self.program, ty)?;
        let Layout { size, align } = layout(self.program, ty)?;
        let pieces = match shape.lanes() {
            Some((scalar, 1)) => {
                return Ok(Abi::Scalar {
                    ty: scalar.stored(),
                    signed: scalar.is_signed(),
                    restrict: false,
                });
            }
            _ if of_kernel => {
                return Ok(Abi::InMemory {
                    size,
                    align,
                    grid_constant: false,
                });
            }
            _ if self.is_passed_by_address(ty) => return Ok(Abi::scalar(Type::PTR)),
            Some((scalar, lanes)) => lane_pieces(scalar, lanes, 0).collect(),
            None => self
                .pieces(ty)?
                .ok_or("this array is too large to pass by value")?
                .to_vec(),
        };
        Ok(Abi::Pieces {
            size,
            align,
            pieces,
        })
    }
}

fn lane_pieces(scalar: Scalar, lanes: usize, offset: u64) -> impl Iterator<Item = Piece> {
    let ty = scalar.stored();
    (0..lanes as u64).map(move |lane| Piece {
        offset: offset + lane * ty.bytes(),
        ty,
    })
}

/// Every scalar within an object. Those of a union overlap.
fn collect_leaves(
    program: &Program,
    ty: hir::Type,
    offset: u64,
    leaves: &mut Vec<Piece>,
) -> Result<(), Refusal> {
    match program.kind(ty) {
        TypeKind::Array(element, length) => {
            let stride = layout(program, element)?.size;
            let length = if stride == 0 { 0 } else { length.unwrap_or(0) };
            (0..length).try_for_each(|index| {
                collect_leaves(program, element, offset + index * stride, leaves)
            })
        }
        TypeKind::Record(id) => record_leaves(program, id, offset, leaves),
        TypeKind::MemberPointer(..) if program.is_method_pointer(ty) => [0, 8]
            .into_iter()
            .try_for_each(|word| collect_leaves(program, hir::Type::LONG, offset + word, leaves)),
        _ => {
            let lanes = shape(program, ty)?.lanes();
            leaves.extend(
                lanes
                    .into_iter()
                    .flat_map(|(scalar, lanes)| lane_pieces(scalar, lanes, offset)),
            );
            Ok(())
        }
    }
}

fn record_leaves(
    program: &Program,
    id: hir::RecordId,
    offset: u64,
    leaves: &mut Vec<Piece>,
) -> Result<(), Refusal> {
    let record = &program[id];
    let tables = record.vtables.iter().filter(|it| it.set_by.is_whole());
    leaves.extend(tables.map(|table| Piece {
        offset: offset + table.offset,
        ty: Type::PTR,
    }));
    // A class with virtual bases is never copied in pieces.
    for base in record.bases.iter().filter(|it| !it.is_virtual()) {
        record_leaves(program, base.record, offset + base.offset, leaves)?;
    }
    for field in record.fields {
        let offset = offset + field.offset;
        match field.bits {
            Some(bits) => {
                let bytes = (u64::from(bits.shift) + u64::from(bits.width)).div_ceil(8);
                leaves.extend((0..bytes).map(|byte| Piece {
                    offset: offset + byte,
                    ty: Type::I8,
                }));
            }
            None => collect_leaves(program, field.ty, offset, leaves)?,
        }
    }
    Ok(())
}

/// Makes disjoint, aligned pieces of sorted leaves. Small neighbours share a word, so that a pair of
/// halves stays in one register. No piece reaches past the last leaf, where a derived class may
/// keep its own data.
fn pack(leaves: &[Piece], align: u64) -> Vec<Piece> {
    let end_of = |piece: &Piece| piece.offset + piece.ty.bytes();
    let data_end = leaves.iter().map(end_of).max().unwrap_or(0);
    let mut pieces = Vec::new();
    let mut covered = 0;
    for (index, leaf) in leaves.iter().enumerate() {
        while covered < end_of(leaf) {
            let offset = covered.max(leaf.offset);
            let widest = 1u64 << (offset | align | 8).trailing_zeros();
            let word = widest.min(4).min(1 << (data_end - offset).ilog2());
            let is_shared = leaves
                .get(index + 1)
                .is_some_and(|next| next.offset < offset + word);
            let ty = match leaf.ty {
                whole if offset != leaf.offset || whole.bytes() > widest => Type::int(word),
                small if small.bytes() < word && is_shared => Type::int(word),
                Type::Bool if is_shared => Type::I8,
                whole => whole,
            };
            pieces.push(Piece { offset, ty });
            covered = offset + ty.bytes();
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(leaves: &[(u64, Type)], align: u64) -> Vec<(u64, Type)> {
        let leaves: Vec<Piece> = leaves
            .iter()
            .map(|&(offset, ty)| Piece { offset, ty })
            .collect();
        pack(&leaves, align)
            .iter()
            .map(|piece| (piece.offset, piece.ty))
            .collect()
    }

    #[test]
    fn small_neighbours_share_a_word_where_alignment_allows() {
        let halves = [(0, Type::F16), (2, Type::F16)];
        assert_eq!(packed(&halves, 4), [(0, Type::I32)]);
        assert_eq!(packed(&halves, 2), halves);
    }

    #[test]
    fn tail_padding_is_left_alone() {
        let leaves = [(0, Type::I32), (4, Type::I8), (5, Type::I8), (6, Type::I8)];
        assert_eq!(
            packed(&leaves, 4),
            [(0, Type::I32), (4, Type::I16), (6, Type::I8)]
        );
    }

    #[test]
    fn every_member_of_a_union_is_covered() {
        assert_eq!(
            packed(&[(0, Type::F32), (0, Type::F64)], 8),
            [(0, Type::F32), (4, Type::I32)]
        );
    }
}
