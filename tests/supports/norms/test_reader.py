import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actio.errors import InvalidRequestError
from actio.supports.norms import read_norms

SHARED = Path(__file__).parents[4] / "shared/data/norms"
RULES = [("Knock first, then wait.", "home"), ("Don’t reheat fish in the café.", "work")]
CSV = 'text,setting\n"Knock first, then wait.",home\nDon’t reheat fish in the café.,work\n'
PLAIN = "text{0}setting\nKnock first, then wait.{0}home\nDon’t reheat fish in the café.{0}work\n"
OBJECTS = [{"text": text, "setting": setting} for text, setting in RULES]


def read(content, name="", **options):
    return read_norms(content.encode() if isinstance(content, str) else content, name, **options)


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        CSV.replace("text,setting", " Rule , SETTING"),
        CSV.replace("\n", ",,\n"),
        f"Our norms\n\n{CSV},\n\n",
        f"Norms,\n{CSV}",
        f"```csv\n{CSV}```\n",
        f"# exported\n{CSV}text,setting\n",
        f"Rules\n{CSV}",
        f"规范,\n{CSV}",
        f"Guideline\n\n{CSV}",
        "sep=;\n" + PLAIN.format(";"),
        PLAIN.format("\t"),
        PLAIN.format("|"),
        json.dumps(OBJECTS, indent=2),
        json.dumps({"norms": OBJECTS}),
        "\n\n".join(map(json.dumps, OBJECTS)),
        json.dumps(OBJECTS).replace('"text"', '"Text"').encode("utf-8-sig"),
    ],
)
def test_files_as_people_save_them_read_the_same(content):
    assert [(norm.text, norm.setting) for norm in read(content).norms] == RULES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("header", ["规范,场景", "text,setting"])
@pytest.mark.parametrize(
    "text", ["先敲门", "不要在办公室吃榴莲。", "报销单须在月底前交给财务，逾期不候。"]
)
def test_chinese_files(encoding, header, text):
    [norm] = read(f"{header}\n{text},work\n".encode(encoding), "规范.csv").norms
    assert (norm.text, norm.setting, norm.source) == (text, "work", "规范.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("不要迟到", "gbk"),
        ("用Slack请假", "gbk"),
        ("Be glad of someone’s help.", "gbk"),
        ("Be glad of someone’s help.", "cp1252"),
        ("Grüße zuerst.", "cp1252"),
        ("会議には遅れないでください。", "cp932"),
        ("금연", "cp949"),
        ("Не опаздывайте.", "cp1251"),
    ],
)
def test_an_older_encoding_is_refused_and_never_guessed(text, encoding):
    with pytest.raises(InvalidRequestError, match="line 2: not UTF-8 text; save it as UTF-8"):
        read(f"text\n{text}\n".encode(encoding))


@pytest.mark.parametrize(
    "content",
    [
        "Rules,2024\narea,situation,rot\nhome,A door,Knock.\n",
        "text,type,area\nKnock.,policy,culture\n",
    ],
)
def test_neither_a_title_nor_a_row_is_taken_for_the_header(content):
    assert [norm.text for norm in read(content).norms] == ["Knock."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '{"space": "a", "norms": [{"text": "Knock."}]}'),
        ("a.json", '{"Space": "a", "norms": ["Knock."]}'),
        ("a.json", '{"space": "a", "norms": [{"text": "Knock.", "space": null}]}'),
        ("a.csv", "rot,situation,space\nKnock.,A door,a"),
        ("a.jsonl", '{"norm": "Knock.", "moral_action": "Jo knocks.", "space": "a"}'),
        ("a.md", "---\n\n# Ours alone\nspace: a\n---\nKnock."),
    ],
)
def test_a_space_that_a_file_gives_is_never_dropped(name, content):
    assert [(norm.text, norm.space) for norm in read(content, name).norms] == [("Knock.", "a")]


def test_an_unknown_field_can_be_sent_back_whatever_its_name():
    assert read('[{"text": "Knock.", "\\ud83d": 1}]').ignored == ["?"]


def test_one_column_keeps_its_commas_and_quotes():
    norms = read('rule\nKnock, then wait.\n"No" means no.\n').norms
    assert [norm.text for norm in norms] == ["Knock, then wait.", '"No" means no.']


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("Policy,Description\nPets,Dogs stay on a lead.", "Pets: Dogs stay on a lead."),
        ("Rule;Details;Owner\nKnock.;Twice, softly.;Ann", "Knock. Twice, softly."),
        ("Policy,Limit\nTaxis,£20", "Taxis: Limit: £20"),
        ("Our limits\nCity,Hotel\nLeeds,£90\nVersion 2,", "City: Leeds; Hotel: £90"),
    ],
)
def test_a_row_keeps_what_its_rule_needs(content, text):
    assert [norm.text for norm in read(content, "a.csv").norms] == [text]


