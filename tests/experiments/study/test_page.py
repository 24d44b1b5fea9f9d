import csv
import shutil
from contextlib import contextmanager

import pandas as pd
import pytest

from parapivot.experiments.study.page import write_page
from parapivot.experiments.study.sheets import SCALES, read_sheets, shuffled, write_sheet

MARKUP = "=</script><!-- <img src=x onerror=\"document.title='run'\"> &amp; {{study}} "
ITEMS = pd.DataFrame(
    [
        ("a1", MARKUP, "<b>big</b>", ".", "<i>large</i>"),
        ("a2", "Il a été ", "jeté", ', "dit-on".', "mis"),
        ("a3", "", "Reluctant", " to go.", "loath"),
    ],
    columns=["item", "before", "phrase", "after", "candidate"],
)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
ORDER = [item["item"] for item in shuffled(ITEMS, seed=1)]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright to drive a browser")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("needs Chromium or Chrome on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@contextmanager
def opened(browser, items, path, **device):
    write_page(items, path, seed=1)
    with browser.new_context(offline=True, **device) as context:
        errors = []
        context.on("weberror", errors.append)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path.as_uri())
        begin(page, "Ann Lée")
        yield page
    assert not errors


@pytest.fixture
def page(browser, tmp_path):
    with opened(browser, ITEMS, tmp_path / "sheet.html") as page:
        yield page


def begin(page, name):
    page.fill("#name", name)
    press(page, "Enter")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def save(page, folder):
    with page.expect_download() as download:
        press(page, "s")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def saved_ratings(page, folder):
    """Each item's ratings, meaning first, as the workflow reads them."""
    table = read_sheets([save(page, folder)], ORDER)
    return [table["rating"][table["item"] == item].tolist() for item in ORDER]


def test_the_page_saves_the_same_sheet_under_the_raters_name(page, tmp_path):
    write_sheet(ITEMS, tmp_path / "sheet.csv", seed=1)
    saved = save(page, tmp_path)
    assert saved.name == "sheet-Ann-Lée.csv"
    assert saved.read_bytes() == (tmp_path / "sheet.csv").read_bytes()


def test_two_raters_in_one_browser_each_resume_their_own_sheet(page, tmp_path):
    press(page, "5", "4", "1", "Backspace", "2", "9")
    page.reload()
    begin(page, "Bo")
    assert page.inner_text("#position") == "Item 1 of 3, 0 rated"
    press(page, "1", "2")
    assert saved_ratings(page, tmp_path) == [[1, 2], [], []]
    page.click("#leave")
    page.get_by_text("I am Ann Lée: 1 rated").click()
    assert page.inner_text("#position") == "Item 2 of 3, 1 rated"
    press(page, "ArrowRight", "1", "1")
    assert "Still to rate: 1" in page.inner_text("#notice")
    press(page, "u", "3")
    assert "All rated" in page.inner_text("#notice")
    assert saved_ratings(page, tmp_path) == [[5, 4], [2, 3], [1, 1]]


def test_skip_and_back_move_whole_items_and_ratings_can_be_cleared(page, tmp_path):
    press(page, "ArrowRight", "5", "4", "3", "2", "ArrowLeft", "0", "ArrowLeft", "1", "2")
    assert saved_ratings(page, tmp_path) == [[1, 2], [], [3, 2]]


def test_clicks_never_rate_an_unseen_item(page, tmp_path):
    page.click("#grammar [value='2']")
    assert page.inner_text("#position") == "Item 1 of 3, 0 rated"
    page.dblclick("#meaning [value='4']")
    press(page, "Space", "Enter")
    assert page.inner_text("#position") == "Item 2 of 3, 1 rated"
    assert saved_ratings(page, tmp_path) == [[4, 2], [], []]


def test_on_a_phone_the_next_sentence_is_on_screen(browser, tmp_path):
    items = ITEMS.assign(before="A long sentence, as they are in parliament. " * 4)
    phone = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
    with opened(browser, items, tmp_path / "sheet.html", **phone) as page:
        page.tap("#meaning [value='5']")
        page.tap("#grammar [value='1']")
        assert page.inner_text("#position") == "Item 2 of 3, 1 rated"
        box = page.locator("#item").bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= 560


def test_phrases_without_sentences_are_rated_for_meaning_alone(browser, tmp_path):
    with opened(browser, ITEMS.assign(before="", after=""), tmp_path / "calibration.html") as page:
        assert "sentence" not in page.inner_text("body").lower()
        press(page, "5", "4")
        assert saved_ratings(page, tmp_path) == [[5], [4], []]


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-8-sig")])
def test_a_rater_continues_from_a_file_that_a_spreadsheet_saved(page, tmp_path, delimiter, encoding):
    press(page, "3", "2")
    original = save(page, tmp_path).read_bytes()
    header, *rows = csv.reader(original.decode("utf-8-sig").splitlines())
    with open(tmp_path / "excel.csv", "w", encoding=encoding, newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows([header, *reversed(rows), [""] * len(header)])
    page.click("#clear")
    assert page.inner_text("#position") == "Item 1 of 3, 0 rated"
    page.set_input_files("#file", tmp_path / "excel.csv")
    page.get_by_text("Item 2 of 3, 1 rated").wait_for()
    assert save(page, tmp_path).read_bytes() == original


def test_a_wrong_file_is_refused_and_loses_nothing(page, tmp_path):
    press(page, "3", "2")
    write_sheet(ITEMS.assign(candidate="other"), tmp_path / "other.csv", seed=1)
    (tmp_path / "six.csv").write_text("item,meaning\na1,6\n")
    for name, cause in {"sheet.html": "no header row", "other.csv": "another study", "six.csv": "not 1 to 5"}.items():
        page.set_input_files("#file", tmp_path / name)
        page.locator("#notice", has_text=cause).wait_for()
    assert saved_ratings(page, tmp_path) == [[3, 2], [], []]


def test_text_stays_text_and_the_scales_are_shown(page):
    press(page, *["ArrowRight"] * ORDER.index("a1"))
    assert page.text_content("#original") == f"{MARKUP}<b>big</b>."
    assert page.text_content("#substituted mark") == "<i>large</i>"
    assert page.title() == "Rate paraphrases" and page.locator("img, b, i").count() == 0
    for aspect, descriptions in SCALES.items():
        shown = page.locator(f"#{aspect} button").all_inner_texts()
        assert shown == [f"{5 - rank} {description}" for rank, description in enumerate(descriptions)]
