"""The explorer in a real browser."""

from urllib.parse import urlencode

import pytest
import requests
from browsers import open_browser
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import WebDriverWait
from serving import FLEET, FRIGATES, MARKUP, explorer


class Page:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url

    def open(self, path, **parameters):
        self.browser.get(f"{self.url}{path}?{urlencode(parameters)}")

    def texts(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)", selector
        )

    def run(self, script):
        return self.browser.execute_script(script)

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
    assert page.find(".panel a.source").get_attribute("href") == "https://wiki.example.org/HMS_Belfast"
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
    page.shows(".summary", "123 members")
    page.find("[rel=next]").click()
    page.shows("td:first-child", *FLEET[49:99])
    page.find("table")
    assert abs(page.run("return document.querySelector('table').getBoundingClientRect().top")) < 2
    page.browser.refresh()
    page.shows("td:first-child", *FLEET[49:99])
    assert len(requests.get(page.find("[download]").get_attribute("href")).text.splitlines()) == 124
    page.find("#cut-off").send_keys(Keys.PAGE_UP * 2)
    page.shows(".summary", "121 members")
    assert page.texts("td:first-child")[0] == "HMS Belfast"


def test_a_long_list_has_a_jump_a_filter_and_an_order(page):
    page.open("/type", name="ship")
    page.find(".pager input").send_keys(Keys.BACKSPACE, Keys.DELETE, "3", Keys.ENTER)
    page.shows("td:first-child", *FLEET[99:], *FRIGATES)
    page.find("#filter").send_keys("hms")
    page.shows("td:first-child", "HMS Belfast", *FRIGATES)
    page.find("#sort").send_keys("Best")
    page.until(lambda: "sort=prominence" in page.find("[download]").get_attribute("href"))


@pytest.mark.parametrize("width", [1300, 500])
def test_a_typed_phrase_opens_its_members_its_reading_and_each_whole_reason(page, width):
    page.browser.set_window_size(width, 900)
    page.open("/")
    page.find(".chips a")
    page.press("ships in London", Keys.ENTER)
    page.shows("td:first-child", "HMS Belfast")
    assert page.texts(".reading small") == ["type ship", "London"]
    (confidence,) = page.texts("td > .meter")
    page.find(".why").click()
    page.shows(".reason .total", f"Confidence {confidence}")
    assert page.texts(".reason .relation") == ["is-a", "is-a", "located-in"]


def test_types_lead_to_subtypes_by_size_and_those_to_members(page):
    page.open("/types")
    page.find("td a").click()
    page.shows("h1 bdi", "ship")
    page.find(".tabs a[href*=subtypes]").click()
    page.shows("td:first-child", "Warship", "Frigate", "Cruiser", "Tug")
    assert page.texts("td.number") == ["2", "2", "1", "0"]
    page.find("td a").click()
    page.shows("td:first-child", *FRIGATES)


def test_the_tree_folds(page):
    page.open("/taxonomy", name="ships")
    page.shows(".tree a", "Warship", "Cruiser", "Tug")
    page.find(".tree summary small").click()
    page.shows(".tree a", "Warship", "Frigate", "Cruiser", "Tug")


def test_marked_rows_are_downloaded_as_corrections(page):
    page.open("/type", name="frigates")
    page.find("[data-mark]").click()
    page.browser.refresh()
    page.shows("tr:has([aria-pressed=true]) > td:first-child", "HMS Argyll")
    page.run("URL.createObjectURL = (file) => (file.text().then((text) => (window.saved = text)), '#')")
    page.find(".marks .main").click()
    saved = page.until(lambda: page.run("return window.saved"))
    assert saved.splitlines() == ["lhs,rhs,relation,weight", "HMS Argyll,Frigate,is-a,0"]
    page.find(".marks button:last-child").click()
    page.shows("[aria-pressed=true]")


def test_a_slow_answer_shows_as_busy_and_a_failed_one_leaves_no_old_rows(page):
    page.open("/type", name="ship")
    slider = page.find("#cut-off")
    page.run("window.fetch = () => new Promise((_, reject) => (window.fail = reject))")
    slider.send_keys(Keys.END)
    page.shows("[aria-busy] .summary", "Loading…")
    assert "min_confidence=1&" in page.run("return document.querySelector('[download]').href")
    page.run("window.fail(new Error())")
    page.shows("[role=alert]", "The server does not answer. Is “entail serve” still running?")
    assert page.texts("td, [aria-busy]") == []


@pytest.mark.parametrize(
    ("lhs", "rhs", "ways_out"),
    [
        ("Dinghy", "ship", ["Lower the cut-off to 0.30"]),
        ("ship", "Cruiser", ["Cruiser ⇒ ship"]),
        ("Jaguar", "band", ["Jaguar (band) ⇒ band", "Jaguar (band)"]),
        ("Cruser", "writer", ["Cruiser"]),
    ],
)
def test_a_missing_chain_offers_only_what_helps(page, lhs, rhs, ways_out):
    page.open("/why", lhs=lhs, rhs=rhs)
    page.shows(".summary", "No chain")
    assert page.texts(".ways-out a") == ways_out


def test_an_address_that_leads_nowhere_gets_a_page(page):
    page.open("/nowhere")
    page.shows("h1", "There is no such page")
    assert requests.get(f"{page.url}/nowhere").status_code == 404
    page.open("/term")
    page.shows("h1", "Which term?")
    page.press("band jaguar", Keys.ENTER)
    page.shows(".chips a", "Jaguar (band)")


def test_the_new_relations_are_drawn_and_explained(page):
    page.open("/term", name="Émile Zola")
    page.shows(".legend dd", "is one, or a kind of", "was born in")


def test_a_chain_is_asked_for_in_a_form(page):
    page.open("/why")
    page.find("#lhs")
    page.press("belfast museum ship", Keys.ENTER, "ships", Keys.ENTER)
    page.shows(".chain h2", "HMS Belfast", "Cruiser", "ship")
    assert page.texts(".summary") == ["2 steps, confidence 0.81"]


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
    "view",
    ["/", "/term?name=HMS+Belfast", "/type?name=oddity", "/types", "/taxonomy?name=ship", "/why?lhs=Plain&rhs=oddity"],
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
