"""A log is read rightly or not at all. The logs are model-written."""

import json

import pytest

from actio.supports.starling.stories import fast_reader
from actio.supports.starling.stories.transcript import read_transcript, transcript_notes

QUESTION = "Where does Bo think the key is?"
TALK = [
    ("Ann", "The key is in the drawer."),
    ("Bo", "Good to know, thanks."),
    ("Cy", "I will need it later."),
    ("Bo", "Sorry, I have to go."),
    ("Ann", "I moved the key to the safe."),
    ("Cy", "Okay, that is fine."),
]


def log(layout):
    return "\n".join(
        layout.format(n=n, who=who, words=words) for n, (who, words) in enumerate(TALK)
    )


def with_notice(layout, notice):
    lines = log(layout).splitlines()
    return "\n".join([*lines[:3], notice, *lines[4:]])


UNREAD = {
    "Slack, copied": log("{who}\n  10:0{n} AM\n{words}"),
    "Messenger": log("{who}\n{words}\nMar 3, 2024 10:0{n}:00am\n"),
    "names alone": log("{who}\n{words}"),
    "names and colons alone": log("{who}:\n{words}"),
    "WeeChat": log("2024-03-12 10:0{n}:00\t{who}\t{words}"),
    "dashes": log("{who} - {words}"),
    "brackets": log("[{who}] {words}"),
    "a table": log("| {who} | {words} |"),
    "CSV": log('{who},"{words}"'),
    "JSON": json.dumps([{"user": who, "text": words} for who, words in TALK]),
    "mails": log("From: {who} <x@example.com>\nSubject: Re: key\n\n{words}\n"),
    "a quoted mail": "I moved the key to the safe.\n\nOn Monday, Ann wrote:\n> The key is here.",
    "namesakes": log("{who}: {words}").replace("Bo:", "Bo 🤓:").replace("Cy:", "Bo 🐶:"),
    "a heading that is no name": log("[10:0{n}] {who}\n{words}").replace("Cy", "the real cy"),
    "a heading with no words": with_notice("[10:0{n}] {who}\n{words}", "[10:03] Cy"),
    "an agenda": "Talks 9:00\nI will open.\nTea 10:30\nYou can mingle.\nTea 15:00\nWe go out.",
    "a phone number": log("[10:0{n}] {who}: {words}").replace("Cy:", "+44 7700 900123:"),
    "a label inside a message": log("[10:0{n}] {who}: {words}") + "\nBring: a torch.",
    "a notice in German": with_notice(
        "12.03.24, 10:0{n} - {who}: {words}", "12.03.24, 10:03 - Bo hat die Gruppe verlassen"
    ),
    "a notice that names nobody": with_notice("[10:0{n}] {who}: {words}", "[10:03] You left"),
    "an unknown direction": with_notice("{who}: {words}", "(Bo slams the door behind him)"),
    "an unknown notice": with_notice("{who}: {words}", "Bo was banned by a moderator."),
    "a recipe": "Flour: 2 cups, sifted.\nButter: 100 g.\nMethod: Put the butter in the bowl.",
    "code": "def find(key):\n    try: return box[key]\n    except: return None\n",
    "minutes": "Present: Ann, Bo\nDecision: We move the key to the safe.\nAction: Bo to tell Cy.",
    "a form": "Name: Ann\nAge: 31\nCity: Oslo",
    "settings": "host: a.example.\nport: 80",
    "Spanish": "Ana: Hola, ¿cómo estás?\nLuis: Muy bien, gracias.",
    "Russian": "Анна: Мне пора.\nБорис: Пока!",
}
READ = {
    "Discord export": log("[24-Dec-22 01:0{n} AM] {who}\n{words}\n"),
    "Discord, copied": log("{who} — Today at 1:0{n} PM\n{words}"),
    "Telegram, copied": log("{who}, [12.03.2024 10:0{n}]\n{words}\n"),
    "WebVTT": "WEBVTT\n\n" + log("00:00:0{n}.000 --> 00:00:0{n}.900\n<v {who}>{words}</v>\n"),
    "subtitles": log("{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{who}: {words}\n"),
    "a name with an emoji": log("{who}: {words}").replace("Bo:", "Bo 🤓:"),
    "Discord, with its banner": "=====\nGuild: Home\nChannel: general\n=====\n\n"
    + log("[3/12/2024 1:0{n} AM] {who}\r\n{words}\r\n"),
    "a recorder's notes": log("{who}  0:0{n}\n{words}\n"),
    "a stranger on WhatsApp": log("[10:0{n}] {who}: {words}").replace("Cy:", "~\u202fCy 👍🏽:"),
    "irssi": with_notice("12:3{n} < {who}> {words}", "12:33 -!- Bo [~b@example] has quit [Ping]"),
    "WhatsApp on iOS": with_notice(
        "[14/10/2021, 15:34:0{n}] {who}: {words}", "[14/10/2021, 15:34:03] Bo: \u200eBo left"
    ),
    "WhatsApp in the US": log("3/12/24, 3:0{n}\u202fPM - {who}: {words}"),
    "a gesture": log("{who}: {words}").replace("\nCy", "\n(Ann nods)\nCy"),
}


