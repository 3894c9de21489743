import pytest

from actio.errors import InvalidRequestError
from actio.supports.sage.reader import read_lessons


def test_a_space_beside_the_list_is_never_dropped():
    content = b'{"space": "a", "lessons": [{"text": "Wait."}, {"text": "Ask.", "space": "b"}]}'
    assert [lesson.space for lesson in read_lessons(content, "a.json")] == ["a", "b"]


def test_a_short_file_in_gbk_is_refused():
    content = '{"text": "Ask about someone’s day."}'.encode("gbk")
    with pytest.raises(InvalidRequestError, match="line 1: not UTF-8"):
        read_lessons(content, "a.json")
