use super::geometry::Geometry;
use super::heat_map::heat_map;
use super::sheet::Sheet;
use crate::board::{Base, Placement, Puzzle, Square};
use crate::testing::staircase;

fn sheet(sheet: Sheet, puzzle: &Puzzle, answers: &[&[u32]]) -> Sheet {
    let mut sheet = sheet;
    answers.iter().for_each(|rows| _ = sheet.add(puzzle, Some(&Placement::from_rows(rows))).unwrap());
    sheet
}

#[test]
fn boards_stand_side_by_side_where_they_fit() {
    let both = sheet(Sheet::new(), &4.into(), &[&[2, 4, 1, 3], &[3, 1, 4, 2]]);
    let wide = ["# 1         # 2", "  1 2 3 4     1 2 3 4", "1 . . Q .   1 . Q . ."];
    assert_eq!(both.to_text(21).lines().take(3).collect::<Vec<_>>(), wide);
    assert_eq!(both.to_text(20).lines().count(), 13);
}

#[test]
fn constraints_and_attacks_stand_out() {
    let mut puzzle = Puzzle::new(4);
    puzzle.add_queen(Square::new(4, 2)).unwrap().block(Square::new(2, 1)).unwrap();
    let picture = sheet(Sheet::new().chess(true), &puzzle, &[&[1, 4, 3, 1]]);
    let expected =
        "4 . ! . .\n3 . . ! .\n2 x / . .\n1 ! - - !\n  a b c d\n\nx blocked   ! queen that breaks a rule\n";
    assert_eq!(picture.to_text(80), expected);
    assert!(picture.to_svg().contains(r#"d="M0.5 3.5 2.5 1.5""#));
    assert!(Sheet::new().add(&puzzle, None).unwrap().to_text(80).contains("4 . F . ."));
}

#[test]
fn axes_follow_the_base_and_run_past_z() {
    assert!(
        Sheet::new().base(Base::Zero).add(&2.into(), None).unwrap().to_text(80).starts_with("  0 1\n0 . .")
    );
    let chess = Sheet::new().chess(true);
    assert_eq!([1, 26, 27, 52, 53].map(|column| chess.column_label(column)), ["a", "z", "aa", "az", "ba"]);
}

#[test]
fn a_footnote_stays_text() {
    let picture = sheet(Sheet::new().footnote("<b>&\x1b[2J"), &1.into(), &[&[1]]);
    assert!(picture.to_svg().contains(">&lt;b&gt;&amp;[2J</text>"));
    assert!(picture.to_text(80).ends_with("\n<b>&[2J\n"));
}

#[test]
fn a_caption_stays_one_line_of_text_above_the_footnote() {
    let picture = Sheet::new().footnote("note").caption("</text><script>\n&amp;\x1b[2J\u{9b}\u{ffff}");
    let picture = sheet(picture, &1.into(), &[&[1]]);
    assert!(picture.to_svg().contains(">&lt;/text&gt;&lt;script&gt; &amp;amp;[2J</text>"));
    assert!(picture.to_text(80).ends_with("\n\n</text><script> &amp;[2J\n\nnote\n"));
}

#[test]
fn a_long_caption_widens_the_picture_and_keeps_its_size() {
    let [short, long] =
        [1, 100].map(|words| sheet(Sheet::new().caption(&"word ".repeat(words)), &4.into(), &[]));
    let [short, long] = [short, long].map(|sheet| Geometry::of(&sheet));
    assert!(long.width > 50.0 * short.width && long.text_size == short.text_size);
}

#[test]
fn columns_set_the_boards_in_a_row() {
    for (columns, rows_of_text, rows_of_svg) in
        [(0, 5, 2), (1, 5, 5), (2, 3, 3), (5, 1, 1), (usize::MAX, 1, 1)]
    {
        let five = sheet(Sheet::new().columns(columns), &1.into(), &[&[1][..]; 5]);
        assert_eq!(five.to_text(1).split("\n\n").count(), rows_of_text);
        let geometry = Geometry::of(&five);
        let tops = Vec::from_iter((0..5).map(|index| geometry.board_corner(index)[1]));
        assert_eq!(tops.chunk_by(f64::eq).count(), rows_of_svg);
        assert!(geometry.height > tops[4] + 1.0);
    }
}

#[test]
fn small_squares_have_bold_queens_and_a_large_board_few_labels() {
    let picture = sheet(Sheet::new(), &100.into(), &[&staircase(100)]);
    let geometry = Geometry::of(&picture);
    let pixels_per_square = geometry.pixels()[0] / geometry.width;
    assert!(2.0 * geometry.disc_radius.unwrap() * pixels_per_square >= 16.0);
    assert!(geometry.label_size * pixels_per_square >= 12.0);
    let svg = picture.to_svg();
    assert_eq!((svg.matches("<use href=\"#nqueens-disc").count(), svg.matches("<text").count()), (100, 20));
    let radius_for =
        |boards| Geometry::of(&sheet(Sheet::new(), &7.into(), &vec![&staircase(7)[..]; boards])).disc_radius;
    assert_eq!([12, 100].map(radius_for), [None, Some(0.5)]);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    assert!(Sheet::new().add(&201.into(), None).is_err());
    assert!(Sheet::new().add(&2.into(), Some(&Placement::from_rows(&[0, 1]))).is_err());
    assert!(Sheet::new().add(&0.into(), None).unwrap().to_svg().ends_with("</svg>\n"));
}

#[test]
fn a_heat_map_has_each_count_on_its_square() {
    let picture = heat_map(&[vec![0, 7], vec![3, 5]], Base::Zero).unwrap();
    let square =
        |x, y| picture.lines().find(|line| line.starts_with(&format!(r#"<rect x="{x}" y="{y}""#))).unwrap();
    for (x, y, count, colour) in [(0, 0, 0, "#d9dde3"), (1, 0, 7, "#541430"), (0, 1, 3, "#fdf3d4")] {
        assert!(square(x, y).contains(colour) && square(x, y).contains(&format!("<title>{count}<")));
    }
    for counts in [vec![], vec![vec![0]], vec![vec![u128::MAX]]] {
        let picture = heat_map(&counts, Base::One).unwrap();
        assert!(picture.ends_with("</svg>\n") && !picture.contains("NaN") && !picture.contains("inf"));
    }
    assert!(heat_map(&[vec![1, 2]], Base::One).is_err());
    assert!(heat_map(&vec![vec![0; 201]; 201], Base::One).is_err());
}
