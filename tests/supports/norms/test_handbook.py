import pytest

from actio.supports.norms import read_norms
from actio.supports.norms.handbook import handbook_records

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
    parts = [texts[0], *(text.split(" … ")[1] for text in texts[1:])]
    assert " ".join(parts) == paragraph
    assert all(len(part) <= 500 and part.endswith("kind.") for part in parts)
    assert all(text.startswith("Rule number 0 is to be kind.") for text in texts)


def test_a_heading_that_leads_into_a_list_stays_with_its_items():
    [norm] = read("# Kitchen\n## Don't\n-\xa0Reheat fish.\n")
    assert norm.passage == "Kitchen / Don't: Reheat fish."


BAN = "Staff must never do any of the following."
FILLER = "This was agreed at length with the owners and the union. "


@pytest.mark.parametrize(
    "handbook",
    [
        f"{BAN}\n\n- Lend a badge.\n- Drink alcohol.",
        f"{BAN}\n\nEach means dismissal.\n\n- Drink alcohol.",
        f"{BAN} {FILLER * 40}\n\n- Drink alcohol.",
        f"{FILLER * 40}{BAN}\n\n- Drink alcohol.",
        f"{BAN} {FILLER * 40}Drink alcohol.",
        f"{BAN}\n\n- Lend a badge. {FILLER * 40}Drink alcohol.",
        f"{BAN}\n\n- {'lend a badge, ' * 300}drink alcohol",
        f"{BAN}\n\n**Kitchen**\n- Smoke.\n\n**Yard**\n- Drink alcohol.",
        f"{BAN}\n\nIn the kitchen:\n- Smoke.\n\nIn the yard, at any hour:\n- Drink alcohol.",
        f"## Conduct\n{BAN}\n### Kitchen\n- Smoke.\n### Yard\n- Drink alcohol.",
        f"{BAN}\n\n- Smoke.\n* Drink alcohol.",
        f"{BAN}\n\n1. Smoke.\n\nThat covers vapes.\n\n2. Drink alcohol.",
        f"{BAN}\n- Smoke.\nNot even outside.\n- Drink alcohol.",
        f"{BAN}\n\n![A sign](sign.png)\n\n    - Drink alcohol.",
        f"{BAN}\n\n> Drink alcohol.",
        f"{BAN}\n\na) Smoke.\n\nb) Drink alcohol.",
        f"{BAN}\n\n| Act | Where |\n|-|-|\n| Drink alcohol | Anywhere |",
        "| Act | Where |\n|-|-|\n| **Never** | |\n| Drink alcohol | Anywhere |",
        f"Welcome.\n\n{BAN}\n\nSmoke.\n\nVape.\n\nGamble.\n\nShout.\n\nDrink alcohol.",
        f"{BAN}\n\nSmoke\n\nVape\n\nGamble\n\nShout\n\nDrink alcohol",
        f"{BAN}\n\nSmoke\n\nVape.\n\nGamble\n\nShout.\n\nDrink alcohol.",
        f"{BAN}\n\n<ul><li>Smoke</li><li>Drink alcohol</li></ul>",
        f"{BAN}\n\n(i) Smoke.\n\n(ii) Drink alcohol.",
        f"{BAN}\n\n一、Smoke.\n\n二、Drink alcohol.",
        "Never\n\nSmoke.\n\nDrink alcohol.",
        "NEVER\n\nSmoke\n\nDrink alcohol",
        "**Never**\n\n- Drink alcohol.",
        "**Never**\n\nSmoke.\n\nDrink alcohol.",
        "**Never**\n\n**Kitchen**\n- Smoke.\n\n**Yard**\n- Drink alcohol.",
        "NEVER\n• Smoke.\n◦ Drink alcohol.",
        "<summary>Never</summary>\n\n- Drink alcohol.",
        "- Never\n  - On a shift\n    - Drink alcohol.",
        "- Never:\n- Smoke.\n- Drink alcohol.",
        "# Never\n## On site\n### On a shift\nDrink alcohol.",
        "## Never, says this handbook\n- Drink alcohol.",
    ],
    ids=lambda handbook: repr(handbook.replace(BAN, "BAN").replace(FILLER, ""))[:60],
)
def test_no_piece_of_a_ban_reads_as_an_order(handbook):
    passages = [norm.passage.lower() for norm in read(handbook) if "alcohol" in norm.text]
    assert passages
    assert all("never" in passage.partition("alcohol")[0] for passage in passages)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_label_ends_the_list_above_it(gap):
    handbook = (
        f"**Always**\n- Wash.\n**Never**{gap}- Drink.\nException: water.\n\nLunch is at noon."
    )
    assert [(norm.text, norm.exceptions) for norm in read(handbook)] == [
        ("Always: Wash.", None),
        ("Never: Drink.", "water."),
        ("Lunch is at noon.", None),
    ]


