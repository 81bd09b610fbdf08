//! A browser has no disk. There, every file is read from those that the page sent with its request.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use crate::error::{Error, Result};

thread_local! {
    static FILES: RefCell<BTreeMap<String, Vec<u8>>> = RefCell::default();
}

pub fn replace_files(files: BTreeMap<String, Vec<u8>>) {
    FILES.set(files);
}

pub fn open(path: &Path) -> Result<Cursor<Vec<u8>>> {
    let bytes = FILES.with_borrow(|files| files.get(&*path.to_string_lossy()).cloned());
    let missing = "this page does not have that file. If you followed a link, it may have been cut off; otherwise \
                   paste the file or drop it here";
    bytes.map(Cursor::new).ok_or_else(|| Error::refused(missing))
}
