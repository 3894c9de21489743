import pytest

from actio.supports.prism.skill import SkillError, SkillFile

REFUND = "---\nwhen: A customer asks for a refund.\ncues: refund, money back\n---\nBe brief.\n"


def read(tmp_path, content, name="refund.md"):
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return SkillFile(path).skill


def test_a_file_needs_only_when_and_a_method(tmp_path):
    skill = read(tmp_path, "---\nwhen: 顾客要求退款。\n---\n先道歉，再说明到账时间。")
    assert (skill.name, skill.language, skill.level) == ("refund", "zh", "scene")
    assert skill.method == "先道歉，再说明到账时间。"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + REFUND,
        REFUND.replace("\n", "\r\n"),
        REFUND.replace("\n", "\r"),
        REFUND.replace("\n", "  \n"),
        "\n\n" + REFUND + "\n\n",
        REFUND.replace(" ", "\u00a0"),
        REFUND.replace("when", "When"),
        REFUND.replace("when", "description").replace("cues", "keywords"),
        REFUND.replace("refund, money back", "[refund, money back]"),
        REFUND.replace("refund, money back", "\n  - refund\n  - money back"),
        REFUND.replace(", money", "，money"),
        REFUND.replace("cues", "tags: [support]\ncues"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, REFUND)


def test_cues_that_yaml_would_take_for_other_types_stay_text(tmp_path):
    assert read(tmp_path, REFUND.replace("refund, money back", "[no, 404]")).cues == ("no", "404")


def test_a_skill_md_is_named_after_its_folder(tmp_path):
    assert read(tmp_path, REFUND, "returns/SKILL.md").name == "returns"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "1: no front matter"),
        ("# Refunds\nBe brief.", "1: no front matter"),
        ("\n---\nwhen: Always.\nBe brief.", "2: no line of --- closes"),
        ("---\ncues: refund\n---\nBe brief.", "1: when: missing"),
        ("---\nwhen: Always.\n---\n", "4: method: missing"),
        ("---\nwhen: Always.\nmistak: None.\n---\nGo.", "3: mistak: unknown field; did you mean"),
        ("---\nwhen: A.\nwhen: B.\n---\nGo.", "3: when: given twice"),
        ("---\ncues: a\nwhen: They say: hello\n---\nGo.", "3: mapping values are not allowed"),
        ("---\nwhen：顾客退款\n---\n道歉。", "2: write each field as"),
        ("---\nwhen: A.\nlevel: top\n---\nGo.", "3: level: must be 'scene' or 'step'"),
        ("---\nwhen: A.\ncues:\n  en: a\n---\nGo.", "3: cues: give text or a list"),
        ("---\nwhen: A.\nname: a/b\n---\nGo.", "3: name: use one line with no slash"),
        ("---\nwhen: A.\nshort: " + "word " * 90 + "\n---\nGo.", "3: short: about 113 tokens"),
        ("---\nwhen: A.\n---\n" + "word " * 900, "4: method: about 1125 tokens"),
        ("---\nwhen: A\x01.\n---\nGo.", "2: a control character"),
        ("---\nwhen: 退款\n---\n道歉".encode("gbk"), "2: not UTF-8"),
    ],
)
def test_a_broken_file_gets_its_name_line_and_cause(tmp_path, content, message):
    with pytest.raises(SkillError) as raised:
        read(tmp_path, content)
    assert raised.value.message.startswith(f"{tmp_path / 'refund.md'}:{message}")
    assert "\n" not in raised.value.message
