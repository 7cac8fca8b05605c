//! Every way to write solutions. What is read must get a verdict, and a picture if it is valid.
#![no_main]

use nqueens::{Base, PlacementReader, Sheet};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for base in [Base::One, Base::Zero] {
        for (_, placement) in
            PlacementReader::new(bytes, base).flatten().filter(|(_, read)| read.size() <= 12)
        {
            let board = placement.size().into();
            let is_valid = placement.check(&board).unwrap().is_none();
            let picture = Sheet::new().add(&board, Some(&placement)).map(|sheet| sheet.to_text(80));
            assert!(!is_valid || !picture.unwrap().contains('!'));
        }
    }
});
