import pytest

from actio.errors import InvalidRequestError

NAME = "WhatsApp Chat with Picnic.txt"


def chat(*lines):
    return "\n".join(f"13/10/2021, 15:{minute:02} - {line}" for minute, line in enumerate(lines))


@pytest.mark.parametrize(
    "stamp",
    [
        "13/10/2021, 15:04 - ",
        "10/13/21, 3:04\u202fPM - ",
        "\u200e[13.10.21, 15:04:00] ",
        "13/10/21 3:04 p.\u00a0m. - ",
        "13/10/2021 à 15:04 - ",
        "2021/10/13 下午3:04 - ",
        "21. 10. 13. 오후 3:04 - ",
        "13.10.2021 klo 15.04 - ",
        "13/10/2564 15:04 - ",
        "١٣\u200f/١٠\u200f/٢٠٢١، ٣:٠٤ م - ",
    ],
)
def test_every_locale_gives_the_same_message(run_import, saved, said, stamp):
    text = f"Picnic\n\n{stamp}Ann: bring:\n\n- cups\n{stamp}~ Bo: <Media omitted>\n"

    run_import("whatsapp", saved(NAME, text), "--timezone", "Europe/Lisbon")

    found = [(e["person"], e["text"], e["time"]) for e in said("Picnic")]
    assert found == [("Ann", "bring:\n\n- cups", "2021-10-13T15:04:00+01:00")]


def test_a_date_that_reads_both_ways_is_asked_about(run_import, saved, said):
    file = saved(NAME, "3/4/21, 10:10 - Ann: hi")

    with pytest.raises(InvalidRequestError, match="--date-order"):
        run_import("whatsapp", file)
    run_import("whatsapp", file, "--date-order", "mdy")

    assert said("Picnic")[0]["time"].startswith("2021-03-04")


@pytest.mark.parametrize(
    "leave", ["Bo left", "Ann removed Bo", "Bo: \u200eBo left", "Bo hat die Gruppe verlassen"]
)
def test_people_hear_a_group_while_they_are_in_it(run_import, saved, told, leave):
    lines = [
        "Bo: hi",
        "Ann: picnic on friday",
        "Ann added Cy and Dee",
        leave,
        "Ann: picnic on sunday",
    ]

    run_import("whatsapp", saved(NAME, chat(*lines)))

    heard = {
        p: [d for d in ("friday", "sunday") if d in told(p, "when is the picnic?")]
        for p in ("Bo", "Cy")
    }
    assert heard == {"Bo": ["friday"], "Cy": ["sunday"]}


def test_a_later_export_adds_only_its_new_lines(run_import, saved, said):
    first = chat("Ann: ok") + "\n" + chat("Ann: ok", "Bo: fine")
    run_import("whatsapp", saved(NAME, first))

    run_import(
        "whatsapp", saved(NAME.replace(".", " (1)."), f"{first}\n14/10/2021, 09:00 - Bo: morning")
    )

    assert [event["text"] for event in said("Picnic")] == ["ok", "ok", "fine", "morning"]


def test_two_chats_with_one_file_name_stay_apart(run_import, saved, told):
    run_import("whatsapp", saved("a/_chat.txt", chat("Ann: the safe code is 4417", "Bo: ok")))
    run_import("whatsapp", saved("b/_chat.txt", chat("Ann: hello", "Cy: hi")))

    assert [("4417" in told(person, "the safe code")) for person in ("Bo", "Cy")] == [True, False]


def test_other_text_is_refused(run_import, saved):
    with pytest.raises(InvalidRequestError, match="No line starts with a date"):
        run_import("whatsapp", saved("notes.txt", "milk\neggs"))


def test_only_a_real_join_makes_a_member(run_import, saved, place):
    pasted = "Ann: look\n[09:15, 13/10/2021] Cy: not coming"
    poll = "Ann: \u200ePOLL:\nWho drives?\n\u200eOPTION: Dee (2 votes)"
    lines = ["Bo: hi", "Ann removed Bo", "Ann added Bo Smith, Dee and Eve", "Dee: hi", pasted, poll]

    run_import("whatsapp", saved(NAME, chat(*lines)))

    assert place.call("GET")["conversations"][0]["members"] == ["Ann", "Bo Smith", "Dee", "Eve"]


def test_two_peoples_chats_of_one_name_stay_apart_however_often_imported(run_import, saved, place):
    for person in ("Ann", "Cy") * 2:
        run_import("whatsapp", saved(NAME, chat(f"{person}: it's {person}", f"Mum: hi {person}")))

    members = sorted(each["members"] for each in place.call("GET")["conversations"])
    assert members == [["Ann", "Mum"], ["Cy", "Mum"]]
