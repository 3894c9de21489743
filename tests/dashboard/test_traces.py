import json
import re
from urllib.parse import parse_qs, urlsplit

import httpx
from playwright.sync_api import expect

from tests import services
from tests.dashboard.parts import card, press
from tests.gateway.chats import SALLY_ANNE, complete, say, steps_of, trace_of, user
from tests.scripted import CUT, STALL, Packets, chunk, error, event

MARKUP = '<img src=x onerror="document.title=1"><b>100%25 & 你好</b>'


def open_trace(page, response):
    page.goto(f"/traces/{response.headers['x-actio-trace']}")


def test_the_list_is_live_and_its_filters_live_in_the_address(page, place, upstream):
    place.chat("general", "ann", "What is a zebra?")
    page.goto(f"/?space={place.name}")
    rows = page.locator("tbody tr")
    expect(rows).to_have_count(1)

    place.chat("general", "bo", MARKUP)
    upstream.answer(error(400, "No."))
    place.chat("general", "bo", "And an okapi?", status=400)
    expect(rows).to_have_count(3)

    page.keyboard.press("/")
    page.keyboard.type("100%25 & 你")
    expect(rows).to_have_count(1)
    assert parse_qs(urlsplit(page.url).query)["q"] == ["100%25 & 你"]
    page.reload()
    expect(rows).to_contain_text([MARKUP])

    page.get_by_label("Status").select_option("failed")
    expect(page.get_by_text("No trace matches")).to_be_visible()
    page.get_by_label("Search requests").fill("")
    expect(rows).to_contain_text(["okapi"])


def test_the_keyboard_pages_and_opens_a_trace(page, place):
    for text in ("first", "second", "third"):
        last = place.chat("general", "ann", text)
    page.goto(f"/?space={place.name}&limit=2")
    page.get_by_role("button", name="Next page").click()
    expect(page.locator("tbody tr")).to_contain_text(["first"])
    page.go_back()
    expect(page.locator("tbody tr")).to_have_count(2)

    for key in ("j", "j", "k", "Enter"):
        page.keyboard.press(key)

    expect(page).to_have_url(re.compile(last["trace_id"]))


def test_a_trace_explains_a_repair_and_takes_feedback_and_a_rerun(page, http, upstream):
    upstream.answer("She will look in the box.", "She will look in the basket.", "Unaided.")
    response = complete(http, user(SALLY_ANNE), actio={"supports": ["starling"]})
    open_trace(page, response)

    expect(card(page, "Steps")).to_contain_text("repair")
    expect(card(page, "Gate")).to_contain_text("the caller chose the supports")
    expect(card(page, "Notes")).to_contain_text("basket")
    expect(card(page, "Check")).to_contain_text("Repaired")
    addition = card(page, "Upstream request").locator("ins")
    expect(addition).to_contain_text(steps_of(trace_of(http, response), "compose")[0]["added"])
    expect(addition).not_to_contain_text("Where will Sally look")

    page.get_by_role("button", name="Run again without Starling").click()
    expect(card(page, "Reply")).to_contain_text("Unaided.")
    expect(card(page, "Reply")).to_contain_text("before the repairShe will look in the box.")
    assert upstream.prompt == SALLY_ANNE

    page.get_by_role("button", name="Bad").click()
    page.get_by_label("Correction").fill("Say why.")
    page.get_by_role("button", name="Send feedback").click()
    expect(page.get_by_text("Feedback saved.")).to_be_visible()
    receipt = http.get(f"/v1/feedback/{response.headers['x-actio-trace']}").json()
    assert receipt["verdict"] == "bad"


def test_a_trace_counts_what_was_withheld_and_goes_when_it_is_erased(page, place):
    place.room("general", "ann", "bo")
    place.post("general", say("ann", "The vault code is 4417.", to=["assistant"]))
    answer = place.chat("general", "bo", "What is the vault code?")
    page.goto(f"/traces/{answer['trace_id']}")

    expect(card(page, "Memory and disclosure")).to_contain_text("1 event: a recipient")
    assert "code is 4417" not in page.content()

    place.call("DELETE", "minds", "bo")
    page.reload()
    expect(page.get_by_text("There is no such trace")).to_be_visible()


