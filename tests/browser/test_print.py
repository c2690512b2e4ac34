from playwright.sync_api import expect

A4 = {"width": 718, "height": 1040}  # Within the usual margins.
COLOURS = """() => [".md-typeset h1", ".ll-note", ".ll-yes", ".ll-no"].map(
    (selector) => getComputedStyle(document.querySelector(selector)).color)"""


def test_the_dark_scheme_prints_in_the_light_ones_colours(visit, starter_site):
    light, dark = (visit(starter_site, "papers/superglue-2019/", dark=dark) for dark in (False, True))
    assert dark.evaluate(COLOURS) != light.evaluate(COLOURS)
    dark.emulate_media(media="print")
    assert dark.evaluate(COLOURS) == light.evaluate(COLOURS)


def test_the_explorer_prints_its_last_column(visit, starter_site):
    page = visit(starter_site, "papers/")
    page.set_viewport_size(A4)
    page.emulate_media(media="print")
    expect(page.locator(".ll-matrix thead th").last).to_be_in_viewport(ratio=0.99)
