//! Not All Terrain is the Same. What ground does to orders, shooting and combat is in `tabletop`.

pub mod crossing;
pub mod hierarchy;
