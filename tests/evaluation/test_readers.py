import json
from collections import Counter
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

from actio.errors import InvalidRequestError
from actio.evaluation.readers import read_items

SHARED = Path(__file__).parents[3] / "shared" / "data"
ROW = {"story": "Ann left.", "question": "Who left?", "options": ["Bo", "Ann"], "answer": "Ann"}


def only_question(path):
    [item] = read_items(path)
    [question] = item.questions
    return question


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", [ROW]),
        ("a.jsonl", [ROW | {"answer": "B"}]),
        ("a.jsonl", [ROW | {"options": ["A. Bo", "B. Ann"], "answer": "ann"}]),
        ("a.jsonl", [ROW | {"options": {"A": "Bo", "B": "Ann"}}]),
        ("a.json", json.dumps([ROW], indent=2)),
        ("a.csv", "story,question,options,answer\nAnn left.,Who left?,Bo|Ann,Ann\n"),
        ("a.csv", "\ufeffMy set\r\n\r\nQuestion;A;B;C;Answer\r\nWho left?;Bo;Ann;;B\r\n;;;;\r\n"),
        ("a.tsv", "Question\tOption A\tOption B\tAnswer\nWho left?\tBo\tAnn\tB\n".encode("utf-16")),
        ("a.csv", "question,choices,answer\nWho left?,\"['Bo', 'Ann']\",Ann\n"),
    ],
)
def test_own_rows_as_people_save_them(write, name, content):
    question = only_question(write(name, content))
    assert (question.text, question.options, question.right) == ("Who left?", ("Bo", "Ann"), {1})


def test_own_formats(write):
    rows = [ROW | {"answer": "A, B"}, {"question": "Why?", "answer": "She was late."}]
    several, opened = (item.questions[0] for item in read_items(write("a.jsonl", rows)))
    assert (several.format, several.right) == ("multiple", {0, 1})
    assert (opened.format, opened.reference) == ("open", "She was late.")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", [ROW, ROW | {"answer": "Cy"}], "a.jsonl:2: answer: 'Cy' is neither"),
        ("a.jsonl", [ROW | {"answer": 1}], "a.jsonl:1: answer: '1' is neither"),
        ("a.jsonl", [ROW | {"question": None}], "a.jsonl:1: question: missing"),
        ("a.jsonl", [ROW | {"options": ["Ann"]}], "a.jsonl:1: expected 2 to 26 options"),
        ("a.jsonl", [ROW | {"options": ["", "Bo", "Ann"]}], "a.jsonl:1: option A is empty"),
        ("a.jsonl", json.dumps(ROW) + "\n\n{oops}", "a.jsonl:3: not JSON"),
        ("a.jsonl", "3\n", "a.jsonl:1: expected an object"),
        ("a.jsonl", "", "no questions found"),
        ("a.csv", "question,answer\nWho, then?,Ann\n", "a.csv:2: 3 cells under 2 columns"),
        ("a.csv", "question,answer\nWho?,Zo\xeb\n".encode("latin-1"), "a.csv:2: not UTF-8"),
        ("a.csv", "prompt,answer\nWho?,Ann\n", "no header row"),
        ("a.parquet", "text", "not a Parquet file"),
    ],
)
def test_a_bad_file_is_named_with_its_line(write, name, content, message):
    with pytest.raises(InvalidRequestError, match=message):
        read_items(write(name, content))


def test_tombench(write):
    row = {
        "能力\nABILITY": "Belief: Location false beliefs",
        **{"故事": "安走了。", "问题": "她走了吗？", "选项A": "是", "选项B": "否"},
        **{"STORY": "Ann left.", "QUESTION": "Did she?", "OPTION-A": "A. Yes", "OPTION-B": "B. No"},
        **{"OPTION-C": float("nan"), "OPTION-D": float("nan"), "答案\nANSWER": "B. "},
    }
    english, chinese = read_items(write("Task.jsonl", [row]))
    assert (english.questions[0].options, english.questions[0].answer) == (("Yes", "No"), "No")
    assert (chinese.language, chinese.questions[0].answer) == ("zh", "否")
    assert english.story_key == chinese.story_key
    assert not english.teachable
    [other, _] = read_items(write("Task.jsonl", [row | {"能力\nABILITY": "Emotion: Mixed"}]))
    assert (english.facets["part"], other.facets["part"]) == ("false belief", "other tasks")


def test_hitom(write):
    row = {"story": "Read this.\n1 Ann left.\n2 Bo left.\n\n***", "question": "Where?"}
    row |= {"choices": "A. red_box, B. blue_box", "answer": "blue_box", "question_order": 0}
    rows = [row | {"prompting_type": kind} for kind in ("VP", "CoTP")]
    [item] = read_items(write("data.json", json.dumps({"data": rows})))
    assert (item.story, item.tags["order"]) == ("1 Ann left.\n2 Bo left.", "0")
    assert item.questions[0].options == ("red_box", "blue_box")
    assert "may lie" in item.rules


