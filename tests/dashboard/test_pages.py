"""Minds, the playground, the library and the overview."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.gateway.chats import move, say
from tests.scripted import STALL, Packets, chunk, error, event


def card(page, title):
    return page.get_by_role("region", name=title, exact=True)


def test_a_nested_view_marks_a_false_belief_and_leads_to_its_evidence(page, place):
    place.name += "/团队 100%"
    place.room("office", "Ann", "Bo", kind="scene")
    place.post(
        "office",
        say("Ann", "The launch is on Tuesday."),
        *move("leave", "Bo"),
        say("Ann", "The launch has moved to Friday."),
    )
    page.goto(f"/minds?space={quote(place.name)}")

    page.get_by_label("Thinker 1").select_option("Ann")
    expect(card(page, "What Ann thinks")).to_contain_text("Friday")
    page.get_by_label("Thinker 2").select_option("Bo")
    beliefs = card(page, "What Ann thinks Bo thinks")
    expect(beliefs).to_contain_text("Differs from reality")
    missed = page.get_by_role("row").filter(has_text="Friday")
    expect(missed).to_contain_text("Not in this view")
    expect(missed.get_by_role("img", name="Did not witness")).to_have_count(1)

    beliefs.get_by_role("button", name="Tuesday").click()
    page.reload()
    expect(page.locator("tr[aria-current]")).to_contain_text("The launch is on Tuesday.")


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
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Erase the scene").click()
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


def test_a_skill_is_found_and_opened(page):
    page.goto("/library")
    page.get_by_label("Search skills").fill("apology")
    page.get_by_role("button", name="apology").first.click()

    expect(page.get_by_role("dialog")).to_contain_text("Method")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_norms_are_uploaded_and_searched(page, space):
    def upload(content):
        file = {"name": "rules.jsonl", "mimeType": "text/plain", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)

    page.goto(f"/library/norms?space={space}")
    expect(page.get_by_text("No norms here")).to_be_visible()
    upload(b'{"text": "Fine."}\n{"text": ')
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    upload(b'{"text": "Never interrupt a colleague during a meeting."}')
    expect(page.get_by_text("Added 1 norm.")).to_be_visible()

    page.get_by_label("Describe a situation").fill("May I interrupt a colleague in a meeting?")
    expect(card(page, "Norms that apply")).to_contain_text("Never interrupt a colleague")

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove the norm").click()
    expect(card(page, "Norms that apply")).not_to_contain_text("Never interrupt a colleague")


def test_a_lesson_is_written_edited_retired_and_approved(page, http, space):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    page.goto(f"/library/lessons?space={space}")
    for button, text in (("New lesson", "Be brief."), ("Edit", "Name the feeling first.")):
        press(button)
        page.get_by_label("Advice").fill(text)
        press("Save")
        expect(page.get_by_role("dialog")).to_have_count(0)
    press("Retire")
    press("Approve")

    expect(card(page, "Lessons")).to_contain_text("Active")
    [lesson] = http.get("/v1/lessons", params={"space": space}).json()["lessons"]
    assert (lesson["text"], lesson["status"]) == ("Name the feeling first.", "active")


def test_the_overview_counts_requests_and_leads_to_them(page, place, upstream):
    place.chat("general", "ann", "Hello")
    upstream.answer(error(400, "No."))
    place.chat("general", "ann", "Again", status=400)
    page.goto(f"/overview?space={place.name}")

    expect(page.get_by_role("group", name="Requests").locator("strong")).to_have_text("2")
    card(page, "Traffic").get_by_role("link", name="1 failed").click()
    expect(page.locator("tbody tr").first).to_contain_text("Again")
