"""The public sets, each in the format that its authors publish."""

import re
from collections.abc import Iterator

from actio.evaluation.item import Format, Item, Question
from actio.evaluation.readers.choices import choice
from actio.evaluation.readers.rows import Row, trimmed

_HITOM_RULES = (
    "Assume that: people witness all that happens in a place until they leave it; they can tell "
    "what another believes only if both were in the same place, or spoke to each other; they may "
    "lie; what they say does not change what they believe; they trust someone who left the room "
    "later than they did, and the order of leaving is known to all; nobody overhears private "
    "talk, and everybody hears public claims."
)
_HITOM_LINE = re.compile(r"^\d+ .*", re.MULTILINE)
_HITOM_OPTION = re.compile(r", (?=[A-Z]\. )")
_BIGTOM_FOLDER = re.compile(
    r"(forward_belief|forward_action|backward_belief)_((?:true|false)_(?:belief|control))"
)
_FANTOM_FILE = re.compile(r"((?:in)?accessible)_(first|second)_order")
_EMOBENCH_QUESTIONS = {
    "en": {
        "emotion": "What emotion does {} feel in the end?",
        "cause": "Why does {} feel that way?",
        "action": "What is the most effective action for {} to take?",
        "response": "What is the most effective response for {} to give?",
    },
    "zh": {
        "emotion": "{}最终会有什么情绪？",
        "cause": "{}为什么会有这种情绪？",
        "action": "{}怎么做最有效？",
        "response": "{}怎么回应最有效？",
    },
}
_SOMBENCH_FORMATS: dict[str, Format] = {
    "Q1": "single",
    "Q2": "multiple",
    "Q3": "judgement",
    "Q4": "open",
}
JUDGEMENTS = {"en": ("Yes", "No", "Cannot tell"), "zh": ("是", "否", "无法判断")}
_JUDGEMENT_SPELLINGS = (
    r"yes|true|是|对|正确",
    r"no|false|否|不是|错|错误",
    r"(?:can ?not|can['’]t|unable|not enough|un(?:known|clear|certain|determined)|无法|不确定).*",
)


def tombench(row: Row) -> Iterator[Item]:
    """Each row is in English and in Chinese."""
    ability = row.optional("能力_ability")
    tags = {"ability": ability.partition(":")[0].lower(), "task": row.path.stem}
    is_of_the_task = re.search("(?:location|content) false belief", ability.lower())
    tags["part"] = "false belief" if is_of_the_task else "other tasks"
    if "false belief" in ability.lower():
        tags["order"] = "2" if "second-order" in ability.lower() else "1"
    columns = {"en": ("story", "question", "option_"), "zh": ("故事", "问题", "选项")}
    for language, (story, asked, option) in columns.items():
        if row.has(story):
            options = trimmed(row.optional(option + letter) for letter in "abcd")
            question = choice(row, row.text(asked), options, [row.text("答案_answer")[0]])
            yield Item(
                "ToMBench",
                f"{row.path.stem}:{row.number}:{language}",
                row.text(story),
                (question,),
                family=row.text("story"),
                language=language,
                tags=tags,
                teachable=False,
            )


def hitom(row: Row) -> Iterator[Item]:
    """The `VP` rows repeat the `CoTP` ones, at times with other labels, so they are left out."""
    if row.optional("prompting_type") == "VP":
        return
    story = "\n".join(_HITOM_LINE.findall(row.text("story"))) or row.text("story")
    options = _HITOM_OPTION.split(row.text("choices"))
    question = choice(row, row.text("question"), options, [row.text("answer")])
    lying = row.optional("deception").lower() == "true"
    tags = {"order": row.text("question_order"), "ability": "deception" if lying else "belief"}
    name = row.optional("sample_id") or str(row.number)
    yield Item("Hi-ToM", name, story, (question,), rules=_HITOM_RULES, tags=tags)


def bigtom(row: Row) -> Iterator[Item]:
    folder = row.path.resolve().parent.name
    tags = {}
    if named := _BIGTOM_FOLDER.search(folder):
        tags = {"ability": named[1].replace("_", " "), "condition": named[2].replace("_", " ")}
    story, right = row.text("story"), row.text("right")
    question = choice(row, row.text("question"), [right, row.text("wrong")], [right])
    # Every condition's version of a story opens with the same sentence.
    opening = story.partition(". ")[0]
    yield Item("BigToM", f"{folder}:{row.number}", story, (question,), opening, tags=tags)


