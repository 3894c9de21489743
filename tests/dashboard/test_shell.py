"""What every page shares: the key, the themes, narrow screens and a gateway that is gone."""

import sys

from playwright.sync_api import expect

from actio.keys import add_key
from tests import services
from tests.gateway.chats import say

KEY = "sk-local-test"


def test_a_new_install_with_a_key_asks_for_it_and_offers_a_scene(page, scripted, tmp_path):
    port = services.free_port()
    app_key = add_key(tmp_path / "keys", "bot", "app", ["u"])
    keys = {"api_key": KEY, "keys": tmp_path / "keys"}
    env = services.environment(port=port, upstream=scripted.url, data=tmp_path, **keys)
    with services.process(sys.executable, "-m", "actio_gateway", env=env) as child:
        services.wait_until_ok(f"http://127.0.0.1:{port}/health", child)
        page.goto(f"http://127.0.0.1:{port}/playground")

        for refused in ("错的", app_key):
            page.get_by_label("API key").fill(refused)
            with page.expect_response("**/v1/skills"):
                page.keyboard.press("Enter")
            expect(page.get_by_role("alert")).to_contain_text("Actio refused that key.")
        page.get_by_label("API key").fill(KEY)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="An empty room")).to_be_visible()
        assert page.goto(f"http://127.0.0.1:{port}/mindz").status == 404
        expect(page.get_by_text("There is no such page")).to_be_visible()
        page.goto(f"http://127.0.0.1:{port}/traces")
        expect(page.get_by_role("button", name="Play a ready scene")).to_be_visible()
        page.reload()
        expect(page.get_by_text("No traces yet")).to_be_visible()

        child.kill()
        expect(page.get_by_role("alert")).to_contain_text("Cannot reach Actio")
        page.get_by_role("button", name="Forget the key").click()
        expect(page.get_by_label("API key")).to_be_visible()
        assert page.evaluate("sessionStorage.length") == 0


def test_a_gateway_without_its_store_says_why(page):
    degraded = {"status": "degraded", "store": "Cannot reach Redis."}
    page.route("**/ready", lambda route: route.fulfill(json=degraded))

    page.goto("/playground")

    expect(page.get_by_role("status").filter(has_text="Cannot reach Redis.")).to_be_visible()


def test_the_theme_follows_the_system_until_one_is_chosen(page):
    body, dark = page.locator("body"), "rgb(15, 16, 20)"
    page.emulate_media(color_scheme="dark")
    page.goto("/playground")
    expect(body).to_have_css("background-color", dark)

    page.get_by_role("button", name="Use the light theme").click()
    page.reload()

    expect(page.get_by_role("button", name="Use the dark theme")).to_be_visible()
    expect(body).not_to_have_css("background-color", dark)


def test_no_page_overflows_a_phone_with_long_and_chinese_text(page, place):
    place.name += "s" * 200
    person, text = "p" * 200, "很长的中文" * 60 + "w" * 400
    place.post("c" * 200, say(person, text))
    trace = place.chat("c" * 200, person, text)["trace_id"]
    page.set_viewport_size({"width": 360, "height": 740})
    paths = ["/", f"/traces/{trace}", "/minds", "/playground", "/overview", "/library/lessons"]

    for path in paths:
        page.goto(f"{path}?space={place.name}" + (f"&chain={person}" if path == "/minds" else ""))
        expect(page.locator("main .card").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_only_the_shortcuts_that_work_on_a_page_are_listed(page):
    for path, has_search in (("/library/skills", True), ("/overview", False)):
        page.goto(path)
        expect(page.locator("main .card").first).to_be_visible()
        page.keyboard.press("?")
        expect(page.get_by_role("dialog")).to_contain_text("Go to a page")
        assert ("Search" in page.get_by_role("dialog").inner_text()) == has_search
