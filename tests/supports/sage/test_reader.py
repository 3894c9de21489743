from actio.supports.sage.reader import read_lessons


def test_a_space_beside_the_list_is_never_dropped():
    content = b'{"space": "a", "lessons": [{"text": "Wait."}, {"text": "Ask.", "space": "b"}]}'
    assert [lesson.space for lesson in read_lessons(content, "a.json")] == ["a", "b"]


def test_a_short_file_in_gbk():
    content = '{"text": "Ask about someone’s day."}'.encode("gbk")
    assert read_lessons(content, "a.json")[0].text == "Ask about someone’s day."
