"""The explorer in a real browser."""

from urllib.parse import urlencode

import pytest
import requests
from browsers import open_browser
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait
from serving import FLEET, MARKUP, explorer


class Page:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url

    def open(self, path, **parameters):
        self.browser.get(f"{self.url}{path}?{urlencode(parameters)}")

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)", selector
        )

    def until(self, condition, message=""):
        return WebDriverWait(self.browser, 30, 0.02).until(lambda _: condition(), message)

    def shows(self, selector, *texts):
        self.until(lambda: self.texts(selector) == list(texts), f"{selector} never showed {texts}")

    def find(self, selector):
        self.shows("[aria-busy], .unplaced")
        return self.until(lambda: self.browser.find_element("css selector", selector), f"there is no {selector}")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    @property
    def focused(self):
        return self.browser.switch_to.active_element


@pytest.fixture(scope="module")
def browser_page(tmp_path_factory):
    with explorer(tmp_path_factory.mktemp("explorer")) as (_, url), open_browser() as browser:
        yield Page(browser, url)


@pytest.fixture
def page(browser_page):
    browser_page.browser.set_window_size(1300, 900)
    return browser_page


def test_the_keyboard_leads_from_a_search_to_a_rule_and_on(page):
    page.open("/")
    page.find(".chips a")
    page.press("hms b")
    page.shows("[role=option] > span", "HMS Belfast", "Members of “hms b”")
    page.press(Keys.DOWN, Keys.ENTER)
    page.shows(".node bdi", "HMS Belfast", "Cruiser", "ship", "London")
    page.find(".edge")
    page.until(lambda: page.press(Keys.TAB) or page.focused.tag_name == "button")
    assert page.focused.accessible_name == "Rule: HMS Belfast is-a Cruiser, weight 0.90"

    page.press(Keys.ENTER)
    page.shows(".panel blockquote", "HMS Belfast is-a Cruiser.")
    assert page.texts(".panel code") == ["be-complement"]
    assert page.find(".panel a.source").get_attribute("href") == "https://wiki.example.org/HMS%20Belfast"
    page.press(Keys.ESCAPE, Keys.RIGHT, Keys.ENTER)
    page.shows("h1 bdi", "Cruiser")
    page.browser.back()
    page.shows("h1 bdi", "HMS Belfast")
    page.press("/", "jaguar", Keys.ENTER)
    page.shows(".senses a", "Jaguar (band)")


def test_the_slider_and_the_chosen_edge_are_in_the_address(page):
    page.open("/term", name="HMS Belfast")
    page.find("#cut-off").send_keys(Keys.HOME)
    page.shows(".sheet:not(.unplaced) .node bdi", "HMS Belfast", "Cruiser", "ship", "London", "Royal Navy")
    page.find("button[data-relation=refers-to]").click()
    page.shows(".panel h2", "HMS Belfast ⇒ Royal Navy")
    page.browser.refresh()
    page.shows(".panel h2", "HMS Belfast ⇒ Royal Navy")
    assert page.texts("[aria-pressed=true], output") == ["0.00", "refers-to"]


def test_members_are_paged_and_downloaded(page):
    page.open("/type", name="ships")
    page.shows(".summary", "121 members")
    page.find("[rel=next]").click()
    page.shows("td:first-child", *FLEET[49:99])
    page.browser.refresh()
    page.shows("td:first-child", *FLEET[49:99])
    assert len(requests.get(page.find("[download]").get_attribute("href")).text.splitlines()) == 122
    page.find("#cut-off").send_keys(Keys.PAGE_UP * 3)
    page.shows("td:first-child", "HMS Belfast")


def test_a_chain_is_asked_for_in_a_form(page):
    page.open("/why")
    page.find("#lhs")
    page.press("belfast museum ship", Keys.ENTER, "ships", Keys.ENTER)
    page.shows(".chain h2", "HMS Belfast", "Cruiser", "ship")
    assert page.texts(".summary") == ["2 steps, confidence 0.81"]
    page.open("/why", lhs="ship", rhs="Cruiser")
    page.shows(".summary", "No chain")


def test_a_phrase_is_taken_for_a_type_and_a_slip_gets_suggestions(page):
    page.open("/term", name="ship in London")
    page.shows("td:first-child", "HMS Belfast")
    page.open("/term", name="Cruser")
    page.shows(".chips a", "Cruiser")


def test_a_plain_sense_can_be_reached_where_a_qualifier_is_preferred(page, tmp_path):
    with explorer(tmp_path, qualifiers=("band",)) as (_, url):
        page = Page(page.browser, url)
        page.open("/term", name="Jaguar")
        page.shows(".node bdi", "Jaguar (band)", "band")
        page.find(".senses a").click()
        page.shows(".node bdi", "Jaguar", "cat")


def test_terms_stay_text(page):
    page.open("/term", name="Plain", lhs="Plain", rhs=MARKUP)
    page.shows(".panel blockquote", f"Plain is-a {MARKUP}.")
    page.find("a.node").click()
    page.shows("h1 bdi", MARKUP)
    page.press("/", "<img")
    page.shows("[role=option]:first-child > span", MARKUP)
    assert page.browser.title == f"{MARKUP} · entailgraph"
    assert page.texts("main img, main b, form img") == []


@pytest.mark.parametrize(
    "view", ["/", "/term?name=HMS+Belfast", "/type?name=oddity", "/types", "/why?lhs=Plain&rhs=oddity"]
)
def test_a_narrow_screen_needs_no_sideways_scrolling(page, view):
    page.browser.set_window_size(500, 900)  # a desktop browser goes no narrower, so the page is narrowed within it
    page.browser.get(page.url + view)
    page.find("main h1")
    page.find("main a")
    widths = "const { body } = document; body.style.width = '360px'; return body.scrollWidth"
    page.until(lambda: page.browser.execute_script(widths) == 360)


def test_the_api_page_works_without_the_internet(page):
    page.browser.get(f"{page.url}/docs")
    # As a user would: opened by a link in Firefox, the route's button is at times dead.
    page.find("#operations-default-overview .opblock-summary-control").send_keys(Keys.ENTER)
    page.find(".opblock.is-open .responses-table")
    press = "document.querySelector('.execute')?.click()"
    page.until(lambda: page.texts(".live-responses-table") or page.browser.execute_script(press))
    page.until(lambda: any("HMS Belfast" in text for text in page.texts(".live-responses-table")))
    loaded = page.browser.execute_script("return performance.getEntriesByType('resource').map(({ name }) => name)")
    assert all(address.startswith(page.url) for address in loaded)
