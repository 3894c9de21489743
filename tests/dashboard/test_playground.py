from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.dashboard.parts import card, press
from tests.gateway.chats import move, say
from tests.scripted import CUT, STALL, Packets, chunk, error, event


def test_a_ready_scene_shows_both_replies_and_only_actio_keeps_the_secret(page, http, upstream):
    upstream.default = lambda body: "Lisbon." if "Lisbon" in str(body) else "I do not know."
    page.goto("/playground")

    page.get_by_role("button", name="A confidence").click()

    expect(card(page, "Alone")).to_contain_text("Lisbon.")
    expect(card(page, "With Actio")).to_contain_text("I do not know.")
    expect(page.get_by_text("Withheld 1 event")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Transcript")).to_contain_text("I do not know.")
    assert len(upstream.requests) == 2

    space = {"space": f"playground-{page.url.partition('scene=')[2]}"}
    assert len(http.get("/v1/traces", params=space).json()["traces"]) == 2
    press(page, "Erase the scene")
    press(page, "Erase it all")
    page.wait_for_url("**/playground")
    assert http.get("/v1/traces", params=space).json()["traces"] == []


def test_people_join_whisper_and_leave_and_a_stream_can_be_stopped(page, upstream):
    page.goto("/playground")
    page.get_by_role("button", name="An empty room").click()
    transcript, message = page.get_by_label("Transcript"), page.get_by_label("Message")

    page.get_by_label("New person").fill("小林")
    page.keyboard.press("Enter")
    page.get_by_label("Listener").select_option("小林")
    message.fill("The cake is a surprise.")
    page.get_by_role("button", name="Say", exact=True).click()
    expect(transcript).to_contain_text("Whispered to 小林")
    page.get_by_role("button", name="Bo leaves").click()
    expect(transcript).to_contain_text("Bo left.")

    upstream.default = Packets([event(chunk({"content": "So far"})), STALL])
    message.fill("Is there cake?")
    message.press("Enter")
    expect(card(page, "With Actio")).to_contain_text("So far")
    page.get_by_role("button", name="Stop").click()
    assert upstream.hung_up.wait(30)

    upstream.default = lambda _: error(400, "The model is asleep.")
    message.fill("Hello?")
    page.get_by_role("button", name="Ask the assistant").click()
    expect(card(page, "Alone").get_by_role("alert")).to_contain_text("The model is asleep.")


def test_a_crowd_that_is_only_counted_is_still_shown(page, place):
    scene, place.name = place.name, f"playground-{place.name}"
    place.room("room", "Ann", *(f"p{n:04}" for n in range(1001)), kind="scene")
    place.post("room", *move("leave", "p0000"), say("Ann", "The launch is on Friday."))

    page.goto(f"/playground?scene={quote(scene)}")
    expect(page.get_by_label("Transcript")).to_contain_text("1002 people joined.")
    expect(page.get_by_label("p1000 leaves")).to_be_attached()
    expect(page.get_by_label("p0000 joins")).to_be_attached()

    page.goto(f"/minds?space={quote(place.name)}")
    page.get_by_label("Thinker 1").select_option("p1000")
    expect(card(page, "What p1000 thinks")).to_contain_text("Friday")


def test_a_whisper_never_turns_into_open_talk_by_itself(page):
    page.goto("/playground")
    page.get_by_role("button", name="An empty room").click()
    page.get_by_label("Listener").select_option("Bo")
    page.get_by_label("Message").fill("A mouse runs past.")
    page.get_by_label("Speaker").select_option("Bo")
    expect(page.get_by_role("button", name="Say", exact=True)).to_be_disabled()

    page.get_by_label("Speaker").select_option(label="Narrator")
    press(page, "Narrate")
    expect(page.get_by_label("Transcript")).to_contain_text("Only for Bo A mouse runs past.")
    page.get_by_label("Message").fill("And another.")
    press(page, "Bo leaves")
    expect(page.get_by_text("Bo has left. Choose who hears it.")).to_be_visible()
    expect(page.get_by_role("button", name="Narrate")).to_be_disabled()


@pytest.mark.parametrize("fault", ["a 429", "a cut stream"])
def test_a_failed_ask_keeps_its_text_and_the_replies_outlast_a_look_at_a_trace(
    page, upstream, fault
):
    words = f"Is there cake for {fault}?"
    page.goto("/playground")
    page.get_by_role("button", name="An empty room").click()
    cut = Packets([event(chunk({"content": "So"})), CUT])
    upstream.default = lambda _: error(429, "Slow down.") if fault == "a 429" else cut
    page.get_by_label("Message").fill(words)
    press(page, "Ask the assistant")
    expect(card(page, "With Actio").get_by_role("alert")).to_be_visible()
    expect(card(page, "Alone").get_by_role("alert")).to_be_visible()
    expect(page.get_by_label("Message")).to_have_value(words)

    upstream.default = "There is."
    press(page, "Ask the assistant")
    expect(page.get_by_label("Message")).to_have_value("")
    card(page, "With Actio").get_by_role("link", name="Trace").click()
    expect(card(page, "Reply")).to_be_visible()
    page.go_back()
    expect(card(page, "Alone")).to_contain_text("There is.")

    page.get_by_role("link", name="All scenes").click()
    card(page, "Earlier scenes").get_by_role("link", name=words).click()
    expect(page.get_by_label("Transcript").get_by_text(words)).to_have_count(1)
