//! The Night Before the Battle. What personalities and activities do in play is in `tabletop`.

pub mod activities;
pub mod leaders;
