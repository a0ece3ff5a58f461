"""The report, in a real browser."""

import re

import pytest
from playwright.async_api import async_playwright

from ..drafts import FLAWED, OFF_TOPIC, SECTIONS, TITLE, bibliography, latex, run, write

MARKUP = '"><img src=x onerror=alert(1)>'


@pytest.fixture
async def page(program, tmp_path, home):
    """A report on a flawed paper, one with a dismissal, a short draft, an unreadable file and one full of markup."""
    files = {
        "flawed.tex": latex(FLAWED, body="\\section{Discussion}" + f"{SECTIONS['Method']}\n\n" * 9),
        "kept.tex": latex(FLAWED, f"% keywright: keep {OFF_TOPIC}"),
        "short.tex": r"\documentclass{acmart}\title{A Start}\keywords{parsing, tagging}",
        "bad.tex": bytes(range(256)),
        "markup.tex": latex(f"{MARKUP}, {'w' * 300}", f"\\author{{{MARKUP}}}", f"\\section{{{MARKUP}}}Text.", MARKUP),
    }
    write(tmp_path, files | {"earlier.bib": bibliography(f"Parsing {MARKUP}")})
    run(tmp_path, "library", "add", "earlier", "earlier.bib")
    write(tmp_path, {"report.html": run(tmp_path, "check", "--format", "html", *files).out})
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program("chromium"))
        page = await browser.new_page()
        await page.goto((tmp_path / "report.html").as_uri())
        yield page
        await browser.close()


async def test_what_the_report_says(page):
    rows = [await row.locator("td").all_inner_texts() for row in await page.locator(".overview tbody tr").all()]
    assert [[cell.strip() for cell in row] for row in rows[:4]] == [
        ["4", "2 warnings", "", ""],
        ["4", "1 warning", OFF_TOPIC, ""],
        ["2", "1 note", "", "2 of 2"],
        ["", "1 error", "", "everything"],
    ]
    await page.get_by_role("link", name=TITLE).first.click()
    flawed = page.locator("article:target")
    assert await flawed.locator(".keywords tbody tr").count() == await flawed.locator("svg polyline").count() == 4
    assert re.search(rf"{OFF_TOPIC}\n.+\s+0\.\d\d", await flawed.locator("tr.warning").inner_text())
    assert {"Introduction", "Discussion"} <= set(await flawed.locator(".sections span").all_inner_texts())
    assert await flawed.locator(".suggestions li").count() > 0
    assert await flawed.locator(".papers a").first.get_attribute("href") == "https://example.org/0"

    assert await page.locator("article h2").last.inner_text() == MARKUP
    assert MARKUP in await flawed.locator(".papers").inner_text()
    assert await page.locator("img, script, link, [onerror]").count() == 0


async def test_how_the_report_looks(page):
    async def brightness(**media):
        """Of the text and of the page, from 0 to 255."""
        await page.emulate_media(**media)
        colours = await page.evaluate("['color', 'backgroundColor'].map(key => getComputedStyle(document.body)[key])")
        return [int(re.findall(r"\d+", colour)[1]) for colour in colours]

    for media, dark in (
        ({"color_scheme": "light"}, False),
        ({"color_scheme": "dark"}, True),
        ({"media": "print"}, False),
    ):
        ink, paper = await brightness(**media)
        assert (ink - paper if dark else paper - ink) > 180
    assert len(re.findall(rb"/Type /Page\b", await page.pdf())) >= 5

    await page.emulate_media(media="screen")
    for width in (380, 760, 1280):
        await page.set_viewport_size({"width": width, "height": 800})
        assert await page.evaluate("document.documentElement.scrollWidth") <= width
