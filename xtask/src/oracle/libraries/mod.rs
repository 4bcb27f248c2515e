//! Holds the built-in libraries (cooperative groups, barriers, CUB, wmma, textures and surfaces)
//! against NVIDIA's.

mod availability;
mod operands;
mod stand_in;
mod systems;

pub use availability::availability;
pub use operands::operands;
pub use systems::systems;