def test_bigtom(write, tmp_path):
    write("0_forward_belief_false_belief/stories.csv", "Ann bakes. She nods off.;Well?;Hot;Cold\n")
    write("0_forward_belief_true_belief/stories.csv", "Ann bakes. She sees it.;Well?;Cold;Hot\n")
    false, true = read_items(tmp_path)
    assert (false.questions[0].answer, true.questions[0].answer) == ("Hot", "Cold")
    assert false.tags == {"ability": "forward belief", "condition": "false belief"}
    assert false.story_key == true.story_key


def test_emobench_asks_for_emotion_and_cause(write):
    row = {"qid": "1", "language": "en", "scenario": "Ann won.", "subject": "Ann"}
    row |= {"emotion_choices": ["Joy", "Fear"], "emotion_label": "Joy"}
    row |= {"cause_choices": ["Rain", "Winning"], "cause_label": "Winning"}
    [item] = read_items(write("EU.jsonl", [row]))
    assert [question.answer for question in item.questions] == ["Joy", "Winning"]


def test_fantom_in_both_layouts(write):
    table = "context,question,answer_choices,gt_answer\n\"Ann: Hi\nBo: Hi\",Who?,\"['x', 'y']\",x\n"
    belief = {"question": "Who?", "correct_answer": "x", "wrong_answer": "y"}
    belief |= {"tom_type": "second-order:acyclic", "missed_info_accessibility": "inaccessible"}
    original = [{"short_context": "Ann: Hi\nBo: Hi", "beliefQAs": [belief]}]
    [first] = read_items(write("inaccessible_second_order.csv", table))
    [second] = read_items(write("fantom_v1.json", json.dumps(original)))
    assert (first.story, first.questions, first.tags) == (
        second.story,
        second.questions,
        second.tags,
    )
    assert first.tags == {"condition": "inaccessible", "order": "2"}


def test_a_folder_is_read_less_the_reports_in_it(write, tmp_path):
    write("own.jsonl", [ROW])
    write("actio-eval/outcomes.jsonl", [{"status": "right"}])
    write("actio-eval/report.json", "{}")
    write("actio-eval/report.html", "")
    assert len(read_items(tmp_path)) == 1


def test_files_of_one_name_are_two_sets_and_one_file_is_read_once(write, tmp_path):
    files = [write("old/own.jsonl", [ROW]), write("new/own.jsonl", [ROW])]
    assert [item.dataset for item in read_items(*files, tmp_path)] == list(map(str, files))


def test_a_story_may_be_called_a_scenario(write):
    row = {"scenario": "Ann left.", "question": "Why?", "answer": "She was bored."}
    assert read_items(write("own.jsonl", [row]))[0].story == "Ann left."


def test_options_under_an_unknown_name_do_not_make_an_open_question(write):
    row = {"question": "Who left?", "candidates": ["Bo", "Ann"], "answer": "B"}
    with pytest.raises(InvalidRequestError, match=r"own\.jsonl:1: answer: a letter, but"):
        read_items(write("own.jsonl", [row]))


def test_sombench_has_four_formats(tmp_path):
    def row(qtype, right, wrong, reference=None):
        meta = {"qtype": qtype, "lang": "en", "perspective": "first", "q4_reference": reference}
        answer = {"correct_answers": right, "wrong_answers": wrong}
        return {"story": "I left.", "question": "So?", "answer": answer, "meta": meta}

    rows = [row("Q1", ["x"], ["y"]), row("Q2", ["x"], ["y", "z"]), row("Q3", ["no"], [])]
    rows.append(row("Q3", ["Cannot be determined."], []))
    table = pyarrow.Table.from_pylist([*rows, row("Q4", [], [], "I was late.")])
    pyarrow.parquet.write_table(table, tmp_path / "rows.parquet")
    items = read_items(tmp_path / "rows.parquet")
    assert [(item.facets["format"], item.questions[0].answer) for item in items] == [
        ("single", "x"),
        ("multiple", "x"),
        ("judgement", "No"),
        ("judgement", "Cannot tell"),
        ("open", "I was late."),
    ]
    assert items[0].facets["perspective"] == "first"


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the public sets in ../shared/data")
def test_the_public_sets_are_read_whole():
    folders = ("tombench", "hitom", "bigtom", "emobench", "fantom")
    counts = Counter(item.dataset for name in folders for item in read_items(SHARED / name))
    assert counts == {
        "ToMBench": 2854,
        "Hi-ToM": 305,
        "BigToM": 666,
        "EmoBench": 442,
        "FANToM": 694,
    }
