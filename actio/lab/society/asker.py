"""Puts a question to the model, and returns a valid answer or none."""

import asyncio
import hashlib
from collections import Counter

import orjson
from pydantic import BaseModel

from actio.errors import UpstreamError
from actio.evaluation.prompt import Decoding
from actio.lab.society.journal import Journal
from actio.lab.society.prompts import Form, Question, Stage
from actio.models.completion import Json, first_message
from actio.models.mending import own_call
from actio.models.messages import text_of
from actio.models.upstream import Upstream
from actio.runtime.steps.generate.generator import usage_of
from actio.text import without_thoughts

PAUSES = (0.25, 1.0, 4.0)
"""Seconds before each further try at an upstream that is busy or failing."""

_LONGEST_PAUSE = 60
_PASSING = (408, 409, 429)
# Each such try takes minutes, so a silent upstream is not given all of them.
_SILENT = "upstream_timeout"
_ENOUGH_FAILURES = 20
_PROBE = Question(
    Form("check", {"answer": {"type": "boolean"}}),
    'Is 2 more than 1? Answer in JSON, with "answer": true or false.',
)


class Cost(BaseModel):
    calls: int = 0
    failed_calls: int = 0
    """Those that ended in an error, or in an answer that was not valid."""
    unanswered: int = 0
    """Questions whose every try failed."""
    rejected: int = 0
    """Answers that self-regulation turned down."""
    prompt_tokens: int = 0
    completion_tokens: int = 0


def seed_of(*key: object) -> int:
    """A seed that depends on nothing but the key, such as the order in which calls are made."""
    digest = hashlib.blake2b(orjson.dumps(key), digest_size=4).digest()
    return int.from_bytes(digest) >> 1


class Asker:
    """Serves one round. Raises `UpstreamError` once it is plain that the round is not worth saving.

    Valid answers go to the journal. Failures do not, so a run that is resumed asks those again.
    """

    def __init__(
        self, upstream: Upstream, decoding: Decoding, temperature: float, journal: Journal
    ) -> None:
        self.counts: Counter[str] = Counter()
        """Under the names of `Cost`."""
        self._upstream = upstream
        self._decoding = decoding
        self._temperature = temperature
        self._journal = journal
        self._asked: Counter[Stage] = Counter()
        self._unanswered: Counter[Stage] = Counter()
        self._completions = 0
        self._last_fault = ""

    async def ask(self, question: Question, seed: int) -> Json | None:
        stage = question.form.stage
        request = f"{self._decoding} {self._temperature} {seed} {question.prompt}"
        key = hashlib.blake2b(request.encode(), digest_size=16).hexdigest()
        if (entry := self._journal.take(key)) is None:
            entry = await self._try(question, seed)
            if entry["answer"] is not None:
                self._journal.add(key, entry)
        self.counts.update(entry["cost"])
        self._asked[stage] += 1
        answer: Json | None = entry["answer"]
        if answer is None:
            self.counts["unanswered"] += 1
            self._unanswered[stage] += 1
            if self._unanswered[stage] >= _ENOUGH_FAILURES:
                self._refuse_if_most(self._unanswered[stage], self._asked[stage])
        return answer

    def finish(self) -> Cost:
        self._refuse_if_most(self._unanswered.total(), self._asked.total())
        return Cost(**self.counts)

    def _refuse_if_most(self, unanswered: int, asked: int) -> None:
        if 2 * unanswered > asked:
            cause = f"{unanswered} of {asked} questions got no valid answer. {self._last_fault}"
            raise UpstreamError(cause)

    async def _try(self, question: Question, seed: int) -> Json:
        cost: Counter[str] = Counter()
        fault = None
        for pause in (*PAUSES, None):
            cost["calls"] += 1
            body = self._body(question, seed)
            try:
                completion, fault = await self._complete(body), None
            except UpstreamError as error:
                cost["failed_calls"] += 1
                self._last_fault, fault = _one_line(error), error
                if pause is None or not _may_pass(error):
                    break
                if error.code == _SILENT:
                    await self._require_life()
                await asyncio.sleep(error.pause(pause, _LONGEST_PAUSE))
                continue
            usage = usage_of(body, completion)
            cost["prompt_tokens"] += usage.prompt_tokens
            cost["completion_tokens"] += usage.completion_tokens
            if (answer := self._read(completion, question.form)) is not None:
                return {"answer": answer, "cost": cost}
            cost["failed_calls"] += 1
            # The same seed would give the same reply.
            seed = seed_of(seed)
        if fault:
            await self._require_life()
        return {"answer": None, "cost": cost}

    async def _require_life(self) -> None:
        """One question that fails is counted. An upstream that answers none stops the run."""
        before = self._completions
        for pause in (*PAUSES, None):
            try:
                await self._complete(self._body(_PROBE, 0))
            except UpstreamError as error:
                if pause is not None and _may_pass(error) and error.code != _SILENT:
                    await asyncio.sleep(error.pause(pause, _LONGEST_PAUSE))
                elif self._completions == before:
                    raise UpstreamError(_one_line(error), code=error.code) from error
            if self._completions > before:
                return

    async def _complete(self, body: Json) -> Json:
        completion = await own_call(self._upstream, body)
        self._completions += 1
        return completion

    def _body(self, question: Question, seed: int) -> Json:
        form = question.form
        fields: Json = {
            "temperature": self._temperature,
            "seed": seed,
            "max_tokens": form.max_tokens,
            "response_format": form.response_format,
        }
        return self._decoding.body([{"role": "user", "content": question.prompt}], **fields)

    def _read(self, completion: Json, form: Form) -> Json | None:
        """The whole reply must be the object. Only thinking and a code fence are taken off."""
        reply = text_of(first_message(completion)).strip()
        bare = reply if reply.startswith("{") else without_thoughts(reply)
        try:
            answer = orjson.loads(bare.removeprefix("```json").strip("`"))
        except orjson.JSONDecodeError:
            answer = None
        if isinstance(answer, dict) and form.accepts(answer):
            return {name: answer.get(name) for name in form.fields}
        cut = any(choice.get("finish_reason") == "length" for choice in completion["choices"])
        self._last_fault = (
            "The last reply ran out of tokens: turn thinking off, or raise max_tokens, with "
            "--extra-body."
            if cut
            else f"The last reply was {reply[:80]!r}. Does the upstream enforce a json_schema?"
        )
        return None


def _may_pass(error: UpstreamError) -> bool:
    return error.status in _PASSING or error.status >= 500


def _one_line(error: UpstreamError) -> str:
    words = " ".join(error.message.split())[:300]
    if not (error.code or words.startswith("The upstream")):
        words = f"The upstream answered {error.status}: {words}"
    return words if words.endswith((".", "?")) else f"{words}."
