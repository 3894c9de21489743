import pytest
from playwright.sync_api import expect

from tests.dashboard.parts import card, press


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

    press(page, "Remove the norm")
    press(page, "Remove it")
    expect(card(page, "Norms that apply")).not_to_contain_text("Never interrupt a colleague")


def test_a_lesson_is_written_edited_retired_and_approved(page, http, space):
    page.goto(f"/library/lessons?space={space}")
    for button, text in (("New lesson", "Be brief."), ("Edit", "Name the feeling first.")):
        press(page, button)
        page.get_by_label("Advice").fill(text)
        press(page, "Save")
        expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Retire")
    press(page, "Approve")

    expect(card(page, "Lessons")).to_contain_text("Active")
    [lesson] = http.get("/v1/lessons", params={"space": space}).json()["lessons"]
    assert (lesson["text"], lesson["status"]) == ("Name the feeling first.", "active")


@pytest.mark.parametrize(
    ("words", "skill"),
    [
        ("apologize", "apology"),
        ("false belief", "false-belief"),
        ("Faux pas ", "faux-pas"),
        ("negot", "negotiation"),
    ],
)
def test_skills_are_found_as_people_spell_them(http, words, skill):
    found = [each["name"] for each in http.get("/v1/skills", params={"q": words}).json()["skills"]]

    assert skill in found
    assert len(found) < 10


def test_a_handbook_is_listed_replaced_and_removed_and_its_rules_keep_their_headings(page, space):
    def choose(button, name, text):
        with page.expect_file_chooser() as chooser:
            press(page, button)
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})

    page.goto(f"/library/norms?space={space}")
    expect(card(page, "Handbooks")).to_contain_text("docx")
    choose("Upload a handbook", "it.md", "# Don't\n\n- Share your password with a colleague.\n")
    rules = card(page, f"Norms of {space}")
    expect(rules).to_contain_text("Don't: Share your password")

    choose("Replace", "it (2).txt", "Lock your screen when you leave your desk.")
    expect(rules.get_by_role("listitem")).to_contain_text(["Lock your screen"])
    expect(card(page, "Handbooks").get_by_role("group")).to_have_count(1)
    press(page, "Remove")
    press(page, "Remove it")
    expect(page.get_by_text("No norms here")).to_be_visible()


def test_a_draft_is_tried_and_not_used_and_its_words_saved_again_make_it_active(
    page, place, upstream
):
    def write(text, button):
        press(page, "New lesson")
        page.get_by_label("Advice").fill(text)
        page.get_by_label("It holds for every reply").check()
        press(page, button)

    upstream.default = lambda body: "Hi, member." if "members" in str(body) else "Hi, customer."
    page.goto(f"/library/lessons?space={place.name}")
    write("w" * 401, "Save")
    expect(page.get_by_role("alert")).to_have_text(
        "The advice may have 400 characters, and has 401"
    )
    press(page, "Close")
    write("We say members.", "Save as a draft")
    press(page, "Try")
    page.get_by_label("Request", exact=True).fill("hey")
    press(page, "Ask twice")
    expect(page.get_by_role("dialog").locator("dd")).to_have_text(["Hi, customer.", "Hi, member."])
    press(page, "Close")
    assert "members" not in place.prompt("a", "ann", "hey")

    write("We say members.", "Save")
    expect(card(page, "Lessons").get_by_role("listitem")).to_contain_text(["Active"])
    assert "We say members." in place.prompt("b", "ann", "hey")
    press(page, "Delete")
    press(page, "Delete it")
    expect(page.get_by_text("No lessons here")).to_be_visible()
