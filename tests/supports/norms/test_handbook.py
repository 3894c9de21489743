import pytest

from actio.supports.norms import read_norms

HANDBOOK = """\
---
setting: work
---
# Team handbook

- [Leave](#leave)
- [Clients](#clients)

## Leave

Ask for **holiday** two weeks
ahead, in the `#leave` channel.

Exception: sick days.

## Clients

Never:

1. promise a date
2. share the [roadmap](https://example.com)

- [x] Reply within ~~two days~~ a day.
  - Exceptions: weekends.
• Copy in the account owner.

<!-- a comment -->

```sh
make invoice
```

| Gift | Limit |
|---|---|
| Lunch | $50 |
"""


def read(text, name="handbook.md"):
    return read_norms(text.encode(), name).norms


@pytest.mark.parametrize("name", ["handbook.md", "", "handbook.txt"])
def test_each_paragraph_item_and_row_is_a_norm(name):
    norms = read(HANDBOOK, name)
    assert [(norm.topic, norm.text, norm.exceptions) for norm in norms] == [
        ("Leave", "Ask for holiday two weeks ahead, in the #leave channel.", "sick days."),
        ("Clients", "Never: promise a date", None),
        ("Clients", "Never: share the roadmap", None),
        ("Clients", "Reply within a day.", "weekends."),
        ("Clients", "Copy in the account owner.", None),
        ("Clients", "Gift: Lunch; Limit: $50", None),
    ]
    assert {norm.setting for norm in norms} == {"work"}


def test_a_chinese_handbook():
    norms = read("# 请假\n1、请假提前三天申请。\n2、病假当天告知。\n\n例外：急诊。\n")
    assert [(norm.passage, norm.exceptions) for norm in norms] == [
        ("请假: 请假提前三天申请。", None),
        ("请假: 病假当天告知。", "急诊。"),
    ]


def test_a_long_paragraph_is_split_between_sentences():
    paragraph = " ".join(f"Rule number {n} is to be kind." for n in range(100))
    texts = [norm.text for norm in read(paragraph)]
    assert " ".join(texts) == paragraph
    assert all(len(text) <= 500 and text.endswith("kind.") for text in texts)


def test_a_heading_that_leads_into_a_list_stays_with_its_items():
    [norm] = read("# Kitchen\n## Don't\n-\xa0Reheat fish.\n")
    assert norm.passage == "Kitchen / Don't: Reheat fish."
