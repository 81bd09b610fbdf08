//! From a file's bytes to clean text.

use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use itertools::Itertools;

use crate::error::{Error, Result, ensure};
use crate::limits;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let opened = std::fs::File::open(path).map_err(unreadable);
    opened.and_then(read_limited).map_err(|error| error.at(path.display()))
}

pub fn read_limited(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    ensure!(bytes.len() as u64 <= limits::FILE_BYTES, "it is over the limit of 10 MB a file; is it the right file?");
    Ok(bytes)
}

fn unreadable(error: std::io::Error) -> Error {
    Error::refused(format!("cannot read it: {error}. Check the path and the file"))
}

/// Reads UTF-8, UTF-16 or Windows-1252, and gives every line the same ending.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let zeros = |start: usize| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        None if zeros(1) > bytes.len() / 4 => UTF_16LE,
        None if zeros(0) > bytes.len() / 4 => UTF_16BE,
        None if std::str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    };
    let text = encoding.decode(bytes).0;
    // DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    ensure!(!text.contains('\0'), "this is not a text file; save it as plain text");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").split('\n').map(unfence).join("\n"))
}

/// Drops the marks that a forum or a chat puts around code. The line stays, so that line numbers hold.
fn unfence(line: &str) -> &str {
    if line.trim().strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic)) {
        return "";
    }
    let line = ["[code]", "[CODE]"].iter().find_map(|tag| line.trim_start().strip_prefix(tag)).unwrap_or(line);
    ["[/code]", "[/CODE]", "```"].iter().find_map(|tag| line.trim_end().strip_suffix(tag)).unwrap_or(line)
}

/// Undoes the typography of a forum or a word processor.
pub fn straighten(text: &str) -> String {
    let plain = |character: char| match character {
        '‘' | '’' | '‚' | '′' => Some('\''),
        '“' | '”' | '„' | '″' => Some('"'),
        '‐'..='―' | '−' => Some('-'),
        '×' => Some('x'),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => None,
        '\n' | '\t' => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    text.chars().filter_map(plain).collect()
}

/// One line with no control characters, which would steer a terminal or break an SVG file.
pub fn printable(text: &str) -> String {
    let unsafe_to_show = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}');
    text.replace(unsafe_to_show, " ")
}

/// The start of a text that may be very long, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
