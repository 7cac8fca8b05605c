use crate::support::run;

#[test]
fn counts_and_classes() {
    assert_eq!(run("count 11").answer(), "2680\n");
    assert_eq!(run("count 8 --unique --json").answer(), "{\"n\":8,\"unique\":true,\"count\":\"12\"}\n");
    assert_eq!(run("count 15 --memory 12MiB").answer(), "2279184\n");
    assert_eq!(run("6 --unique").answer(), "[2, 4, 6, 1, 3, 5]\n");
}

#[test]
fn skip_reaches_the_last_solution() {
    assert_eq!(run("8 --skip 91 --format plain").answer(), "8 4 1 3 6 2 7 5\n");
    assert_eq!(run("16 --skip 14772511 --format plain").answer(), "16 14 12 15 4 8 3 5 2 11 1 10 13 6 9 7\n");
    assert_eq!(run("16 --skip 14772512").answer(), "");
}
