"""Every reader gets through long and odd input. One that is quadratic here takes minutes."""

import time
from contextlib import suppress
from itertools import islice, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actio.errors import InvalidRequestError
from actio.models.sse import EventFramer
from actio.supports.norms import read_norms
from actio.supports.prism.skill import SkillFile
from actio.supports.sage.reader import read_lessons
from actio.supports.starling.reading.orders.forgetting import _codes, _topical
from actio.supports.starling.stories import fast_reader
from actio.supports.starling.stories.transcript import transcript_notes

# Of this thread's CPU, and over twenty times what any case needs: a guard, not a measurement.
BLOW_UP_SECONDS = 15
LENGTH = 20_000
UNITS = [*' \n1,"([*|-:“，的', "a", "<|", "Ann and ", "not ", "Ann's ", "she said ", "小红认为"]
ASK = "Where will Ann look for the key?"


def read_skill(folder, content):
    (folder / "skill.md").write_bytes(content)
    return SkillFile(folder / "skill.md").skill


READERS = {
    "story": lambda odd, _: fast_reader.read(f"Ann put the key in the box. Bo {odd} left.", ASK),
    "question": lambda odd, _: fast_reader.read("Ann left.", f"Where does {odd} think it is?"),
    "transcript": lambda odd, _: transcript_notes(f"Ann: Hi.\nBo: {odd}\nDoes Bo know the code?"),
    "order": lambda odd, _: [*_codes(f"forget {odd}"), *_topical(f"forget {odd}")],
    "norms": lambda odd, _: [read_norms(f"- {odd}x".encode(), name) for name in ("a.md", "")],
    "lessons": lambda odd, _: read_lessons(odd.encode(), "a"),
    "skill": lambda odd, folder: read_skill(folder, f"---\nwhen: {odd}\n---\n{odd}".encode()),
    "stream": lambda odd, _: [*map(EventFramer().feed, (c.encode() for c in odd))],
}


def gets_through(read):
    started = time.thread_time()
    with suppress(InvalidRequestError):
        read()
    return time.thread_time() - started < BLOW_UP_SECONDS


@pytest.mark.parametrize("reader", READERS)
def test_a_long_run_of_one_thing(reader, tmp_path):
    for unit in UNITS:
        odd = unit * (LENGTH // len(unit))
        assert gets_through(lambda odd=odd: READERS[reader](odd, tmp_path)), unit


def test_a_transcript_in_which_every_line_has_a_new_speaker():
    names = ("K" + "".join(letters) for letters in product("aeioulmnrst", repeat=4))
    text = "".join(f"{name}: The code is 7.\n" for name in islice(names, 5000))

    assert gets_through(lambda: transcript_notes(f"{text}Does Kaaaa know the code?"))


def salad(*pieces):
    words = st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=14)
    return words.map(lambda parts: "".join(parts).encode())


def read_or_refused_in_one_line(read):
    try:
        return read()
    except InvalidRequestError as error:
        assert len(error.message.splitlines()) == 1
        error.message.encode()
        return None


FIELDS = st.sampled_from(['"text"', '"lessons"', '"space"', '"format"', '"a\\nb"', '"\\ud800"'])
JSON = st.recursive(
    st.sampled_from(['"Be kind."', '"\\ud800"', '""', "1", "1e999", "NaN", "null", "[]"]),
    lambda inner: (
        st.lists(inner, max_size=2).map(lambda items: f"[{','.join(items)}]")
        | st.lists(st.tuples(FIELDS, inner).map(":".join), max_size=3).map(
            lambda fields: f'{{"text":"Be kind.",{",".join(fields)}}}'.replace(",}", "}")
        )
    ),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.binary() | JSON.map(str.encode) | salad("{", "}", "[", "]", '"text":', '"a"', "\n", ","))
def test_any_file_of_lessons_or_json_of_norms(content):
    for lesson in read_or_refused_in_one_line(lambda: read_lessons(content, "a")) or ():
        assert lesson.model_dump_json()
    for norm in read_or_refused_in_one_line(lambda: read_norms(content, "a.json").norms) or ():
        assert norm.identified().model_dump_json()


YAML = ["when: ", "name: ", "steps: ", "urgent: ", "\n", "- ", "? ", "&a ", "*a", "!!", "[", "{"]


@settings(max_examples=150)
@given(st.binary() | salad(*YAML, '"', '"a\\nb": ', "\\ud800", "|", "--- ", "%YAML 9", "\t"))
def test_any_file_of_a_skill(tmp_path, front):
    content = b"---\n%b\n---\nBe kind." % front

    skill = read_or_refused_in_one_line(lambda: read_skill(tmp_path, content))

    assert skill is None or skill.model_dump_json()
