//! What the fuzz targets share. Run one with `cargo fuzz run --sanitizer none NAME`.

use std::io::Write;

/// A checksum would stop the fuzzer at a zip's door, so any other input is split into these files.
pub fn as_zip(bytes: &[u8], names: &[&str]) -> Vec<u8> {
    if bytes.starts_with(b"PK") {
        return bytes.into();
    }
    let parts = bytes.splitn(names.len(), |byte| *byte == 0xFF);
    aee_formats::archive::zip(names.iter().map(|name| name.to_string()).zip(parts))
        .expect("the names differ")
}

/// For readers that take a path.
pub fn as_file(bytes: &[u8]) -> tempfile::NamedTempFile {
    let mut file: tempfile::NamedTempFile =
        tempfile::NamedTempFile::new().expect("there is a temporary folder");
    file.write_all(bytes).expect("it has room");
    file
}
