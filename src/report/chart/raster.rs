//! From SVG to a small PNG, with the embedded font and no other.

use std::collections::BTreeMap;

use itertools::Itertools;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontData, FontKey};

use crate::error::{Error, Result};
use crate::report::carried;

/// Pixels to each of the SVG's own.
const ZOOM: f32 = 2.0;

struct Embedded;

impl usvg::FontResolver for Embedded {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.weight() > 500)))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(if key.0 == 1 { dejavu::sans::bold() } else { dejavu::sans::regular() }, 0))
    }
}

/// The PNG carries whatever manifest the SVG does.
pub fn png(svg: &str) -> Result<Vec<u8>> {
    let resolvers = usvg::Resolvers { font: &Embedded, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(Error::failed)?;
    let (width, height) = ((tree.size().width() * ZOOM) as u32, (tree.size().height() * ZOOM) as u32);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| Error::failed("the chart is too large to draw"))?;
    resvg::render(&tree, Transform::from_scale(ZOOM, ZOOM), &mut pixmap.as_mut());

    let (palette, indices) = index_colours(pixmap.data());
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    encoder.set_filter(png::Filter::NoFilter);
    if let Some(packed) = carried::packed_in_svg(svg) {
        encoder.add_text_chunk(carried::PNG_KEYWORD.into(), packed.into()).map_err(Error::failed)?;
    }
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&indices).and_then(|()| writer.finish()));
    written.map_err(Error::failed)?;
    Ok(bytes)
}

/// A chart has few colours, so a palette cuts its size to a third. The commonest colours are kept, passing over
/// those too close to one already kept to tell apart.
fn index_colours(rgba: &[u8]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let runs = rgba.chunks_exact(4).map(|pixel| [pixel[0], pixel[1], pixel[2]]).dedup_with_count().collect_vec();
    let mut counts = BTreeMap::<[u8; 3], usize>::new();
    runs.iter().for_each(|&(length, colour)| *counts.entry(colour).or_default() += length);
    let distance = |a: &[u8; 3], b: &[u8; 3]| a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>();
    let mut palette: Vec<[u8; 3]> = Vec::new();
    for (colour, _) in counts.iter().sorted_by_key(|entry| std::cmp::Reverse(entry.1)) {
        if palette.len() < 256 && palette.iter().all(|kept| distance(kept, colour) > 5) {
            palette.push(*colour);
        }
    }
    let nearest = |colour| palette.iter().position_min_by_key(|kept| distance(kept, colour)).unwrap_or(0) as u8;
    let index: BTreeMap<_, _> = counts.keys().map(|colour| (colour, nearest(colour))).collect();
    let indices = runs.iter().flat_map(|(length, colour)| std::iter::repeat_n(index[colour], *length)).collect();
    (palette, indices)
}
