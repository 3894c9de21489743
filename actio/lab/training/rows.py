"""Each stage's data, in TRL's conversational formats. A run sees the rows in order."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import Any

from actio.lab.training.corrections import Correction, Corrections
from actio.lab.training.exercises import CHOICES, EVERY_FORMAT, Exercise, exercises, noted_exercises
from actio.lab.training.job import LONGEST_ROW, WITHOUT_THINKING, Job
from actio.lab.training.mix import Mix
from actio.models.completion import Json
from actio.models.messages import join_content

# A model that never met a note in training learns to look past them.
_NOTED_SHARE = 0.05
# Of the twins in `sft`. The other stages sample too few tokens for the steps.
_WORKED_SHARE = 0.9
_MOST_CORRECTED_SHARE = 0.25
_OPEN_ONE_IN = 5
# What a chat template adds to a message, at most.
_TEMPLATE_TOKENS = 16


def rows_for(job: Job, mix: Mix, corrections: Sequence[Correction], unseen: Set[str]) -> list[Json]:
    """`unseen` are the stories that the model will be scored on."""
    name = f"{job.stage}.{job.seed}"
    formats = CHOICES if job.stage == "rl" and not job.judge else EVERY_FORMAT
    worked = _WORKED_SHARE if job.stage == "sft" else 0
    plain = exercises(name, mix.shares, formats, unseen, worked)
    rows: Iterator[Json]
    if job.stage == "sft":
        noted = noted_exercises(f"{name}.noted", unseen)
        return _answered(job.rows, random.Random(name), plain, noted, corrections)
    if job.judge:
        plain = (e.opened() if n % _OPEN_ONE_IN == 0 else e for n, e in enumerate(plain))
    if job.stage == "rl":
        rows = (_prompted(exercise) | _truth(exercise) for exercise in plain)
    elif job.teacher:
        rows = map(_prompted, plain)
    else:
        rows = (_prompted(exercise) | _hint(exercise) for exercise in plain)
    return list(itertools.islice(rows, job.rows))


def room_for_corrections(rows: int) -> int:
    return int(rows * _MOST_CORRECTED_SHARE)


def screened(corrections: Corrections, tokenizer: Any, unseen: Set[str]) -> Corrections:
    """Less those that hold a scored story, could forge a turn, or are too long to train on."""
    controls = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]
    stories = set(map(_bare, unseen)) - {""}
    kept = Corrections(left_out=Counter(corrections.left_out))
    for correction in corrections.usable:
        texts = [*(message["content"] for message in correction.messages), correction.answer]
        whole = _bare("".join(texts))
        tokens = sum(len(tokenizer.encode(text, verbose=False)) for text in texts)
        if any(story in whole for story in stories):
            kept.left_out["it holds a story that is scored"] += 1
        elif any(control in text for control in controls for text in texts):
            kept.left_out["it holds one of the model's control tokens"] += 1
        elif tokens + _TEMPLATE_TOKENS * (len(texts) + 4) > LONGEST_ROW:
            kept.left_out["it is too long"] += 1
        else:
            kept.usable.append(correction)
    return kept


def _answered(
    count: int,
    dice: random.Random,
    plain: Iterator[Exercise],
    noted: Iterator[tuple[Exercise, str]],
    corrections: Sequence[Correction],
) -> list[Json]:
    rows = []
    for _ in range(count):
        exercise, note = next(noted) if dice.random() < _NOTED_SHARE else (next(plain), "")
        rows.append(_prompted(exercise, note) | _completion(exercise.answer))
    # They replace exercises, each at a place of its own, so one more or fewer seldom moves another.
    places = dice.sample(range(count), room_for_corrections(count))
    taken: set[int] = set()
    for correction in corrections[: len(places)]:
        start = random.Random(correction.trace_id).randrange(len(places))
        taken.add(place := next(p for p in places[start:] + places[:start] if p not in taken))
        origin = {"ability": "corrected", "source": correction.trace_id}
        rows[place] = {"prompt": correction.messages, **origin, **_completion(correction.answer)}
    return rows


def _bare(text: str) -> str:
    """Without the marks that quoting a message may have added."""
    return "".join(filter(str.isalnum, text))


def _prompted(exercise: Exercise, note: str = "") -> Json:
    *earlier, last = exercise.messages
    prompt = [*earlier, {**last, "content": join_content(last["content"], note)}]
    return {"prompt": prompt, "ability": exercise.item.tags["ability"], "source": exercise.item.id}


def _completion(answer: str) -> Json:
    return {"completion": [{"role": "assistant", "content": answer}], **WITHOUT_THINKING}


def _hint(exercise: Exercise) -> Json:
    return {"privileged_context": f"The right reply is: {exercise.answer}"}


def _truth(exercise: Exercise) -> Json:
    question = exercise.question
    truth = {
        "story": exercise.item.story,
        "question": question.text,
        "format": question.format,
        "options": list(question.options),
        "right": sorted(question.right),
        "in_json": exercise.in_json,
    }
    return {"answer": exercise.answer, "truth": truth}
