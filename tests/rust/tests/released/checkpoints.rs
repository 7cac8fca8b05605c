//! The feature `checkpoint`.

use std::path::PathBuf;
use std::time::Duration;

use nqueens::{Checkpoint, Count, Error, Merged, Result, Scheme, Shard};

#[test]
fn counts_are_saved_and_merged() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [whole, first, second] = ["whole", "first", "second"].map(|name| folder.path().join(name));
    let count = Count::new(8).unique(true);
    let part = |path: &PathBuf, index| -> Result<Option<u128>> {
        let checkpoint: Checkpoint = Checkpoint::new(path).every(Duration::from_secs(1));
        count.resume(&checkpoint.shard(Shard::new(index, 2)?))
    };
    assert_eq!(count.resume(&Checkpoint::new(&whole))?, Some(12));

    assert_eq!(part(&first, 1)?, None);
    let half: Merged = nqueens::merge([&first, &second, &whole]);
    assert_eq!((half.total, half.size, half.unique), (None::<u128>, Some(8u32), true));
    assert_eq!((half.shards, half.confirmed), (2u32, 0u32));
    assert_eq!((half.missing, half.unfinished), (vec![2u32], Vec::<u32>::new()));
    let (absent, refused): (Vec<PathBuf>, Vec<(PathBuf, String)>) = (half.absent, half.refused);
    assert_eq!((&absent[..], &refused[0].0), (std::slice::from_ref(&second), &whole));

    assert_eq!(part(&second, 2)?, None);
    let merged = nqueens::merge([&first, &second]);
    let (scheme, other): (Option<Scheme>, Option<Box<Merged>>) = (merged.scheme, merged.other_scheme);
    assert_eq!((merged.total, scheme, other), (Some(12), Checkpoint::new(first).scheme(), None));

    let Err(Error::Checkpoint { path, problem, .. }) = Count::new(9).resume(&Checkpoint::new(&whole)) else {
        panic!("the file is for another count")
    };
    let (path, problem): (PathBuf, String) = (path, problem);
    assert!(path == whole && problem.contains("n = 8"));
    Ok(())
}