def emobench(row: Row) -> Iterator[Item]:
    language = "zh" if row.optional("language") == "zh" else "en"
    wording, subject = _EMOBENCH_QUESTIONS[language], row.text("subject")
    subject = "the narrator" if subject == "I" else subject
    if row.has("emotion_choices"):
        ability, parts = "understanding", {"emotion": "emotion_", "cause": "cause_"}
    else:
        kind = "response" if row.optional("question_type").lower() == "response" else "action"
        ability, parts = "application", {kind: ""}
    questions = tuple(
        choice(
            row,
            wording[kind].format(subject),
            row.texts(f"{prefix}choices"),
            [row.text(f"{prefix}label")],
        )
        for kind, prefix in parts.items()
    )
    family = f"{ability}:{row.text('qid')}"
    story, tags = row.text("scenario"), {"ability": ability}
    yield Item("EmoBench", f"{family}:{language}", story, questions, family, language, tags=tags)


def fantom(row: Row) -> Iterator[Item]:
    tags = {}
    if named := _FANTOM_FILE.search(row.path.stem):
        tags = {"condition": named[1], "order": "1" if named[2] == "first" else "2"}
    options = row.texts("answer_choices")
    question = choice(row, row.text("question"), options, [row.text("gt_answer")])
    name = f"{row.path.stem}:{row.number}"
    yield Item("FANToM", name, row.text("context"), (question,), tags=tags, teachable=False)


def fantom_original(row: Row) -> Iterator[Item]:
    """The belief choices of `fantom_v1.json`, on the short context."""
    for index, fields in enumerate(row.fields.get("beliefqas") or ()):
        asked = Row(row.path, row.number, {"belief": fields}).inner("belief")
        right = asked.text("correct_answer")
        options = [right, asked.text("wrong_answer")]
        tags = {
            "condition": asked.optional("missed_info_accessibility"),
            "order": "1" if asked.optional("tom_type").startswith("first") else "2",
        }
        yield Item(
            "FANToM",
            f"{row.number}:{index}",
            row.text("short_context"),
            (choice(row, asked.text("question"), options, [right]),),
            tags=tags,
            teachable=False,
        )


def sombench(row: Row) -> Iterator[Item]:
    meta, answer = row.inner("meta"), row.inner("answer")
    kind = _SOMBENCH_FORMATS.get(meta.text("qtype").upper())
    if kind is None:
        raise row.error(f"meta.qtype: {meta.text('qtype')!r} is not Q1, Q2, Q3 or Q4")
    language = "zh" if meta.optional("lang").lower().startswith(("zh", "cn", "ch")) else "en"
    text, right = row.text("question"), answer.texts("correct_answers")
    if kind == "open":
        reference = meta.optional("q4_reference") or " ".join(right)
        if not reference:
            raise row.error("meta.q4_reference: missing or empty")
        question = Question(text, kind, reference=reference)
    else:
        options = [*right, *answer.texts("wrong_answers")]
        if kind == "judgement" and len(options) > 1:
            # Judgements are not shuffled, so the right one must not stay in front.
            options.sort()
        elif kind == "judgement":
            options = list(JUDGEMENTS[language])
            right = [_judgement(said, options) for said in right]
        question = choice(row, text, options, right, kind)
    facets = {"ability": "dim1", "task": "dim2", "perspective": "perspective"}
    facets["length"] = "length_mode"
    yield Item(
        "SoMBench",
        f"{row.path.stem}:{row.number}",
        row.text("story"),
        (question,),
        language=language,
        tags={tag: value for tag, name in facets.items() if (value := meta.optional(name))},
        teachable=False,
    )


def _judgement(said: str, options: list[str]) -> str:
    """Yes, no or cannot tell, however it is spelled. Anything else stays as it is."""
    pairs = zip(options, _JUDGEMENT_SPELLINGS, strict=True)
    bare = said.casefold().strip(".。")
    return next((option for option, spelled in pairs if re.fullmatch(spelled, bare)), said)
