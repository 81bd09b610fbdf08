//! Tells a file's encoding from its bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use itertools::Itertools;

use crate::error::{Result, ensure, refuse};

const NOT_TEXT: &str = "this is not a text file; save it as plain text";
const MIXED: &str = "its encodings are mixed: only part of it is UTF-16, as when two files are joined, or PowerShell's \
                     >> adds to one. Save each part as UTF-8, then join them again";

/// Reads UTF-8, UTF-16 or Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let zeros = |start: usize| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    match Encoding::for_bom(bytes) {
        Some((marked, length)) if marked == UTF_8 => narrow(&bytes[length..]),
        Some((marked, _)) => wide(bytes, marked),
        None if zeros(1) > bytes.len() / 4 => wide(bytes, UTF_16LE),
        None if zeros(0) > bytes.len() / 4 => wide(bytes, UTF_16BE),
        None => narrow(bytes),
    }
}

fn is_ascii_text(byte: &u8) -> bool {
    byte.is_ascii_graphic() || byte.is_ascii_whitespace()
}

/// UTF-8 or Windows-1252, told line by line, so that a file joined from both is read whole.
fn narrow(bytes: &[u8]) -> Result<String> {
    if let Some(first_zero) = bytes.iter().position(|&byte| byte == 0) {
        let starts_as_text = bytes[..first_zero].iter().all(|byte| is_ascii_text(byte) || !byte.is_ascii());
        let is_wide_word = |run: &[u8]| run.chunks(2).all(|pair| pair[0] == 0 && is_ascii_text(&pair[1]));
        let goes_on_wide = bytes[first_zero..].get(..6).is_some_and(is_wide_word);
        refuse!("{}", if starts_as_text && goes_on_wide { MIXED } else { NOT_TEXT });
    }
    let decode_line = |line| match std::str::from_utf8(line) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
    };
    Ok(bytes.split(|&byte| byte == b'\n').map(decode_line).join("\n"))
}

fn wide(bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    let text = encoding.decode(bytes).0;
    ensure!(!text.contains('\0'), "{NOT_TEXT}");
    // UTF-16 follows each Latin letter with a zero. Some Chinese characters look like two letters, but seldom many
    // in a row; a short run counts only at an end of the file, where a part would have been added.
    let runs = bytes.split(|byte| !is_ascii_text(byte)).map(<[u8]>::len);
    let starts_narrow = bytes.iter().take_while(|byte| is_ascii_text(byte)).count() >= 4;
    let ends_narrow = bytes.iter().rev().take_while(|byte| is_ascii_text(byte)).count() >= 6;
    let has_narrow_part = starts_narrow || ends_narrow || runs.max() >= Some(16);
    // This is how a byte-order mark reads in the other order.
    ensure!(!has_narrow_part && !text.contains('\u{fffe}'), "{MIXED}");
    Ok(text.into_owned())
}