@pytest.mark.parametrize("layout", UNREAD)
def test_a_log_that_is_not_understood_has_no_people_and_no_note(layout):
    reading = fast_reader.read(UNREAD[layout], QUESTION)

    assert reading.moments
    assert not any(moment.witnesses for moment in reading.moments)
    assert reading.belief is None
    assert transcript_notes(f"{UNREAD[layout]}\n\n{QUESTION}") == []


@pytest.mark.parametrize("layout", READ)
def test_a_log_that_is_understood(layout):
    reading = fast_reader.read(READ[layout], QUESTION)
    [note] = transcript_notes(f"{READ[layout]}\n\n{QUESTION}")

    assert reading.moments[0].witnesses == {"Ann", "Bo", "Cy"}
    assert reading.moments[-1].witnesses == {"Ann", "Cy"}
    assert reading.belief.value == note.expects.value == "drawer"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Ann: Only one line.",
        "Sally put the ball in the box. She left.\nAnne moved it.",
        "1 Ann entered the hall.\n2 The key is in the box.\n3 Ann exited the hall.",
        "At 9:00 Ann put the key in the box.\nAt 9:05 she left.\nAt 9:10 Bo hid it.",
        "The Key\n\nAnn put the key in the box and left.\nBo hid it.",
        "Story: Ann hid the key.\nQuestion: Where is it?\nOptions:\nA: box\nB: bag\nAnswer:",
        'Ann said: "I must go."\nBo said: "Bye."',
        "小明说：“我走了。”\n小红说：“再见。”",
    ],
)
def test_prose_is_left_to_the_story_reader(text):
    assert read_transcript(text) is None
    assert transcript_notes(text) is None


@pytest.mark.parametrize(
    "stamp",
    [
        "12.10.21, 10:1{} - ",
        "12/10/2021 à 10:1{} - ",
        "12/10/21, 3:1{} p.\u00a0m. - ",
        "[10/12/21, 3:1{}:07\u202fPM] ",
        "2021/10/12 下午3:1{} - ",
        "21. 10. 12. 오후 3:1{} - ",
        "12.10.2021 klo 10.1{} - ",
        "[10:1{}, 12/10/2021] ",
        "١٢\u200f/١٠\u200f/٢٠٢١، ٣:١{} م - ",
    ],
)
def test_whatsapp_is_read_in_any_locale(stamp):
    lines = ["Ann: The key is in the drawer.", "Bo: Thanks. I have to go.", "Cy: Bye, Bo!"]
    lines += ["Ann: I moved the key to the safe.", "Cy: Okay, that is fine."]
    log = "\n".join(stamp.format(minute) + line for minute, line in enumerate(lines))

    assert fast_reader.read(log, "Where does Bo think the key is?").belief.value == "drawer"
