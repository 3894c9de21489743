"""What an agent does: give reasons, keep or drop a tie, write a message, change its mind."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from actio.lab.society.asker import Asker, Cost, seed_of
from actio.lab.society.intervention import Rules
from actio.lab.society.issue import Issue
from actio.lab.society.prompts import Prompts, Question, View
from actio.models.completion import Json

TRIES = {"express": 4, "message": 4, "update": 3}
"""Generations that self-regulation may ask for."""

Advisor = Callable[[int, str], Awaitable[str]]
"""Takes an agent and its prompt, and returns the prompt with Actio's notes."""


class Draft(NamedTuple):
    status: Literal["delivered", "rejected", "unchecked"]
    text: str


@dataclass(slots=True)
class _Outcome:
    answer: Json | None = None
    refused: list[tuple[Literal["rejected", "unchecked"], Json]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Stages:
    """The stages of one round. A call's seed comes from `seed` and who the call is about."""

    asker: Asker
    issue: Issue
    prompts: Prompts
    self_regulation: bool
    seed: int
    advisor: Advisor | None = None

    async def express(self, agent: int, opinion: int) -> View:
        """An agent with no reasons that pass has the meaning of its opinion for them."""
        outcome = await self._generate(
            agent,
            self.prompts.express(opinion),
            lambda answer: self.prompts.check_reasons(View(opinion, answer["reasons"])),
        )
        meaning = self.issue.scale[opinion].meaning
        return View(opinion, outcome.answer["reasons"] if outcome.answer else meaning)

    async def keeps(self, agent: int, target: int, own: View, other: View, rules: Rules) -> bool:
        """With no answer, the tie stays."""
        question = await self._advised(agent, self.prompts.tie(own, other, rules.prompts.tie))
        answer = await self.asker.ask(question, seed_of(self.seed, "tie", agent, target))
        return answer is None or bool(answer["keep"])

    async def message(
        self,
        agent: int,
        own: View,
        other: View,
        *key: int,
        earlier: Sequence[tuple[bool, str]] = (),
        addition: str | None = None,
        optional: bool = True,
    ) -> list[Draft]:
        """All that the agent wrote. Only the last can have been delivered."""
        question = self.prompts.message(own, other, earlier, addition, optional=optional)

        def check(answer: Json) -> Question | None:
            silent = answer.get("send") is False
            return None if silent else self.prompts.check_message(own.opinion, answer["message"])

        outcome = await self._generate(agent, question, check, *key)
        drafts = [Draft(status, answer["message"]) for status, answer in outcome.refused]
        if outcome.answer and outcome.answer.get("send") is not False:
            drafts.append(Draft("delivered", outcome.answer["message"]))
        return drafts

    async def update(
        self, agent: int, own: View, messages: Sequence[str], rules: Rules
    ) -> View | None:
        """None if the model failed. If self-regulation passed no move, the view as it was."""

        def view_of(answer: Json) -> View:
            return View(self.prompts.levels[answer["opinion"]], answer["reasons"])

        outcome = await self._generate(
            agent,
            self.prompts.update(own, messages, rules.prompts.update),
            lambda answer: self.prompts.check_move(own, messages, view_of(answer)),
        )
        if outcome.answer:
            return view_of(outcome.answer)
        verdicts = [status for status, _ in outcome.refused]
        return own if verdicts == ["rejected"] * TRIES["update"] else None

    def cost(self) -> Cost:
        return self.asker.finish()

    async def _generate(
        self, agent: int, question: Question, check: Callable[[Json], Question | None], *key: int
    ) -> _Outcome:
        stage, outcome = question.form.stage, _Outcome()
        question = await self._advised(agent, question)
        for attempt in range(TRIES[stage]):
            seed = seed_of(self.seed, stage, agent, *key, attempt)
            answer = await self.asker.ask(question, seed)
            if answer is None:
                break
            doubt = check(answer) if self.self_regulation else None
            verdict = doubt and await self.asker.ask(doubt, seed_of(seed, "check"))
            if doubt is None or (verdict and verdict["answer"]):
                outcome.answer = answer
                break
            outcome.refused.append(("rejected" if verdict else "unchecked", answer))
            self.asker.counts["rejected"] += bool(verdict)
        return outcome

    async def _advised(self, agent: int, question: Question) -> Question:
        if self.advisor is None:
            return question
        return question._replace(prompt=await self.advisor(agent, question.prompt))
