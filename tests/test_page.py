"""The HTML report, in a real browser."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from flaketriage.render import page as html
from tests import ledger
from tests.logs import HISTORY, raising

QUIETLY = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
HOSTILE = (
    """<img src=x onerror=alert(1)>"' onmouseover='alert(2)'></script></title></pre><b id=planted>{{7*7}}##[error]"""
)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIETLY)


@pytest.fixture
def open_report(browser, cli):
    """Opens the report from a file. The test fails if the page complains, or asks for anything by itself."""
    complaints, contexts = [], []

    def answer(route):
        if route.request.is_navigation_request():
            route.fulfill(body="a log")
        else:
            complaints.append(route.request.url)
            route.abort()

    def open_it(*arguments, fragment="", **how):
        path = Path("report.html").resolve()
        path.write_text(cli("report", *arguments, "--format", "html").stdout, encoding="ascii")
        contexts.append(browser.new_context(**how))
        page = contexts[-1].new_page()
        page.route(lambda url: not url.startswith(path.as_uri()), answer)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda said: complaints.append(said))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_it
    for context in contexts:
        context.close()
    assert not complaints


@pytest.fixture
def demo(cli, open_report):
    cli("ingest", HISTORY)
    return lambda **how: open_report("--until", "2026-11-30", **how)


def titles(page):
    return page.locator(".cause:visible > summary b").all_inner_texts()


def test_filter_sort_open_and_follow_a_cell(demo):
    page = demo()
    expect(page.locator(".lead")).to_contain_text("27% of runs were red at first try (32 of 120), up from 7%")
    assert titles(page)[0] == "KeyError in price"
    page.get_by_label("Order").select_option("runs")
    assert titles(page)[0] == "SIGSEGV after all tests passed"
    page.get_by_label("Verdict").select_option("Broken")
    assert titles(page) == ["KeyError in price"]
    page.get_by_label("Verdict").select_option("")
    page.get_by_label("Filter").fill("sigsegv 3.12")  # which has a row in its grid, and was never hit
    assert titles(page) == []
    page.get_by_label("Filter").fill("SUB_PROC zombie")
    assert titles(page) == ["ZombieProcess in wait_children"]
    expect(page.get_by_role("status")).to_contain_text("Showing 1 of")
    page.locator(".cause:visible > summary").click()
    expect(page.locator("pre:visible")).to_contain_text("it's a zombie")
    page.locator("rect.hit_then_passed:visible").first.click()
    page.wait_for_url("https://ci.example.org/orchard/1111/1")


def test_the_keyboard_reaches_a_cause_and_its_logs(demo):
    page = demo()
    page.keyboard.press("/")
    page.keyboard.type("segmentation")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("text.mark:visible")).to_have_text("began")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url("https://ci.example.org/orchard/**")


def test_a_link_opens_its_cause_even_if_it_is_filtered_out(demo, cli):
    page = demo(fragment="#" + cli.causes("--until", "2026-11-30")["IndexError"]["fingerprint"])
    expect(page.locator("pre:visible")).to_contain_text("IndexError")
    page.get_by_label("Filter").fill("nothing like it")
    page.locator("#tests").get_by_role("link", name="ZombieProcess").click()
    expect(page.locator("pre:visible", has_text="zombie")).to_be_in_viewport()


def test_it_reads_without_scripts_on_a_dark_phone(demo):
    page = demo(java_script_enabled=False, viewport={"width": 360, "height": 700}, color_scheme="dark")
    expect(page.get_by_label("Filter")).to_be_hidden()
    page.locator(".cause > summary").first.click()
    expect(page.locator("pre:visible")).to_contain_text("KeyError: 'cents'")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_hostile_text_stays_text(cli, open_report):
    flake = (raising(f"ValueError: {HOSTILE}\u202e", f"test_a[{HOSTILE}]"), None)
    ledger.ingest(
        cli, [None, flake, None, flake, None], job=HOSTILE, workflow=HOSTILE, commit=HOSTILE, url="javascript:alert(3)"
    )
    page = open_report()
    page.locator(".cause > summary").first.click()
    expect(page.locator("pre:visible")).to_contain_text(HOSTILE)
    page.locator("rect.hit_then_passed").first.click()
    assert page.locator("img, #planted, [onmouseover], a[href^=javascript]").count() == 0
    assert "\u202e" not in page.content()
    assert "##[" not in Path("report.html").read_text(encoding="ascii")


def test_an_empty_window_says_so(cli, open_report):
    cli("ingest", HISTORY)
    expect(open_report("--until", "2020-01-01").get_by_role("note")).to_contain_text("No runs in this window")


def test_causes_lose_their_grids_and_then_their_rows_to_keep_the_page_small(cli, monkeypatch):
    ledger.ingest(cli, [raising(f"KeyError: '{ledger.words(number)}'") for number in range(12)])
    monkeypatch.setattr(html, "ROOM_WITH_GRIDS", 10_000)
    monkeypatch.setattr(html, "ROOM_FOR_CAUSES", 25_000)
    page = cli("report", "--format", "html").stdout
    rows, grids = page.count('<details class="cause'), page.count('<figure class="grid"')
    assert 0 < grids < rows < 12
    assert f"{12 - rows} lower-ranked cause" in page
