"""What every page must pass."""

from axe_playwright_python.sync_playwright import Axe

# A checkbox is tapped by its label, and a link in a sentence is as tall as its line.
_SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, summary, input, select, textarea")]
  .filter(target => target.checkVisibility() && !target.matches(".skip, p a"))
  .map(target => target.closest("label") ?? target)
  .filter(target => ["width", "height"].some(side => target.getBoundingClientRect()[side] < 43.9))
  .map(target => target.outerHTML.slice(0, 120))"""


def assert_accessible(page):
    """No axe violations, in either theme."""
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        results = Axe().run(page)
        assert not results.violations_count, f"{page.url} ({theme})\n{results.generate_report()}"


def assert_fits_a_phone(page):
    """At 360 px nothing scrolls sideways, and every touch target is at least 44 px."""
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    width, too_small = page.evaluate("document.documentElement.scrollWidth"), page.evaluate(_SMALL_TARGETS)
    page.set_viewport_size(size)
    assert width <= 360, f"{page.url} is {width} px wide"
    assert not too_small, f"{page.url}: {too_small}"
