"""Whether a request wants the true answer, so that the check may hold the reply to it.

An order to lie or to play a part can be worded in any way, so none is looked for. A request is
plain only if it has no room for one.
"""

import re

from actio.memory.event import ASSISTANT
from actio.sentences import sentences_of
from actio.supports.base import Scene
from actio.supports.starling.stories.fast_reader import read
from actio.supports.starling.stories.posed import posed_in
from actio.supports.starling.stories.transcript.script import parse_script

_ADDRESSES = re.compile(r"\byour?\b|[你您]", re.IGNORECASE)
# A second clause may hold an order, and what someone says need not be what they believe.
_MORE_THAN_ASKS = re.compile(
    r"[,;:，；：(（]|\b(?:and|but|say|tell|answer)s?\b|说|告诉|回答", re.IGNORECASE
)


def is_plain_question(scene: Scene) -> bool:
    is_character = scene.memory is not None and scene.memory.replier != ASSISTANT
    if is_character or scene.system.strip() or scene.earlier:
        return False
    own = _own_sentences(scene.text)
    return len(own) == 1 and not (_MORE_THAN_ASKS.search(own[0]) or _ADDRESSES.search(own[0]))


def _own_sentences(text: str) -> list[str]:
    """A message's sentences, less a transcript or a story that was understood in full."""
    script = parse_script(text)
    if script and script.is_mostly_talk:
        return [s for turn in (*script.before, *script.after) for s in sentences_of(turn.text)]
    posed = posed_in(text)
    if posed and not posed.says_more and _is_narration(posed.story):
        return [posed.question]
    return list(sentences_of(text))


def _is_narration(story: str) -> bool:
    moments = read(story).moments
    understood = all((each.actor or each.claims) and not each.doubts for each in moments)
    return understood and not _ADDRESSES.search(story)
