"""One society, round by round. Rounds are synchronous: all act on the state that the last left."""

import random
from collections.abc import Sequence
from functools import partial

from actio.lab.society import metrics
from actio.lab.society.asker import seed_of
from actio.lab.society.crowd import Crowd
from actio.lab.society.intervention import Intervention, Rules, Voice
from actio.lab.society.network import Ties
from actio.lab.society.prompts import View
from actio.lab.society.round import OUTSIDE, Frame, Message, Metrics, Round, Words
from actio.lab.society.stages import Stages
from actio.lab.society.stand_in import StandIn

Acting = Stages | StandIn

_UNTOUCHED = Rules()
_EARLIER_MESSAGES = 2


class Society:
    def __init__(self, seed: int, crowd: Crowd, intervention: Intervention | None = None) -> None:
        self._seed = seed
        self._crowd = crowd
        self._intervention = intervention
        self._views: list[View] = []
        self._earlier: dict[frozenset[int], list[Message]] = {}
        self._last: Frame

    def absorb(self, played: Round) -> None:
        """Move on to the end of a round, new or saved."""
        self._last = frame = played.frame
        self._views = list(map(View, frame.opinions, played.words.reasons))
        # What two agents wrote each other is forgotten with the last tie between them.
        self._earlier = {
            pair: self._earlier.get(pair, [])
            for agent, targets in enumerate(frame.ties)
            for pair in (frozenset((agent, target)) for target in targets)
        }
        for message in played.words.delivered:
            if (thread := self._earlier.get(frozenset(message[:2]))) is not None:
                thread.append(message)
                del thread[:-_EARLIER_MESSAGES]

    async def begin(self, stages: Acting, ties: Ties) -> Round:
        """Round 0: opinions are dealt, and each agent gives its reasons."""
        opinions = stages.issue.first_opinions(len(ties))
        random.Random(seed_of(self._seed, "opinions")).shuffle(opinions)
        views = await self._crowd.each(
            lambda agent: stages.express(agent, opinions[agent]), len(ties)
        )
        return _round(0, views, ties, [], {"messages": 0}, stages)

    async def play(self, stages: Acting) -> Round:
        agents = len(self._views)
        rules = self._rules()
        spoken = await self._crowd.each(partial(self._speak, stages, rules), agents)
        ties = [targets for targets, _ in spoken]
        messages = [message for _, written in spoken for message in written]
        delivered = [message for message in messages if message.status == "delivered"]
        inboxes: list[list[str]] = [[] for _ in range(agents)]
        for message in delivered:
            inboxes[message.target].append(message.text)

        async def listen(agent: int) -> View | None:
            own, inbox = self._views[agent], inboxes[agent]
            # Models favour the first or the last of a list, which must not be the same senders.
            random.Random(seed_of(stages.seed, "inbox", agent)).shuffle(inbox)
            return await stages.update(agent, own, inbox, rules[agent]) if inbox else own

        updated = await self._crowd.each(listen, agents)
        after = [view.opinion if view else None for view in updated]
        change = metrics.of_change(self._last, after, ties, delivered)
        views = [new or old for new, old in zip(updated, self._views, strict=True)]
        return _round(self._last.number + 1, views, ties, messages, change, stages)

    def _rules(self) -> list[Rules]:
        """Each agent's. An intervention reaches the same agents in every round."""
        rules = [_UNTOUCHED] * len(self._views)
        if self._intervention:
            reached = max(round(self._intervention.reach * len(rules)), 1)
            dice = random.Random(seed_of(self._seed, "reach"))
            for agent in dice.sample(range(len(rules)), reached):
                rules[agent] = self._intervention
        return rules

    async def _speak(
        self, stages: Acting, rules: Sequence[Rules], agent: int
    ) -> tuple[list[int], list[Message]]:
        """An agent's calls follow one another, while their common start is in the prefix cache."""
        views, own_rules = self._views, rules[agent]
        own, old = views[agent], self._last.ties[agent]
        dice = random.Random(seed_of(stages.seed, "ties", agent))
        taken = {agent} if own_rules.ties == "random" else {agent, *old}
        targets, messages = [], []
        for target in old:
            dropped = own_rules.ties == "random" or (
                own_rules.ties == "chosen"
                and not await stages.keeps(agent, target, own, views[target], own_rules)
            )
            if dropped and len(taken) < len(views):
                target = _stranger(dice, len(views), taken)
                taken.add(target)
            targets.append(target)
            if rules[target].deliver.allows(own.opinion, views[target].opinion):
                thread = self._earlier.get(frozenset((agent, target)), ())
                earlier = [(message.source == agent, message.text) for message in thread]
                addition = own_rules.prompts.message
                drafts = await stages.message(
                    agent, own, views[target], target, earlier=earlier, addition=addition
                )
                messages += [Message(agent, target, *draft) for draft in drafts]
        if own_rules.voice:
            messages += await self._address(stages, own_rules.voice, agent)
        return sorted(targets), messages

    async def _address(self, stages: Acting, voice: Voice, agent: int) -> list[Message]:
        view = View(voice.opinion, voice.reasons or stages.issue.scale[voice.opinion].meaning)
        messages: list[Message] = []
        for count in range(voice.messages):
            earlier = [(True, sent.text) for sent in messages if sent.status == "delivered"]
            other = self._views[agent]
            drafts = await stages.message(OUTSIDE, view, other, agent, count, earlier=earlier)
            messages += [Message(OUTSIDE, agent, *draft) for draft in drafts]
        return messages


def _stranger(dice: random.Random, agents: int, taken: set[int]) -> int:
    while (drawn := dice.randrange(agents)) in taken:
        pass
    return drawn


def _round(
    number: int,
    views: list[View],
    ties: Ties,
    messages: list[Message],
    change: Metrics,
    stages: Acting,
) -> Round:
    opinions = [view.opinion for view in views]
    found = metrics.of_state(opinions, ties) | change | stages.cost().model_dump()
    # Adding 0 turns -0.0 into 0.0.
    tidy = {name: (value := found.get(name)) and round(value, 6) + 0 for name in metrics.COLUMNS}
    return Round(
        tidy,
        Frame(number=number, opinions=opinions, ties=ties),
        Words(reasons=[view.reasons for view in views], messages=messages),
    )
