"""The manual as Help, whatever it holds."""

import re
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect

from console.help import manual
from tests.browsers import PHONE, overflow, serious_findings


def test_every_page_is_served_and_every_link_and_picture_in_it_leads_somewhere(desk):
    assert len(manual.pages()) > 10
    for path, page in manual.pages().items():
        here = f"/help/{path}"
        assert page.title in desk.page(here)
        for link in re.findall(r'(?:href|src)="(.*?)"', page.html):
            target = urlsplit(urljoin(here, link))
            if not target.scheme:
                name = target.path.removeprefix("/help/")
                assert name in manual.files(), (path, link)
                assert not target.fragment or f'id="{target.fragment}"' in manual.pages()[name].html, (path, link)
        # Help leaves a link to a missing file as plain words, so it would not be noticed there.
        assert [link for link in page.links if link and not (manual.ROOT / link).exists()] == [], path


def test_help_serves_nothing_but_the_manual(desk):
    for path in ("pyproject.toml", "docs/../console/app.py", "docs", "docs/missing.md"):
        assert desk.request("GET", f"/help/{path}").status_code == 404


def test_each_page_links_to_the_part_that_explains_it(desk):
    menu = re.findall(r'<a href="(/\w*)"', desk.request("GET", "/").text)
    assert len(menu) > 6
    for path in (*menu, "/host", "/seat", "/judge"):
        assert manual.page_about(path) != manual.FRONT, f"No page in docs/ has <!-- Help for: {path} -->"


def test_help_opens_beside_the_hosts_page_and_can_be_searched(server, visit):
    host = visit(server, key=server.key("host"), size=PHONE)
    with host.context.expect_page() as opened:
        host.get_by_role("link", name="Help").click()
    page = opened.value
    expect(page.locator("h1")).to_have_text(manual.pages()[manual.page_about("/host")].title)
    assert (serious_findings(page), overflow(page)[0]) == ([], 0)
    page.get_by_role("searchbox").fill("FIREWALL windows")
    page.keyboard.press("Enter")
    page.locator(".found a").first.click()
    expect(page.locator("main")).to_contain_text("firewall", ignore_case=True)
    page.goto(f"{server.url}/help")
    assert page.evaluate("[...document.images].every((picture) => picture.naturalWidth)")
