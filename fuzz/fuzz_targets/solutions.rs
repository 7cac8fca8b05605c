//! Every way to write solutions. What is read must get a verdict, and a picture if it is valid. No line is both
//! the start of a solution and left out.
#![no_main]

use nqueens::{Base, By, Fault, Placement, PlacementReader, Sheet, Star};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let plain = PlacementReader::new(bytes, Base::One);
    let with_options = PlacementReader::new(bytes, Base::Zero).by(By::Row).star(Star::Queen).size(4);
    for mut reader in [plain, with_options] {
        let read: Vec<_> = reader.by_ref().flatten().collect();
        assert!(read.is_sorted_by_key(|&(line, _)| line));
        assert!(read.iter().all(|(line, _)| !reader.reading().first_left_out.contains(line)));
        read.iter()
            .filter(|(_, placement)| placement.size() <= 12)
            .for_each(|(_, placement)| judge(placement));
    }
});

fn judge(placement: &Placement) {
    let board = placement.size().into();
    let fault = placement.check(&board).unwrap();
    assert!(!matches!(fault, Some(Fault::Banned(_) | Fault::Blocked(_) | Fault::MissingQueen(_))));
    let picture = Sheet::new().add(&board, Some(placement)).map(|sheet| sheet.to_text(80));
    assert!(fault.is_some() || !picture.unwrap().contains('!'));
}
