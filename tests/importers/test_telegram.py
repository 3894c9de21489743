import pytest

from actio.errors import InvalidRequestError


def entry(number, **fields):
    return {
        "id": number,
        "date": "2026-03-01T12:00:00",
        "date_unixtime": str(1772359200 + number),
        **fields,
    }


def message(number, name, person, text, **fields):
    return entry(number, **{"from": name}, from_id=person, text=text, **fields)


def notice(number, action, *members):
    return entry(number, actor="Ann", actor_id="user1", action=action, members=members)


MESSAGES = [
    notice(1, "create_group", "Ann", "Bo", None),
    message(2, "Ann", "user1", ["the picnic is on ", {"type": "bold", "text": "friday"}]),
    notice(3, "invite_members", "Cy"),
    message(4, "Bo", "user2", "", photo="(File not included.)", reply_to_message_id=2),
    notice(5, "remove_members", "Bo"),
    message(6, None, 4, "the picnic is on sunday"),
    message(7, "Cy", "user3", "ok"),
    notice(8, "pin_message"),
]
CHAT = {"id": 77, "name": "Picnic", "type": "private_group", "messages": MESSAGES}


@pytest.mark.parametrize("content", [CHAT, {"chats": {"list": [CHAT, {"id": 1, "messages": []}]}}])
def test_people_hear_a_group_while_they_are_in_it(run_import, saved, told, said, content):
    printed = run_import("telegram", saved("result.json", content))

    def days(person):
        return [day for day in ("friday", "sunday") if day in told(person, "when is the picnic?")]

    assert [*map(days, ["user1", "user2", "user3"])] == [
        ["friday", "sunday"],
        ["friday"],
        ["sunday"],
    ]
    photo = said("77")[1]
    assert (photo["text"], photo["reply_to"], photo["time"]) == (
        "[file: photo]",
        "2",
        "2026-03-01T10:00:04+00:00",
    )
    assert "Skipped notices (pin_message): 1" in printed


def test_other_json_is_refused(run_import, saved):
    with pytest.raises(InvalidRequestError, match="neither `messages` nor `chats`"):
        run_import("telegram", saved("result.json", {"about": "x"}))