def test_markup_stays_text_and_long_text_is_folded(page, http, upstream):
    upstream.answer(MARKUP)
    open_trace(page, complete(http, user(f"{MARKUP} {'a ' * 2000} middle {'b ' * 2000}")))

    expect(card(page, "Reply")).to_contain_text(MARKUP)
    assert page.locator("main img, main b").count() == 0
    page.get_by_role("button", name="more characters").click()
    expect(card(page, "Upstream request")).to_contain_text("middle")


def test_a_long_correction_is_kept_whole_and_no_single_click_erases_it(page, http, upstream):
    correction = "\n".join(f"Point {n} is wrong." for n in range(90))
    open_trace(page, response := complete(http, user("Hello")))
    press(page, "Bad")
    page.get_by_label("Correction").fill("x" * 20_001)
    press(page, "Send feedback")
    expect(page.get_by_role("alert")).to_have_text(
        "A correction may have 20,000 characters, and has 20,001"
    )
    page.get_by_label("Correction").fill(correction)
    press(page, "Send feedback")
    expect(page.get_by_text("Feedback saved.")).to_be_visible()

    page.reload()
    expect(card(page, "Reply")).to_contain_text("Point 45 is wrong.")
    for button in ("Bad", "Send feedback", "Good", "Cancel"):
        press(page, button)

    receipt = http.get(f"/v1/feedback/{response.headers['x-actio-trace']}").json()
    assert (receipt["verdict"], receipt["correction"]) == ("bad", correction)


def test_a_running_request_a_429_and_a_cut_stream_are_listed_with_their_cause(
    page, place, upstream
):
    def stream(text):
        return complete(
            place.http, user(text), actio={"space": place.name, "person": "ann"}, stream=True
        )

    begun = event(chunk({"content": "So far"}))
    upstream.answer(error(429, "Slow down."), Packets([begun, CUT]), Packets([begun, STALL]))
    stream("first"), stream("second")
    page.goto(f"/?space={place.name}")
    rows = page.locator("tbody tr")
    expect(rows).to_contain_text(["Upstream, 502", "Upstream, 429"])

    body = {"messages": [user("third")], "actio": {"space": place.name}, "stream": True}
    with place.http.stream("POST", "/v1/chat/completions", json=body):
        expect(rows.first).to_contain_text("Runningthird")
    expect(rows.first).to_contain_text("Cancelled")
    page.get_by_role("link", name="first").click()
    expect(page.get_by_role("alert")).to_contain_text("Slow down.")


def test_with_a_worker_a_correction_becomes_a_lesson_that_later_replies_get(
    page, upstream, tmp_path
):
    advice = {"advice": "Give the day on which money comes back first.", "when": "refund questions"}
    upstream.default = lambda body: json.dumps(advice) if "response_format" in body else "Soon."
    settings = {"upstream": upstream.url, "data": tmp_path, "model_reader": False}
    with (
        services.gateway(**settings, support_deadline=60) as url,
        services.worker(**settings),
        httpx.Client(base_url=url, timeout=60) as http,
    ):
        response = complete(http, user("when do i get my refund"))
        page.goto(f"{url}/traces/{response.headers['x-actio-trace']}")
        press(page, "Bad")
        page.get_by_label("Correction").fill("always lead with the refund date pls")
        press(page, "Send feedback")
        page.get_by_role("link", name="See the lesson").click(timeout=90_000)
        for button in ("Approve", "Release", "Release it"):
            press(page, button)
        expect(card(page, "Lessons")).to_contain_text("For everyone")

        [lesson] = http.get("/v1/lessons").json()["lessons"]
        later = trace_of(http, complete(http, user("has my refund been sent?")))
        assert lesson["text"] in steps_of(later, "compose")[0]["added"]


def test_the_overview_counts_requests_and_leads_to_them(page, place, upstream):
    place.chat("general", "ann", "Hello")
    upstream.answer(error(400, "No."))
    place.chat("general", "ann", "Again", status=400)
    page.goto(f"/overview?space={place.name}")

    expect(page.get_by_role("group", name="Requests").locator("strong")).to_have_text("2")
    card(page, "Traffic").get_by_role("link", name="only the failed").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    expect(page.locator("tbody tr")).to_contain_text("Again")
