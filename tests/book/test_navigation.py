"""Finding one's way: the menu, the contents, and a host with a sub-path."""

import pytest
from playwright.sync_api import expect

from svmcourse.publish._browser import settle

from . import audit


def test_menu_opens_on_a_phone_under_a_sub_path(browser, hosted, course):
    phone = {"viewport": audit.PHONE, "has_touch": True, "is_mobile": True}
    with audit.opened(browser, hosted, within=hosted, **phone) as (page, faults):
        link = page.locator(f".bd-sidebar-primary a[href*='{course.chapters[0].stem}']")
        expect(link).not_to_be_in_viewport()
        page.locator("button.primary-toggle:visible").tap()
        expect(link).to_be_in_viewport()
        link.tap()
        page.wait_for_url(f"{hosted}chapters/{course.chapters[0].stem}.html")
        page.locator("mjx-container").first.wait_for()
    assert not faults


def test_on_a_phone_the_contents_close_and_the_search_field_is_clear(
    browser, site, address, course
):
    phone = {"viewport": audit.SMALL_PHONE, "has_touch": True, "is_mobile": True}
    chapter = address(course.chapter(6))
    with audit.opened(browser, chapter, within=site.as_uri(), **phone) as (page, faults):
        link = page.locator(".bd-sidebar-secondary a[href='#summary']")
        page.locator("button.secondary-toggle:visible").tap()
        link.tap()
        expect(link).not_to_be_in_viewport()
        expect(page.locator("#summary > h2")).to_be_in_viewport()

        page.locator(".search-button:visible").tap()
        field = page.locator("form.bd-search input:visible")
        icon = page.locator("form.bd-search .fa-magnifying-glass:visible").bounding_box()
        padding = field.evaluate("(field) => parseFloat(getComputedStyle(field).paddingLeft)")
        assert icon["x"] + icon["width"] < field.bounding_box()["x"] + padding
    assert not faults


@pytest.mark.parametrize("viewport", [audit.DESKTOP, audit.SMALL_PHONE], ids=["desktop", "phone"])
def test_a_reader_keeps_their_place(viewport, browser, site, address, course):
    def top(selector):
        settle(page)
        audit.next_frame(page)
        return page.locator(selector).bounding_box()["y"]

    link, read = f"{address(course.chapter(8))}#dual", "#figure-08-three-prices"
    with audit.opened(browser, link, within=site.as_uri(), viewport=viewport) as (page, faults):
        assert 0 <= top("#dual > h2") < 200
        page.mouse.wheel(0, 1)
        page.locator(read).evaluate("(figure) => figure.scrollIntoView()")
        before = top(read)
        page.reload()
        assert top(read) == pytest.approx(before, abs=5)
        page.goto(address(course.root / "appendices" / "data.ipynb"))
        page.go_back()
        assert top(read) == pytest.approx(before, abs=5)
    assert not faults


def test_without_scripts_a_widget_shows_its_figure(browser, address, course):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(address(course.chapter(6)))
        expect(page.locator(".svm-live img").first).to_be_visible()
