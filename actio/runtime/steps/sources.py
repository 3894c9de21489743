"""The events in a prompt, which may be taken back while the model writes."""

from collections.abc import Iterable

from actio.errors import ConflictError
from actio.memory.editing import repeats, terms_cut
from actio.memory.space import Space
from actio.models.completion import Json


class Sources:
    def __init__(self, space: Space, keys: Iterable[str], position: int) -> None:
        self.space = space
        self._position = position
        self._then = {key: space.events.get(key) for key in keys}

    def terms_cut(self, space: Space) -> set[str]:
        """The words that edits have taken out since. Raises `ConflictError` if any was erased."""
        cut: set[str] = set()
        for key, then in self._then.items():
            now = space.events.get(key)
            if then is None or now is None or now.erased or then.last_cut > self._position:
                raise _withdrawn()
            if now is not then:
                cut |= terms_cut(then.text, now.text)
        return cut

    def vouch_for(self, completion: Json, space: Space) -> None:
        """Raises `ConflictError` if the reply may hold words that were taken back."""
        messages = [choice.get("message") for choice in completion["choices"]]
        if (cut := self.terms_cut(space)) and repeats(cut, "", [*map(_words_in, messages)]):
            raise _withdrawn()


def _words_in(message: Json | None) -> list[object]:
    return [value for name, value in (message or {}).items() if value and name != "role"]


def _withdrawn() -> ConflictError:
    message = "Words that this reply drew on were taken back while it was written. Ask again."
    return ConflictError(message, code="source_erased")
