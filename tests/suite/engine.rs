//! The page's engine is committed as WebAssembly, so it can fall behind its source.

use std::fs;

use crate::helpers::project;

/// `bindings/wasm/build.sh` lists the files, under the CRC-32 and the size of them all.
#[test]
fn the_engine_was_built_from_this_source() {
    let record = fs::read_to_string(project("bindings/wasm/built-from.txt")).unwrap();
    let mut lines = record.lines();
    let recorded = lines.next().unwrap();
    let mut checksum = flate2::Crc::new();
    for path in lines {
        // A file that is gone counts as changed. Git may check out other line breaks.
        let source = fs::read_to_string(project(path)).unwrap_or_default();
        checksum.update(source.replace('\r', "").as_bytes());
    }
    assert!(
        recorded == format!("{} {}", checksum.sum(), checksum.amount()),
        "src/page/engine.wasm is older than its source: run bindings/wasm/build.sh"
    );
}
