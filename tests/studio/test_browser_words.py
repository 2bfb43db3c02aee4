"""The page's side of translation."""

import pytest

pytestmark = pytest.mark.slow

_RUSSIAN = """async () => {
  const { catalogue, listed, withElements } = await import("/words.js");
  const { _, ngettext } = catalogue("studio-play");
  const points = [1, 2, 5, 21, 111, 1.5].map((n) => ngettext("{n} point", "{n} points", n));
  return [document.documentElement.lang, points, listed(["а", "б", "в"]), withElements(_("a {b}."), { b: [] })];
}"""


def test_the_page_has_the_browser_s_language_with_its_plurals_and_lists(browser, served):
    def with_points(route):
        words = route.fetch(headers={"accept-language": "ru-RU"}).json()
        words["catalogues"]["studio-play"]["messages"]["{n} point"] = ["{n} очко", "{n} очка", "{n} очков"]
        route.fulfill(json=words)

    with browser.new_context(base_url=served[1], locale="ru-RU") as context:
        page = context.new_page()
        page.route("**/_/words", with_points)
        page.goto("/")
        points = ["1 очко", "2 очка", "5 очков", "21 очко", "111 очков", "1,5 очка"]
        assert page.evaluate(_RUSSIAN) == ["ru", points, "а, б и в", ["a ", [], "."]]
