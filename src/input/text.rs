//! From a file's bytes to clean text.

use std::io::Read;
use std::path::Path;

use itertools::Itertools;

use super::encoding;
use crate::error::{Error, Result, ensure};
use crate::limits;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, limits::FILE_BYTES)
}

pub fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>> {
    #[cfg(not(target_family = "wasm"))]
    let opened = std::fs::File::open(path).map_err(unreadable);
    #[cfg(target_family = "wasm")]
    let opened = super::memory::open(path);
    opened.and_then(|file| read_all(file, limit)).map_err(|error| error.at(path.display()))
}

pub fn read_limited(reader: impl Read) -> Result<Vec<u8>> {
    read_all(reader, limits::FILE_BYTES)
}

fn read_all(reader: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(&bytes, limit)?;
    Ok(bytes)
}

pub fn check_size(bytes: &[u8], limit: u64) -> Result<()> {
    ensure!(
        bytes.len() as u64 <= limit,
        "it is over the limit of {} MB a file; is it the right file?",
        limit / 1_000_000
    );
    Ok(())
}

fn unreadable(error: std::io::Error) -> Error {
    Error::refused(format!("cannot read it: {error}. Check the path and the file"))
}

/// Reads UTF-8, UTF-16 or Windows-1252, and gives every line the same ending.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = encoding::decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    // Files that were joined keep their byte-order marks, and the Ctrl-Z with which DOS editors end a file.
    let lines = text.split('\n').map(|line| line.trim_matches(['\u{feff}', '\u{1a}']));
    let text = lines.map(unfence).join("\n");
    // A mark within a line is where a file that had no last newline met the next.
    Ok(text.replace("\u{feff}[", "\n[").replace("\u{feff}#", "\n#"))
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

/// Whether a character would steer a terminal or break an SVG file.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{fffe}' | '\u{ffff}')
}

/// One line with no control characters.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, " ")
}

/// The start of a text that may be very long, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A word as a shell needs it.
pub fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=.,:/+%@".contains(c));
    if is_plain { word.to_owned() } else { shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into) }
}
