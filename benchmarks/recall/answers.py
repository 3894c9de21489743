"""A real model's answers to a chat's questions: with the recent turns alone, and with Actio."""

import hashlib
import json
import os
from pathlib import Path

import httpx

from actio.evaluation.talk import Question, Space
from benchmarks.recall.cases import readable
from benchmarks.recall.finding import Prompt

RECENT_TURNS = 24


class Answerer:
    """Appends each answer to `log`, and asks nothing again that the log already holds."""

    def __init__(self, upstream: str, model: str, log: Path) -> None:
        self._url = f"{upstream.rstrip('/')}/chat/completions"
        self._model = model
        self._log = log
        log.touch()
        rows = map(json.loads, log.read_bytes().splitlines())
        self._known: dict[str, str] = {row["request"]: row["answer"] for row in rows}

    def answer(self, space: Space, question: Question, note: str = "") -> str:
        messages = [
            {"role": "system", "content": _setting(space, question)},
            {"role": "user", "content": f"{question.text}\n\n{note}".strip()},
        ]
        body = {"model": self._model, "messages": messages, "temperature": 0, "max_tokens": 100}
        request = hashlib.sha256(json.dumps(body).encode()).hexdigest()
        if request not in self._known:
            key = os.environ.get("ACTIO_UPSTREAM_KEY")
            headers = {"Authorization": f"Bearer {key}"} if key else {}
            response = httpx.post(self._url, json=body, headers=headers, timeout=3600)
            answer = response.raise_for_status().json()["choices"][0]["message"]["content"] or ""
            self._known[request] = answer
            row = {"request": request, "id": question.id, "actio": bool(note), "answer": answer}
            with self._log.open("a") as log:
                print(json.dumps(row), file=log)
        return self._known[request]


def _setting(space: Space, question: Question) -> str:
    here = [e for e in readable(space, question) if e.conversation == question.conversation]
    return "\n".join(
        [
            f"You are a team's assistant. Answer {space.names[question.asker]} briefly.",
            f"Today is {question.time:%A %d %B %Y}. The latest messages in this conversation:",
            *map(space.show, here[-RECENT_TURNS:]),
        ]
    )


def verdict(question: Question, answer: str) -> str:
    """A right answer may also name the old value, as in "it moved from Monday"."""
    said = Prompt(answer)
    if all(map(said.matches, question.right)):
        return "right"
    return "stale" if any(map(said.matches, question.stale)) else "wrong"