def test_an_item_keeps_its_sub_items_and_they_keep_it():
    assert [norm.text for norm in read("- Give refunds.\n  - Under $20\n  - With a receipt")] == [
        "Give refunds. • Under $20 • With a receipt",
        "Give refunds. • Under $20",
        "Give refunds. • With a receipt",
    ]


def test_exceptions_hold_for_every_part_and_take_only_their_own_list():
    *parts, last = read(f"{FILLER * 20}\n\nExceptions:\n- snow\n- strikes\n\nLock up.")
    assert [part.exceptions for part in parts] == ["snow • strikes"] * 3
    assert (last.text, last.exceptions) == ("Lock up.", None)


def test_each_piece_of_a_wide_row_names_its_row_and_column():
    row = f"| Refunds | {FILLER * 6}Must ask. | {FILLER * 12}Need not ask. |"
    junior, *senior = (n.text for n in read(f"| Area | Junior | Senior |\n|-|-|-|\n{row}"))
    assert junior == f"Area: Refunds; Junior: {FILLER * 6}Must ask."
    assert all(text.startswith("Area: Refunds; Senior: ") for text in senior)
    assert senior[-1].endswith("Need not ask.")


def test_front_matter_in_toml():
    [norm] = read('+++\nsetting = "work"\nedition = 3\n+++\nBe kind.')
    assert (norm.text, norm.setting) == ("Be kind.", "work")


@pytest.mark.parametrize(
    "line",
    [
        "Last updated: 3 March 2025",
        "*Revised on 2024-11-02 by Ann Lee*",
        "Version 2.1 | Effective date: May 1st, 2024",
        "**Owner:** People Team",
        "© 2025 Acme Ltd. All rights reserved.",
        "Acme handbook - Page 3 of 9",
        "Table of Contents",
        "最后更新：2025年3月3日",
        "| Field | Value |\n|-|-|\n| Version | 2.1 |",
    ],
)
def test_a_line_about_the_document_is_no_rule(line):
    assert [norm.text for norm in read(f"Lock up.\n\n{line}")] == ["Lock up."]


@pytest.mark.parametrize(
    "line",
    [
        "Effective 1 May 2025, badges are worn.",
        "Owner: locks up at night",
        "Version 2 is never deployed.",
        "Copyright stays with the company.",
        "Core hours: 10 to 4",
        "No smoking",
        "Use the VPN on Wi-Fi",
    ],
)
def test_a_rule_that_looks_like_one_stays(line):
    assert [norm.text for norm in read(f"Lock up.\n\n{line}")] == ["Lock up.", line]


def test_plain_text_has_a_rule_a_line_unless_it_was_wrapped():
    text = (
        "STAFF HANDBOOK\nVersion 3\n\nHolidays\nYou get 25 days.\nAsk two weeks ahead.\n\n"
        "2. Sick Leave\n\nCall by nine, and bring a note\nafter four days.\n"
    )
    assert [norm.text for norm in read(text, "rules.txt")] == [
        "Holidays: You get 25 days.",
        "Holidays: Ask two weeks ahead.",
        "Sick Leave: Call by nine, and bring a note after four days.",
    ]


def test_a_heading_stands_between_an_outer_paragraph_and_its_own_items():
    _, item = read("## Office\nDogs are welcome.\n### Don't\n- Prop the door open.")
    assert item.text == "Dogs are welcome. Don't: Prop the door open."
    assert "Dogs" not in item.searched


def test_the_welcome_under_a_long_title_is_not_repeated_in_every_rule():
    text = "# Hill & Sons Bakery - staff handbook 2026\n\nWelcome!\n\n## Ovens\n\n- Wear gloves."
    assert [r.fields["text"] for r in handbook_records(text)] == ["Welcome!", "Wear gloves."]
