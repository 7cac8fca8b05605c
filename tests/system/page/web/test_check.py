"""The Check tab."""

import pytest
from playwright.sync_api import expect

# Playwright has no clipboard in Firefox, and cannot drag a file in.
SEND = """([kind, field, text, times]) => {
    const data = { types: ["Files"], getData: () => text.repeat(times), files: [new File([text], "<b>mine</b>.txt")] };
    const event = new Event(kind, { bubbles: true, cancelable: true });
    document.querySelector("#output").dispatchEvent(Object.assign(event, { [field]: data }));
}"""


def has_verdict_of_command(app, text, heading):
    (app.folder / "output.txt").write_text(text)
    expect(app.page.locator("#verdict-heading")).to_have_text(heading)
    assert app.page.inner_text("#report") == app.run_shown("check")


@pytest.mark.parametrize(
    ("text", "choices", "heading"),
    [
        ("[2, 4, 1, 3]\n[3, 1, 4, 2]", {"complete": True}, "Valid and complete"),
        ("[2, 4, 1, 3]", {"complete": True}, "Wrong"),
        ("Solution 1:\n. Q . .\n. . . Q\nQ . . .\n. . Q .", {}, "Each one is valid"),
        ("1 3 0 2", {"base": "0", "for-this-board": True}, "Each one is valid"),
        ("2 4 1 3", {"by": "row", "for-this-board": True}, "Wrong"),
        (".*..\n...*\n*...\n..*.", {"star": "queen"}, "Each one is valid"),
    ],
)
def test_the_verdict_is_the_commands(app, text, choices, heading):
    page = app.open("tab=check&queens=2,1&size=4x4")
    for control, value in choices.items():
        page.check(f"#{control}") if value is True else page.select_option(f"#{control}", value)
    page.fill("#output", text)
    has_verdict_of_command(app, text, heading)


def test_the_first_fault_is_drawn(app):
    page = app.open("tab=check&size=8x8")
    text = "1 5 8 6 3 7 2 4\n1 6 8 3 7 4 5 2\n1 1 1 1 1 1 1 1"
    page.fill("#output", text)
    has_verdict_of_command(app, text, "Wrong")
    assert app.squares_with("queen") == {(row, column) for column, row in enumerate([1, 6, 8, 3, 7, 4, 5, 2], 1)}
    ends = "line => ['y1', 'x1', 'y2', 'x2'].map((end) => line[end].baseVal.value + 0.5)"
    assert app.view.locator(".clash").evaluate(ends) == [7, 5, 5, 7]
    page.fill("#output", "2 4 1 3")
    expect(page.locator("#verdict")).to_have_class("valid")
    expect(page.locator("#fault")).to_be_hidden()


def test_a_valid_list_is_not_taken_for_a_complete_one(app):
    page = app.open("tab=check&size=8x8")
    page.fill("#output", "2 4 1 3\n2 4 1 3")
    expect(page.locator("#notes")).to_contain_text("has 2 in all; to check that none is missing or repeated")
    page.get_by_label("It must list every solution").check()
    expect(page.locator("#fault-caption")).to_contain_text("missing")
    assert app.squares_with("queen") == {(3, 1), (1, 2), (4, 3), (2, 4)}


def test_advice_names_the_controls_of_the_page(app):
    page = app.open("tab=check&size=8x8")
    for text, advice in [("1 3 0 2", "set “Rows count from” to 0"), (".*..\n...*\n*...\n..*.", "under “A star is”")]:
        page.fill("#output", text)
        expect(page.locator("#verdict")).to_contain_text(advice)


def test_a_file_is_chosen_or_dropped(app):
    page = app.open("tab=play&size=8x8")
    page.evaluate(SEND, ["drop", "dataTransfer", "1 2 3 4", 1])
    has_verdict_of_command(app, "1 2 3 4", "Wrong")
    expect(page.locator("#attached-name")).to_contain_text("<b>mine</b>.txt")
    text = app.run("list 12")
    (app.folder / "wide.txt").write_text(text, encoding="utf-16")
    page.check("#complete")
    page.set_input_files("#file", app.folder / "wide.txt")
    has_verdict_of_command(app, text, "Valid and complete")


def test_a_long_paste_is_checked_and_a_huge_one_refused(app):
    page = app.open("tab=check&size=8x8")
    page.evaluate(SEND, ["paste", "clipboardData", "2 4 1 3\n", 7_000_000])
    expect(page.locator("#report")).to_contain_text("has 56 MB, and this page checks up to 50 MB")
    page.evaluate(SEND, ["paste", "clipboardData", "2 4 1 3\n", 200_000])
    has_verdict_of_command(app, "2 4 1 3\n" * 200_000, "Each one is valid")
    page.evaluate(SEND, ["paste", "clipboardData", "2 4 1 3\n", 7_000_000])
    expect(page.locator("#attached")).to_be_hidden()
    page.evaluate(SEND, ["paste", "clipboardData", "2 4 1 3\n", 200_000])
    app.press("Remove")
    expect(page.locator("#output")).to_be_focused()
    expect(page.locator("#verdict")).to_have_class("waiting")


def test_an_unreadable_text_gets_its_cause(app):
    page = app.open("tab=check&size=8x8")
    page.fill("#output", "[2, 4, 1, 3]\n[3, 1")
    expect(page.locator("#verdict")).to_contain_text("Not checked")
    expect(page.locator("#report")).to_contain_text("cut short")
