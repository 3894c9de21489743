import json
import shutil
import time
from pathlib import Path

import pytest

from actio.errors import InvalidRequestError
from actio.importers import export_files, loading
from tests.gateway.chats import move, say

EXAMPLE = Path(__file__).parents[2] / "examples/slack_export"


@pytest.fixture
def export(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "export")


def conversations(place):
    return {each["id"]: each for each in place.call("GET")["conversations"]}


@pytest.mark.parametrize("form", ["folder", "zip", "zip of a folder"])
def test_one_who_was_away_is_told_what_they_missed(run_import, told, export, form):
    root, inside = (export.parent, export.name) if form == "zip of a folder" else (export, ".")
    path = export if form == "folder" else shutil.make_archive(f"{export}ed", "zip", root, inside)

    assert "messages: 11, conversations: 4, people: 4. New" in run_import("slack", path)

    missed = told("U0BO", "what did I miss?").partition("Bo missed these")[2]
    assert "pushing atlas to the 26th" in missed
    assert "Bo can you review the billing fix (https://example.com/pr/81)" in missed
    assert "Jan 12" not in missed


def test_each_conversation_has_its_kind_and_readers(run_import, told, place, export):
    run_import("slack", export)

    kinds = {
        key: (c["kind"], bool(c["public"]), c["parent"]) for key, c in conversations(place).items()
    }
    assert kinds["C0ATLAS"] == ("channel", True, None)
    assert kinds["G0LEADS"] == ("channel", False, None)
    assert kinds["D0ANNBO"] == ("group", False, None)
    assert kinds["C0ATLAS:1788772200.000100"][2] == "C0ATLAS"
    question = "the hiring budget, the desk key, standup and the atlas launch"
    words = ("180k", "cactus", "9:30", "Jan 12")
    knows = {p: [word in told(p, question) for word in words] for p in ("U0ANN", "U0CY", "U0DEE")}
    assert knows == {
        "U0ANN": [True, True, True, True],
        "U0CY": [True, False, True, True],
        "U0DEE": [False, False, False, True],
    }


@pytest.mark.parametrize("at_once", [2000, 1])
def test_a_repeat_adds_only_what_is_new(
    run_import, place, export, saved, said, monkeypatch, at_once
):
    monkeypatch.setattr(loading, "_AT_ONCE", at_once)
    run_import("slack", export)
    before = place.call("GET", "export")["events"]
    assert said("C0ATLAS")[0]["witnesses"] == ["U0ANN", "U0BO", "U0CY"]

    assert ": 0." in run_import("slack", export)
    assert place.call("GET", "export")["events"] == before

    saved(
        "export/general/2026-09-14.json", [{"ts": "1789400000.1", "user": "U0BO", "text": "back"}]
    )
    assert ": 1." in run_import("slack", export)


def test_an_old_export_undoes_no_leave_deletion_or_privacy(run_import, place, told, export):
    run_import("slack", export)
    place.post("G0LEADS", *move("leave", "U0CY"))
    place.room("C0GENERAL", "U0ANN", public=False)
    place.post("D0ANNBO", {"type": "delete", "event": "1788778800.000100"})

    run_import("slack", export)

    assert "180k" not in told("U0CY", "what is the hiring budget?")
    assert "9:30" not in told("U0CY", "when is standup?")
    assert "cactus" not in told("U0ANN", "where is the desk key?")


def test_a_later_member_of_a_group_is_not_told_what_is_imported(run_import, place, told, export):
    place.room("D0ANNBO", "U0ANN", "U0BO", "U0CY", kind="group")
    place.post("D0ANNBO", say("U0CY", "hello both"))

    run_import("slack", export)

    assert "cactus" not in told("U0CY", "where is the desk key?")
    assert conversations(place)["D0ANNBO"]["members"] == ["U0ANN", "U0BO", "U0CY"]


def test_odd_messages_are_kept_or_counted(run_import, export, saved, said, place):
    day = [
        {"ts": "1789400001", "user": "U0ANN", "text": "", "files": [{"mode": "tombstone"}]},
        {
            "ts": "1789400002.5",
            "subtype": "bot_message",
            "bot_id": "B1",
            "attachments": [{"fallback": "a &lt; b"}],
        },
        {
            "ts": "1789400003.0",
            "user": "UOUT",
            "text": "<!here> hi",
            "user_profile": {"real_name": "Out"},
        },
        {"ts": "1789400004.0", "user": "U0ANN", "subtype": "channel_topic", "text": "set a topic"},
        {"ts": "1789400005.0", "user": "U0ANN", "text": None},
    ]
    saved("export/general/2026-09-14.json", day)
    saved("export/stray/2026-09-14.json", day)

    printed = run_import("slack", export)

    assert [e["text"] for e in said("C0GENERAL")[-4:]] == [
        "[file: unnamed]",
        "a < b",
        "@here hi",
        "",
    ]
    assert "Skipped notices (channel_topic): 1" in printed
    assert "not listed: 1" in printed
    assert {"id": "UOUT", "name": "Out", "aliases": [], "role": "guest"} in place.call("GET")[
        "people"
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("leads/2026-09-09.json", '[{"ts": "1", "te', "2026-09-09.json: Invalid JSON"),
        ("leads/2026-09-09.json", json.dumps([{"ts": "noon"}]), r"\[0\].ts"),
        ("users.json", "{}", "users.json: must be a valid array"),
    ],
)
def test_a_broken_file_is_named_and_nothing_is_stored(
    run_import, export, saved, http, place, name, content, cause
):
    saved(f"export/{name}", content)

    with pytest.raises(InvalidRequestError, match=cause):
        run_import("slack", export)

    assert place.name not in http.get("/v1/spaces").json()["spaces"]


def test_a_cut_a_missing_and_a_huge_archive_are_refused(run_import, export, monkeypatch):
    whole = Path(shutil.make_archive(export, "zip", export))
    (cut := whole.with_stem("cut")).write_bytes(whole.read_bytes()[:600])
    monkeypatch.setattr(export_files, "MOST_MB", 0)

    for path, cause in (
        (cut, "damaged"),
        (cut.with_stem("no"), "No such file"),
        (whole, "in parts"),
    ):
        with pytest.raises(InvalidRequestError, match=cause):
            run_import("slack", path)


def test_a_dry_run_stores_nothing(run_import, export, http, place):
    assert "messages: 11" in run_import("slack", export, "--dry-run")
    assert place.name not in http.get("/v1/spaces").json()["spaces"]


def test_a_repeat_opens_no_channel_and_names_nobody_who_was_erased(run_import, place, export):
    run_import("slack", export)
    place.put("conversations", "C0GENERAL", public=False)
    place.call("DELETE", "minds", "U0CY")

    run_import("slack", export)

    assert conversations(place)["C0GENERAL"]["public"] is False
    assert "Cy" not in [person["name"] for person in place.call("GET")["people"]]


def test_actios_own_reply_does_not_come_back_as_a_bots(run_import, place, export, saved, said):
    run_import("slack", export)
    place.chat("C0GENERAL", "U0ANN", "where is the vault?", id="q")
    place.post("C0GENERAL", {"type": "delete", "event": "q"})
    posts = [
        {"ts": f"{time.time() - ago:.1f}", "bot_id": "B1", "text": text}
        for ago, text in ((900, "built"), (0, "Fine."))
    ]
    saved("export/general/2026-09-14.json", posts)

    run_import("slack", export)

    assert {"built", "Fine."} & {event["text"] for event in said("C0GENERAL")} == {"built"}
