"""An outcome that needs no judge: after the talk, each agent is asked for its partner's facts."""

from statistics import fmean

from actio.evaluation.marking import Reference
from actio.lab.play.episode import Episode
from actio.lab.play.prompt import afterwards
from actio.lab.play.voice import Voice
from actio.models.completion import Json


async def answers_of(episode: Episode, side: int, voice: Voice, fields: Json) -> list[str]:
    """`fields` are those of an utterance's request."""
    role, answers = episode.role_of(side), []
    # A penalty on repeats would count against the very words that were heard.
    kept = {name: v for name, v in fields.items() if v is not None and "_penalty" not in name}
    for fact in episode.task.characters[1 - role].facts:
        messages = afterwards(episode.task, episode.said, role, fact.question)
        reply = await voice.speak({**kept, "temperature": 0, "messages": messages})
        answers.append(reply.text)
    return answers


def found(episode: Episode, side: int) -> float | None:
    """The share of its partner's facts that a side could give. None if it had none to find."""
    facts = episode.task.characters[episode.role_of(1 - side)].facts
    answered = zip(facts, episode.answers[side], strict=True)
    marks = [Reference(fact.answer).is_held_by(answer) for fact, answer in answered]
    return fmean(marks) if marks else None
