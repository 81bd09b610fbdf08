//! The rules' logic: one mechanic a file, in a folder for each article and one for the core game.

pub mod strategy;
