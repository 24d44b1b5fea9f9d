import shutil
from pathlib import Path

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
ORDER = [item["item"] for item in shuffled(ITEMS, seed=1)]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright to drive a browser")
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("needs Chromium or Chrome on the PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, tmp_path):
    write_page(ITEMS, tmp_path / "sheet.html", seed=1)
    with browser.new_context(offline=True) as context:
        errors = []
        context.on("weberror", errors.append)
        page = context.new_page()
        page.goto((tmp_path / "sheet.html").as_uri())
        yield page
    assert not errors


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def save(page, path) -> Path:
    with page.expect_download() as download:
        press(page, "s")
    assert download.value.suggested_filename == "sheet.csv"
    download.value.save_as(path)
    return path


def test_the_page_saves_the_same_sheet(page, tmp_path):
    write_sheet(ITEMS, tmp_path / "sheet.csv", seed=1)
    assert save(page, tmp_path / "saved.csv").read_bytes() == (tmp_path / "sheet.csv").read_bytes()


def test_a_rater_corrects_stops_resumes_and_saves(page, tmp_path):
    press(page, "5", "4", "1", "Backspace", "2", "9")
    context, address = page.context, page.url
    page.close()
    page = context.new_page()
    page.goto(address)
    assert page.inner_text("#position") == "Item 2 of 3, 1 rated"
    assert page.get_attribute("#meaning [aria-pressed=true]", "value") == "2"
    press(page, "ArrowRight", "1", "1")
    assert "Still to rate: 1" in page.inner_text("#notice")
    press(page, "u", "3")
    assert "All rated" in page.inner_text("#notice")
    table = read_sheets([save(page, tmp_path / "ann.csv")], ORDER)
    assert table.groupby("item")["rating"].agg(list)[ORDER].tolist() == [[5, 4], [2, 3], [1, 1]]


def test_a_rater_starts_over_or_continues_from_a_file(page, tmp_path):
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("#meaning [value='3']")
    page.click("#grammar [value='2']")
    saved = save(page, tmp_path / "ann.csv")
    page.click("#clear")
    assert page.inner_text("#position") == "Item 1 of 3, 0 rated"
    page.set_input_files("#file", tmp_path / "sheet.html")
    page.get_by_text("not a file as this page saves it").first.wait_for()
    page.set_input_files("#file", saved)
    page.get_by_text("Item 2 of 3, 1 rated").wait_for()
    assert save(page, tmp_path / "again.csv").read_bytes() == saved.read_bytes()


def test_text_stays_text_and_the_scales_are_shown(page):
    press(page, *["ArrowRight"] * 2 * ORDER.index("a1"))
    assert page.text_content("#original") == f"{MARKUP}<b>big</b>."
    assert page.text_content("#substituted mark") == "<i>large</i>"
    assert page.title() == "Rate paraphrases" and page.locator("img, b, i").count() == 0
    for aspect, descriptions in SCALES.items():
        shown = page.locator(f"#{aspect} button").all_inner_texts()
        assert shown == [f"{5 - rank} {description}" for rank, description in enumerate(descriptions)]
