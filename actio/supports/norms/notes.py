"""What a scene asks of the norms, and how a norm is put to the model."""

from collections.abc import Iterable
from itertools import islice, takewhile

from actio.memory.words import terms
from actio.supports.base import Note, Scene
from actio.supports.norms.norm import Match, Norm
from actio.supports.norms.starter import Language
from actio.text import estimate_tokens, quote, script_of

_FEW_WORDS = 2
_SHORT_MESSAGE = 80
_EARLIER_LINES = 8
_CHARACTERS = 2000
_PASSAGE_TOKENS = 150
_LONGEST_SECTION = 100
_HANDBOOKS = (".md", ".markdown", ".txt")
_WORDING = {
    "en": ("A rule here", "A common norm", "Exceptions", "Source"),
    "zh": ("这里的规定", "通行的规范", "例外", "来源"),
}


def queries_of(scene: Scene) -> list[str]:
    """The last message; and if it is as bare as "What should I do?", it after the one before."""
    asked = [line.text for line in scene.earlier if line.role == "user"]
    if asked and len(scene.text) < _SHORT_MESSAGE and len(terms(scene.text)) <= _FEW_WORDS:
        return [scene.text, f"{asked[-1]} {scene.text}"]
    return [scene.text]


def language_of(query: str) -> Language:
    return "zh" if script_of(query) == "chinese" else "en"


def background_of(scene: Scene) -> str:
    """Where else a culture may have been stated. The model's own guesses do not count."""
    asked = [line.text for line in scene.earlier if line.role == "user"][-_EARLIER_LINES:]
    return "\n".join(text[:_CHARACTERS] for text in (scene.system, *asked, scene.text))


def in_its_passage(match: Match, before: Iterable[Norm]) -> Match:
    """Actio 0.1 stored a list's items apart from the line above them, which may forbid them.

    Its rows keep only their order, so such a norm is shown after those above it in its section.
    """
    if match.gist is not None or not (match.source or "").casefold().endswith(_HANDBOOKS):
        return match
    near = islice(before, _LONGEST_SECTION)
    section = [*takewhile(lambda n: (n.source, n.topic) == (match.source, match.topic), near)]
    passage, tokens = [match.text], _PASSAGE_TOKENS
    for norm in section:
        if (tokens := tokens - estimate_tokens(norm.text)) < 0:
            passage += ["…", section[-1].text]
            break
        passage.append(norm.text)
    return match.model_copy(update={"text": " • ".join(reversed(passage))})


def note_for(match: Match, language: Language) -> Note:
    own, common, exceptions, source = _WORDING[language]
    about = ", ".join(filter(None, [match.topic, match.culture]))
    label = common if match.scope == "starter" else own
    short = f"{label} ({quote(about)})" if about else label
    short += f": {quote(match.text)}"
    if match.exceptions:
        short += f" {exceptions}: {quote(match.exceptions)}"
    return Note(
        support="norms",
        text=f"{short} {source}: {quote(match.source or match.id)}",
        short=short,
        source=f"norm:{match.id}",
        score=match.score,
    )
