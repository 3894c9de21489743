import pytest

from actio.errors import InvalidRequestError


def message(number, author, content, **fields):
    person = {"id": author, "name": f"user{author}", "nickname": f"Nick{author}"}
    time = f"2026-03-01T10:{number:02}:00.123+02:00"
    return {"id": str(number), "timestamp": time, "author": person, "content": content, **fields}


def export(channel, kind, *messages, **fields):
    return {
        "guild": {"id": "9"},
        "channel": {"id": channel, "type": kind, "name": "raids", **fields},
        "messages": messages,
    }


def test_only_those_who_wrote_in_a_channel_are_its_members(run_import, saved, told, said):
    reply = {"type": "Reply", "reference": {"messageId": "1"}}
    talk = [message(1, "1", "the raid is on friday"), message(2, "2", "im in", **reply)]
    saved(
        "dce/a.json",
        export("50", "GuildTextChat", *talk, message(3, "1", "", type="ChannelPinnedMessage")),
    )
    saved(
        "dce/b.json",
        export("1", "GuildPublicThread", message(4, "2", "bring potions"), categoryId="50"),
    )
    saved(
        "dce/c.json",
        export("60", "GuildPrivateThread", message(5, "1", "the loot is mine"), categoryId="50"),
    )
    folder = saved("dce/d.json", export("70", "GuildTextChat", message(6, "3", "hello"))).parent

    assert "Skipped notices (ChannelPinnedMessage): 1" in run_import("discord", folder)

    question = "the raid, potions and the loot"
    assert [word in told("2", question) for word in ("friday", "potions", "mine")] == [
        True,
        True,
        False,
    ]
    assert "friday" not in told("3", question)
    assert [(e["reply_to"], e["time"]) for e in said("50")][1] == ("1", "2026-03-01T10:02:00+02:00")


def test_someone_taken_out_of_a_group_hears_no_more(run_import, saved, told):
    removal = message(3, "1", "", type="RecipientRemove", mentions=[{"id": "2"}])
    talk = [
        message(1, "2", "hi"),
        message(2, "1", "the raid is friday"),
        removal,
        message(4, "1", "raid is sunday"),
    ]

    run_import("discord", saved("dm.json", export("5", "DirectGroupTextChat", *talk)))

    assert [day in told("2", "when is the raid?") for day in ("friday", "sunday")] == [True, False]


def test_another_format_is_named(run_import, saved):
    with pytest.raises(InvalidRequestError, match="as JSON"):
        run_import("discord", saved("chat.html", "<html>"))


def test_a_later_export_does_not_bring_back_one_who_left(run_import, saved, told, place):
    early = [message(1, "1", "hi"), message(2, "2", "hello")]
    run_import("discord", saved("a.json", export("5", "GuildTextChat", *early)))
    place.post("5", {"type": "leave", "person": "2", "time": "2026-03-01T10:10:00+02:00"})

    later = export("5", "GuildTextChat", *early, message(30, "1", "the raid is on friday"))
    run_import("discord", saved("a.json", later))

    assert [("friday" in told(person, "when is the raid?")) for person in "12"] == [True, False]