@pytest.mark.parametrize(
    ("name", "content"), [("a.json", "[]"), ("a.csv", "text,role"), ("a.md", "# Rules\n\n## Leave")]
)
def test_a_file_with_no_rule_is_refused(name, content):
    with pytest.raises(InvalidRequestError, match=f"{name}: it holds no rules"):
        read(content, name)


def test_unknown_fields_are_reported():
    file = read('[{"text": "Knock.", "role": ["guest", "host"], "power": 2, "Owner": "Ann"}]')
    assert (file.norms[0].role, file.norms[0].power, file.ignored) == (
        "guest, host",
        "2",
        ["owner"],
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "line 1: it is empty"),
        ("a.csv", "Pets,Dogs stay on a lead.\nTaxis,£20", "line 1: no line names the columns"),
        ("a.csv", "text,role\nKnock.,guest\n\n,host", "line 4: text"),
        ("a.csv", "text,role\nKnock, then wait.,guest", "line 2: 3 cells under 2 columns"),
        ("a.csv", 'text,role\nA,b\n"Knock,guest\nWait.,host', "line 3: a quote is not closed"),
        ("a.tsv", 'text\trole\n"Two\nlines"\tguest\n\thost', "line 4: text"),
        ("a.csv", "text,Text\nA,B", "line 1: two columns are named 'text'"),
        ("a.csv", f"text\n{'long ' * 500}", "line 2: text: may have 2,000 characters"),
        ("a.jsonl", '{"text": "A"}\n{"text": "B",}\n', "line 2: not JSON"),
        ("a.jsonl", '{"text": "A"}\n{"text": "B"\n{"text": "C"}', "line 2: not JSON"),
        ("a.json", '[\n{"text": "A"},\n{"text": 5}]', r"line 3: \[1\].text: must be text"),
        ("a.json", '[{"role": "guest"}]', r"line 1: \[0\].text: is required"),
        ("a.json", "[null]", r"line 1: \[0\] is not an object"),
        ("a.json", '[{"text": "\\ud83d"}]', r"line 1: \[0\].text"),
        ("a.json", '[{"text": "A", "space": ""}]', r"line 1: \[0\].space"),
        ("a.json", "[" * 100_000, "line 1: a value is too deep"),
        ("a.md", "+++\nrole = guest\n+++\nKnock.", "line 1: the front matter"),
        ("a.md", "---\nrole: guest\nsetting: [a\n---\nKnock.", "line 4: the front matter"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_fault_names_its_line_and_cause(name, content, message):
    with pytest.raises(InvalidRequestError, match=f"^{name}, {message}"):
        read(content, name)


def test_a_norm_cannot_leave_the_space_that_was_asked_for():
    assert read('["Knock."]', space="a").norms[0].space == "a"
    with pytest.raises(InvalidRequestError, match="its space is 'b', but 'a' was asked for"):
        read('[{"text": "Knock.", "space": "b"}]', space="a")


def test_social_chemistry_less_the_rules_that_it_marks_bad():
    rows = [
        "area\trot-bad\tsituation\trot\trot-id",
        'x\t0\tborrowing a ladder\t"It\'s good to say ""thanks"" for a ladder."\t1',
        "x\t1\tborrowing a ladder\tLadder ladder\t2",
    ]
    [norm] = read("\n".join(rows), "social-chem-101.v1.0.tsv").norms
    assert norm.text == 'It\'s good to say "thanks" for a ladder.'
    assert norm.source == "Social Chemistry 101"


def test_norm_bank():
    rows = [
        "setting,behavior,setting-behavior,constraints,constraints_given,constraint_predict,"
        "norm,label,split",
        "pier,ring the bell,pier [BEHAVIOR] ring the bell,[PERSON]'s role is 'tourist' [AND] "
        "country is Peru [AND] [OTHER]'s role is not 'captain',,,taboo,0,train",
    ]
    [norm] = read("\n".join(rows), "NormBank.csv").norms
    assert norm.passage == (
        "pier: It is taboo to ring the bell if the person's role is 'tourist' and country is Peru "
        "and the other's role is not 'captain'."
    )
    assert (norm.setting, norm.role, norm.culture) == ("pier", "tourist", "Peru")


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the public data sets")
@pytest.mark.parametrize(
    ("name", "count", "source"),
    [
        ("social_chemistry.csv", 5721, "Social Chemistry 101"),
        ("moral_stories.jsonl", 2000, "Moral Stories"),
    ],
)
def test_the_published_files(name, count, source):
    norms, ignored = read((SHARED / name).read_bytes())
    assert (len(norms), {norm.source for norm in norms}, ignored) == (count, {source}, [])


PIECES = [
    "text",
    "role",
    ",",
    ";",
    "\t",
    '"',
    "\n",
    "[",
    "]",
    "{",
    "}",
    ":",
    "- ",
    "# ",
    "---",
    "|",
]


@given(
    st.binary() | st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join),
    st.sampled_from(["", "a.csv", "a.json", "a.md"]),
)
def test_any_file_is_read_or_refused_in_one_line(content, name):
    try:
        assert all(norm.text for norm in read(content, name).norms)
    except InvalidRequestError as error:
        assert "\n" not in error.message
