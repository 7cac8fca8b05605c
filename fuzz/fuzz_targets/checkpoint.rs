//! Checkpoints. A file is either refused or belongs to some count.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let merged = nqueens::merge([&file]);
    assert_ne!(merged.size.is_some(), merged.refused.len() == 1);
});
