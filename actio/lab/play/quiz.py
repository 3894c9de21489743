"""An outcome that needs no judge: after the talk, each agent is asked for its partner's facts."""

from statistics import fmean

from actio.evaluation.marking import Reference
from actio.lab.play.episode import Episode
from actio.lab.play.prompt import afterwards
from actio.lab.play.voice import Voice
from actio.models.completion import Json

# Room for a sentence, and not for a list of guesses.
_MAX_TOKENS = 20


async def answers_of(episode: Episode, side: int, voice: Voice, extra_body: Json) -> list[str]:
    role, answers = episode.role_of(side), []
    # A penalty on repeats would count against the very words that were heard.
    fields = {name: v for name, v in extra_body.items() if not name.endswith("_penalty")}
    for fact in episode.task.characters[1 - role].facts:
        messages = afterwards(episode.task, episode.said, role, fact.question)
        body = {"max_tokens": _MAX_TOKENS, **fields, "temperature": 0, "messages": messages}
        reply = await voice.reply({name: v for name, v in body.items() if v is not None})
        answers.append(reply.text)
    return answers


def found(episode: Episode, side: int) -> float | None:
    """The share of its partner's facts that a side could give. None if it had none to find."""
    facts = episode.task.characters[episode.role_of(1 - side)].facts
    answered = zip(facts, episode.answers[side], strict=True)
    marks = [Reference(fact.answer).accepts(answer) for fact, answer in answered]
    return fmean(marks) if marks else None
