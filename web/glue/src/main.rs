//! Makes the two compiled modules ready for the page.
//!
//! It does the job of `wasm-bindgen --target web`. Built from the lock file, it always has the version that the modules
//! need, and it builds in a fraction of that tool's time.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ttf_parser::{RawFace, Tag};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [compiled, generated] = &arguments[..] else { bail!("usage: warodds-glue FROM_FOLDER TO_FOLDER") };
    for module in ["warodds_web.wasm", "warodds_raster.wasm"] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(Path::new(compiled).join(module)).web(true)?.typescript(true);
        bindgen.omit_default_module_path(true).remove_name_section(true).generate(generated)?;
    }
    blank_outlines(&Path::new(generated).join("warodds_web_bg.wasm"))
}

/// The module that answers only measures text, and never draws a letter. With zeros in place of the letters' outlines,
/// its download is a sixth smaller.
fn blank_outlines(module: &Path) -> Result<()> {
    let mut bytes = fs::read(module)?;
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        let outlines = RawFace::parse(font, 0)?.table(Tag::from_bytes(b"glyf")).context("the font has no outlines")?;
        let start = memchr::memmem::find(&bytes, outlines).context("the module no longer holds this font")?;
        bytes[start..start + outlines.len()].fill(0);
    }
    Ok(fs::write(module, bytes)?)
}
