import pytest

from actio_engine.markup import Markup

CALL = '{"name": "look", "arguments": {"at": "sky"}}'
UNKNOWN = '<tool_call>{"name": "rm"}</tool_call>'


def split(text, step, tools=("look",), thinking=False):
    markup, whole = Markup(tools, thinking=thinking), {}
    for at in range(0, len(text), step):
        for name, value in markup.add(text[at : at + step], last=at + step >= len(text)).items():
            whole[name] = whole.get(name, value[:0]) + value
    calls = [(c["index"], c["function"]["arguments"]) for c in whole.pop("tool_calls", ())]
    return whole.get("reasoning"), whole.get("content"), calls


@pytest.mark.parametrize("step", [1, 3, 1000])
@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("a < b <tool", (None, "a < b <tool", [])),
        ("<think>\nHm.</think>\n\nYes.", ("Hm.", "Yes.", [])),
        ("<think>\n\n</think>\n\nYes.", (None, "Yes.", [])),
        ("<think>Cut sh", ("Cut sh", None, [])),
        ("Write <think> tags.", (None, "Write <think> tags.", [])),
        (f"Sure.<tool_call>\n{CALL}\n</tool_call>\n", (None, "Sure.", [(0, '{"at": "sky"}')])),
        (f"<tool_call>[{CALL}, {CALL}]", (None, None, [(n, '{"at": "sky"}') for n in (0, 1)])),
        (f"<think><tool_call>{CALL}</think>No.", (f"<tool_call>{CALL}", "No.", [])),
        (UNKNOWN, (None, UNKNOWN, [])),
        ('<tool_call>{"name": "lo', (None, '<tool_call>{"name": "lo', [])),
    ],
)
def test_a_reply_splits_alike_however_it_arrives(text, parts, step):
    assert split(text, step) == parts


def test_a_template_may_open_the_thought_and_no_tool_means_no_call():
    assert split("Hm.</think>Yes.", 2, thinking=True) == ("Hm.", "Yes.", [])
    assert split(text := f"<tool_call>{CALL}</tool_call>", 2, tools=()) == (None, text, [])
