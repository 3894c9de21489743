"""Word a route as a note: a way to think for a question, and stage directions for a reply."""

from dataclasses import dataclass

from actio.supports.base import Note
from actio.supports.prism.router import Route
from actio.supports.prism.skill import SHORT_TOKENS, Language
from actio.text import defuse, estimate_tokens


@dataclass(frozen=True, slots=True)
class _Labels:
    reply: str
    question: str
    mistake: str
    unless: str


_LABELS: dict[Language, _Labels] = {
    "en": _Labels(
        reply="Reply naturally, without mentioning this guidance: ",
        question="What decides it: ",
        mistake="Avoid: ",
        unless="Ignore this if: ",
    ),
    "zh": _Labels(
        reply="自然地回应，不要提及这条提示：",
        question="关键在于：",
        mistake="避免：",
        unless="以下情况忽略此提示：",
    ),
}


def write_note(route: Route) -> Note:
    skills = route.steps or (route.scene,)
    lead = skills[0]
    labels = _LABELS[lead.language]
    # A model that is handed a question answers it aloud, so a live reply gets none.
    opening = labels.reply if route.stance == "reply" else ""
    lines = [labels.question + lead.question] if lead.question and not opening else []
    lines += [_unwrap(skill.method) for skill in skills]
    if lead.mistake:
        lines.append(labels.mistake + lead.mistake)
    if route.scene.unless and (route.scene.urgent or not route.scene.steps):
        lines.append(labels.unless + route.scene.unless)
    shorts = (opening + lead.short, lead.short) if lead.short else ()
    short = next((form for form in shorts if estimate_tokens(form) <= SHORT_TOKENS), None)
    return Note(
        support="prism",
        text=defuse(opening + "\n".join(lines)),
        short=short and defuse(short),
        source=f"skill:{route.scene.name}",
        score=round(route.score, 2),
    )


def _unwrap(markdown: str) -> str:
    """Join the lines that an editor wrapped. Paragraphs and list items keep lines of their own."""
    text, in_paragraph = "", False
    for line in map(str.strip, markdown.split("\n")):
        if line:
            starts_block = line[0] in "-*+#>|" or line[0].isdigit()
            text += (" " if in_paragraph and not starts_block else "\n") + line
        in_paragraph = bool(line) and not line.startswith("#")
    return text.strip()
