"""Takes the place of `Stages` with no model: agents act by the odds that `moves` measured."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from actio.errors import InvalidRequestError
from actio.lab.society.asker import Cost, seed_of
from actio.lab.society.intervention import Intervention, Rules
from actio.lab.society.issue import LEVELS, Issue
from actio.lab.society.manifest import Odds
from actio.lab.society.prompts import View
from actio.lab.society.stages import Draft

_WORDS = {level: f"(stand-in for the opinion {level})" for level in LEVELS}
_OPINIONS = {words: level for level, words in _WORDS.items()}
_PLACE = {level: place for place, level in enumerate(LEVELS)}


@dataclass(frozen=True, slots=True)
class StandIn:
    odds: Odds
    issue: Issue
    seed: int

    async def express(self, agent: int, opinion: int) -> View:
        return View(opinion, _WORDS[opinion])

    async def keeps(self, agent: int, target: int, own: View, other: View, rules: Rules) -> bool:
        odds = self.odds.keeps[rules.prompts.tie or ""][_PLACE[own.opinion]][_PLACE[other.opinion]]
        return self._dice("tie", agent, target).random() < odds

    async def message(
        self, agent: int, own: View, other: View, *key: int, **_: object
    ) -> list[Draft]:
        odds = self.odds.sends[_PLACE[own.opinion]][_PLACE[other.opinion]]
        sends = self._dice("message", agent, *key).random() < odds
        return [Draft("delivered", _WORDS[own.opinion])] * sends

    async def update(self, agent: int, own: View, messages: Sequence[str], rules: Rules) -> View:
        """The odds are of one message, so it heeds one. Their mean would be too neutral."""
        dice, odds = self._dice("update", agent), self.odds.ends[rules.prompts.update or ""]
        sender = _OPINIONS[dice.choice(messages)]
        [opinion] = dice.choices(LEVELS, odds[_PLACE[sender]][_PLACE[own.opinion]])
        return await self.express(agent, opinion)

    def cost(self) -> Cost:
        return Cost()

    def _dice(self, *key: object) -> random.Random:
        return random.Random(seed_of(self.seed, *key))


def check_wordless(intervention: Intervention) -> None:
    if intervention.prompts.message or (intervention.voice and intervention.voice.reasons):
        raise _refusal(intervention, "changes what messages say, and a stand-in writes none")


def check_measured(intervention: Intervention, odds: Odds) -> None:
    """A stand-in reads nothing, so words that were not measured would seem to have no effect."""
    check_wordless(intervention)
    added = intervention.prompts
    if (added.tie or "") not in odds.keeps or (added.update or "") not in odds.ends:
        cause = "has words that were not measured. Give it to `actio society moves`, and start anew"
        raise _refusal(intervention, cause)


def _refusal(intervention: Intervention, cause: str) -> InvalidRequestError:
    return InvalidRequestError(f"intervention: {intervention.name} {cause}.", param="intervention")
