import json
from urllib.parse import quote

from playwright.sync_api import expect

from tests import services
from tests.cli.running import actio
from tests.dashboard.parts import card, press
from tests.gateway.chats import move, say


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


def test_a_whisper_at_the_start_of_a_big_space_is_found_with_its_hearers(page, place):
    place.room("hall", *(f"p{n:02}" for n in range(30)))
    place.post("hall", say("p00", "the side gate sticks", to=["p28", "p29"]))
    place.post("hall", *(say(f"p{n % 24:02}", f"crate {n} is in") for n in range(150)))
    page.goto(f"/minds?space={place.name}")
    expect(page.locator("thead .person")).to_have_count(30)
    press(page, "First")
    expect(page.locator("tbody").get_by_text("the side gate sticks")).to_be_attached()
    press(page, "Later")
    expect(page.locator("tbody").get_by_text("crate 149 is in")).to_be_attached()
    press(page, "Earlier")
    expect(page.locator("tbody").get_by_text("the side gate sticks")).to_be_attached()
    press(page, "Latest")

    page.get_by_label("Search messages").fill("gate side ")
    expect(page.locator("tbody tr")).to_contain_text(["Only to p28, p29"])
    press(page, "Heard by 3")

    knows = card(page, "Who knows this")
    expect(knows.get_by_role("group").filter(has_text="whispered to them")).to_contain_text(
        "p28, p29"
    )
    expect(knows.get_by_label("Did not hear it. May not be told")).to_contain_text("p27")


def test_a_timeline_shows_who_is_behind_and_a_missed_change_can_be_linked(page, place):
    place.room("a", "Ann", "Bo", kind="scene")
    place.post("a", say("Ann", "The launch is on Tuesday.", id="1"), *move("away", "Bo"))
    place.post("b", say("Ann", "purple monkey"))
    page.goto(f"/minds?space={place.name}&event=a/1")
    expect(page.get_by_label("Up to date")).to_contain_text("Ann, Bo")

    press(page, "Link a message")
    page.get_by_label("Words of the other message").fill("monkey")
    press(page, "It changes this message")

    expect(page.get_by_label("Heard nothing after this")).to_contain_text("Bo")
    press(page, "It is not")
    expect(page.get_by_label("Up to date")).to_contain_text("Ann, Bo")


def test_a_line_is_marked_private_listed_restored_and_erased(page, place):
    def mark():
        page.goto(f"/minds?space={place.name}&event=c/m")
        press(page, "Mark as private")
        page.get_by_label("Kept from").select_option("bo")
        press(page, "Save")
        expect(page.get_by_label("Heard it. May not be told")).to_contain_text("bo")
        page.get_by_role("link", name="Withheld").click()

    place.room("c", "ann", "bo", kind="channel")
    place.post("c", say("ann", "The depot opens at six.", id="m"))
    mark()
    press(page, "Restore")
    expect(page.get_by_text("Restored")).to_be_visible()

    mark()
    press(page, "Erase")
    expect(page.get_by_role("dialog")).to_contain_text("This erases 1 message")
    press(page, "Erase it")
    expect(page.get_by_text("Nothing is withheld")).to_be_visible()
    assert "depot" not in str(place.call("GET", "export"))


def test_a_space_is_made_filled_exported_and_erased(page, place):
    page.goto("/minds")
    press(page, "New space")
    page.get_by_label("The id that your app will name").fill(place.name)
    press(page, "Create")
    page.get_by_role("link", name="People").click()
    place.post("a", say("ann", "I'm allergic to peanuts."), say("bo", "ok"))

    page.get_by_role("link", name="ann", exact=True).click()
    expect(card(page, "Profile")).to_contain_text("peanuts")
    with page.expect_download() as saved:
        press(page, "Export")
    assert "peanuts" in str(json.loads(saved.value.path().read_bytes()))
    press(page, "Erase")
    expect(page.get_by_role("dialog")).to_contain_text("their 1 message")
    press(page, "Erase them")
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.get_by_role("link", name="Space", exact=True).click()
    expect(card(page, "Progress")).to_contain_text("of 1")
    press(page, "Erase the space")
    expect(page.get_by_role("dialog")).to_contain_text("1 message in 1 conversation")
    press(page, "Erase it all")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert place.name not in place.http.get("/v1/spaces").json()["spaces"]


def test_an_import_its_reading_and_the_exam_are_shown(page, upstream, tmp_path):
    lines = (
        f"[2026-03-14, 10:{n:02}:00] {'Ann' if n % 2 else 'Bo'}: crate {n} is in" for n in range(40)
    )
    (export := tmp_path / "WhatsApp Chat with Depot.txt").write_text("\n".join(lines))
    assert actio("import", "whatsapp", export, "--space", "depot", data=tmp_path).returncode == 0
    settings = {"upstream": upstream.url, "data": tmp_path}

    with services.gateway(**settings) as url:
        page.goto(f"{url}/minds?space=depot&view=space")
        expect(card(page, "Progress").locator("dd")).to_have_text(
            ["40 of 40", "0 of 40", "0 of 40"]
        )
        with services.worker(**settings):
            expect(card(page, "The model reader's exam")).to_contain_text("Secrets: failed")
            expect(card(page, "Progress").locator("dd").nth(1)).to_have_text("40 of 40")


def test_a_whisper_is_released_to_all(page, place):
    place.room("c", "ann", "bo", "cy")
    place.post("c", say("ann", "the side gate sticks", to=["bo"], id="m"))
    page.goto(f"/minds?space={place.name}&event=c/m")

    press(page, "Release")
    press(page, "Release it")

    expect(page.get_by_label("Did not hear it. May be told")).to_contain_text("it was releasedcy")
    expect(page.get_by_role("button", name="Mark as private")).to_have_count(0)
