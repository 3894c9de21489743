"""One schema-constrained call a text, cached, and checked against the text each time."""

import hashlib
from dataclasses import dataclass

import orjson

from actio.errors import UpstreamError
from actio.models.completion import first_message
from actio.models.quirks import apply_remedies, remedy_for
from actio.models.upstream import Upstream
from actio.store import Store
from actio.supports.starling.belief import believe
from actio.supports.starling.moment import Claim, Reading
from actio.supports.starling.reading.model_reader.message import Message
from actio.supports.starling.reading.model_reader.prompt import Json
from actio.supports.starling.reading.model_reader.source import Rejection, rejection
from actio.supports.starling.reading.model_reader.story import MOST_SENTENCES, Story

LONGEST_TEXT = 8000


@dataclass(frozen=True, slots=True)
class ModelReading:
    reading: Reading
    """It has no moments if the model's answer was unusable."""
    rejected: tuple[Rejection, ...] = ()
    cached: bool = False


@dataclass(frozen=True, slots=True)
class ModelClaims:
    claims: tuple[Claim, ...]
    rejected: tuple[Rejection, ...] = ()
    cached: bool = False


class ModelReader:
    """Whatever the model writes, nothing is raised. A failed call raises `UpstreamError`.

    With a `cache_table`, the model's answer is written to that table of the store. It quotes the
    text, so the table must be dropped on erasure.
    """

    def __init__(self, upstream: Upstream, store: Store) -> None:
        self._upstream = upstream
        self._store = store

    async def read(
        self,
        text: str,
        question: str | None = None,
        *,
        model: str,
        cache_table: str | None,
        cache_salt: str | None = None,
    ) -> ModelReading:
        """A story's moments, and the belief asked for. One call serves every question."""
        if len(text) > LONGEST_TEXT:
            return ModelReading(Reading(()), (_TOO_LONG,))
        story = Story(text)
        if len(story.sentences) > MOST_SENTENCES:
            reason = f"the story has more than {MOST_SENTENCES} sentences"
            return ModelReading(Reading(()), (Rejection("", reason),))
        if not story.sentences:
            return ModelReading(Reading(()))
        content, cached = await self._answer(story.request(model), cache_table, cache_salt)
        answer = _parsed(content, "people", "events")
        if isinstance(answer, Rejection):
            return ModelReading(Reading(()), (answer,), cached)
        rejected: list[Rejection] = []
        moments = story.moments(answer, rejected)
        # A sentence that the model failed on may hold the very event that decides the belief.
        is_whole = not any(moment.doubts for moment in moments)
        belief = believe(moments, question, story.people) if question and is_whole else None
        return ModelReading(Reading(moments, belief), tuple(rejected), cached)

    async def claims(
        self,
        speaker: str,
        text: str,
        *,
        model: str,
        cache_table: str | None,
        cache_salt: str | None = None,
    ) -> ModelClaims:
        """The claims in one chat message. The speaker is each claim's holder."""
        if len(text) > LONGEST_TEXT:
            return ModelClaims((), (_TOO_LONG,))
        message = Message(speaker, text)
        if not message.sentences:
            return ModelClaims(())
        content, cached = await self._answer(message.request(model), cache_table, cache_salt)
        answer = _parsed(content, "claims")
        if isinstance(answer, Rejection):
            return ModelClaims((), (answer,), cached)
        rejected: list[Rejection] = []
        claims = message.claims(answer, rejected)
        return ModelClaims(claims, tuple(rejected), cached)

    async def _answer(
        self, request: Json, cache_table: str | None, cache_salt: str | None
    ) -> tuple[str, bool]:
        """The request is its own key, so a new prompt, schema or model is a new entry."""
        if cache_salt:
            request = request | {"cache_salt": cache_salt}
        key = hashlib.sha256(orjson.dumps(request)).hexdigest()
        if cache_table is not None:
            [stored] = await self._store.get(cache_table, [key])
            if stored:
                return stored.decode(), True
        message = first_message(await self._complete(request))
        content = message.get("content") if isinstance(message, dict) else None
        content = content if isinstance(content, str) else ""
        if cache_table is not None and content:
            await self._store.write(cache_table, {key: content.encode()})
        return content, False

    async def _complete(self, request: Json) -> Json:
        try:
            return await self._upstream.complete(request)
        except UpstreamError as error:
            if remedy_for(error, request) != "no_cache_salt":
                raise
            return await self._upstream.complete(apply_remedies(request, ["no_cache_salt"]))


_TOO_LONG = Rejection("", f"the text is longer than {LONGEST_TEXT} characters")


def _parsed(content: str, *lists: str) -> Json | Rejection:
    # A server that ignores the schema may leave reasoning or a code fence around the JSON.
    body = content.rpartition("</think>")[2].strip().removeprefix("```json").strip("`\n ")
    try:
        answer = orjson.loads(body)
    except orjson.JSONDecodeError:
        return rejection(content, "the JSON is cut short" if body[:1] == "{" else "it is not JSON")
    if isinstance(answer, dict) and all(isinstance(answer.get(name), list) for name in lists):
        return answer
    return rejection(content, "it does not fit the schema")
