"""Plays and judges episodes, several at a time, saving each step in the run's folder."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from actio.errors import ActioError
from actio.evaluation.side_by_side import side_by_side
from actio.lab.arguments import Progress
from actio.lab.play.agent import Player
from actio.lab.play.episode import Episode, Utterance
from actio.lab.play.judge import verdict_on
from actio.lab.play.prompt import next_turn, spoken
from actio.lab.play.quiz import answers_of
from actio.lab.play.task import seed_of
from actio.lab.play.voice import Voice, ends_the_run
from actio.models.completion import Json


class Setup(BaseModel):
    """All that decides what is said. A run's folder keeps to one."""

    agent: Player
    partner: Player
    turns: int
    max_tokens: int
    temperature: float
    seed: int
    extra_body: Json

    @property
    def players(self) -> tuple[Player, Player]:
        return self.agent, self.partner

    @property
    def title(self) -> str:
        return f"{self.agent} with {'itself' if self.partner == self.agent else self.partner}"

    def is_played(self, episode: Episode) -> bool:
        return len(episode.utterances) == self.turns and not episode.unquizzed


@dataclass(slots=True)
class Stage:
    """A call that fails is noted in its episode, and the next run tries it again."""

    setup: Setup
    folder: Path
    concurrency: int
    progress: Progress
    judged_sides: tuple[int, ...] = (0, 1)

    async def play(
        self, episodes: Sequence[Episode], voices: Sequence[Voice], title: str = "Playing"
    ) -> None:
        """`voices` are by side."""
        done, total = 0, sum(self.setup.turns - len(episode.utterances) for episode in episodes)

        async def play_out(episode: Episode) -> None:
            nonlocal done
            while len(episode.utterances) < self.setup.turns:
                voice = voices[episode.side_at(len(episode.utterances))]
                episode.utterances.append(await self._utterance(episode, voice))
                episode.save(self.folder)
                done += 1
                self.progress(title, done, total)
            for side in episode.unquizzed:
                fields = {"max_tokens": self.setup.max_tokens, **self.setup.extra_body}
                episode.answers[side] = await answers_of(episode, side, voices[side], fields)
                episode.save(self.folder)

        if total:
            self.progress(title, done, total)
        await self._each([e for e in episodes if not self.setup.is_played(e)], play_out)

    def unjudged(self, episodes: Sequence[Episode], judge: str) -> list[Episode]:
        played = filter(self.setup.is_played, episodes)
        return [e for e in played if self._unjudged_sides(e, judge)]

    def _unjudged_sides(self, episode: Episode, judge: str) -> list[int]:
        judges = [verdict and verdict.judge for verdict in episode.verdicts]
        return [side for side in self.judged_sides if judges[side] != judge]

    async def judge(
        self, episodes: Sequence[Episode], judge: Voice, title: str = "Judging"
    ) -> None:
        waiting, done = self.unjudged(episodes, judge.model), 0

        async def score(episode: Episode) -> None:
            nonlocal done
            try:
                for side in self._unjudged_sides(episode, judge.model):
                    episode.verdicts[side] = await verdict_on(episode, side, judge)
                    episode.save(self.folder)
            finally:
                done += 1
                self.progress(title, done, len(waiting))

        if waiting:
            self.progress(title, 0, len(waiting))
            await self._each(waiting, score)

    async def _utterance(self, episode: Episode, voice: Voice) -> Utterance:
        turn, setup = len(episode.utterances), self.setup
        own, partner = (episode.task.characters[(turn + step) % 2] for step in (0, 1))
        body = {
            "max_tokens": setup.max_tokens,
            "temperature": setup.temperature,
            "seed": seed_of(setup.seed, episode.id, turn),
            "stop": [f"\n{partner.first_name}:", f"\n{partner.name}:"],
            **setup.extra_body,
            "messages": next_turn(episode.task, episode.said),
        }
        given = {name: value for name, value in body.items() if value is not None}
        reply = await voice.speak({**given, "return_token_ids": True})
        text = spoken(reply.text, (own.name, own.first_name), cut=reply.cut)
        fields = {"text": text, "messages": reply.messages, "supports": reply.supports}
        with suppress(ValidationError):
            return Utterance(**fields, token_ids=reply.completion.get("prompt_token_ids"))
        return Utterance.model_validate(fields)

    async def _each(
        self, episodes: Sequence[Episode], step: Callable[[Episode], Awaitable[None]]
    ) -> None:
        waiting = iter(episodes)

        async def work() -> None:
            for episode in waiting:
                episode.error = None
                try:
                    await step(episode)
                except ActioError as error:
                    if ends_the_run(error):
                        raise
                    episode.error = error.message
                    episode.save(self.folder)

        await side_by_side(work, self.concurrency)
