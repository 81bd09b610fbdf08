//! Drawing a PNG takes much code that no answer needs, so it is a module of its own, fetched when it is wanted.

#![cfg(target_family = "wasm")]

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// The PNG of a chart that the crate drew as SVG.
#[wasm_bindgen]
pub fn png(svg: &str) -> Result<Vec<u8>, JsError> {
    Ok(warodds::browser::png(svg)?)
}
