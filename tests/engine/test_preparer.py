import copy
from dataclasses import replace

import pytest

from actio_engine.chat_request import ChatRequest
from actio_engine.preparer import Preparer


@pytest.fixture(scope="module")
def preparer(model):
    tokenizer = copy.copy(model.tokenizer)
    tokenizer.chat_template = "{{ enable_thinking }}"
    return Preparer(replace(model, tokenizer=tokenizer))


@pytest.mark.parametrize(
    ("fields", "thinks"),
    [
        ({}, False),
        ({"reasoning_effort": "none"}, False),
        ({"reasoning_effort": "low"}, True),
        ({"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": True}}, True),
    ],
)
def test_on_a_cpu_a_model_thinks_only_when_asked(model, preparer, fields, thinks):
    request = ChatRequest(messages=[{"role": "user", "content": "Hello."}], **fields)
    assert model.tokenizer.decode(preparer.prepare(request)[0]) == str(thinks)
