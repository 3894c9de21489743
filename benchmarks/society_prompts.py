"""Is it the model that keeps agents still, or the prompts? Asks a run of `moves` in other ways.

    python -m benchmarks.society_prompts MOVES

It starts the embedded engine, unless ACTIO_UPSTREAM is the base URL of a server with the model.
"""

import asyncio
import re
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from actio.cli.long_run import engine, patient, until_stopped
from actio.lab.estimate import Estimate
from actio.lab.runs import read
from actio.lab.society.asker import Asker, seed_of
from actio.lab.society.journal import Journal
from actio.lab.society.moves import Effect, Meeting, Moves
from actio.lab.society.prompts import Form, Prompts, Question
from actio.models.upstream import Upstream
from actio.settings import Settings, load_settings


def reasons_first(update: Question) -> Question:
    """The opinion is chosen after the agent has answered the message, and not before."""
    head, _, _ = update.prompt.rpartition("\n")
    task = 'Answer in JSON. In "reasons", weigh the messages in a sentence or two. Then set '
    task += '"opinion" to the one that you hold now.'
    fields = dict(reversed(update.form.fields.items()))
    return Question(Form("update", fields, update.form.max_tokens), f"{head}\n{task}")


def unlabelled(update: Question) -> Question:
    """The agent is shown its reasons, and no opinion to copy."""
    prompt = re.sub(r"^Your opinion is .*\n", "", update.prompt, flags=re.MULTILINE)
    return update._replace(prompt=prompt).first_choice()


def stop(tie: Question) -> Question:
    """The tie's question turned round. A model that says yes to anything now drops every tie."""
    head, _, _ = tie.prompt.rpartition("\n")
    task = 'Do you want to stop talking with them? Answer in JSON, with "stop": true or false.'
    return Question(Form("tie", {"stop": {"type": "boolean"}}), f"{head}\n{task}")


async def measure(settings: Settings, moves: Moves, folder: Path) -> None:
    design, wordings = moves.design, {"reasons first": reasons_first, "unlabelled": unlabelled}
    prompts = Prompts(design.issue, design.words)
    key = settings.upstream_key and settings.upstream_key.get_secret_value()
    upstream = Upstream(settings.upstream or "", key or None, settings.upstream_timeout)

    async def ask_again(number: int, meeting: Meeting) -> None:
        update = prompts.update(meeting.receiver, [meeting.message], None)
        for name, reword in wordings.items():
            answer = await asker.ask(reword(update), seed_of(number))
            meeting.ends[name] = [prompts.levels[answer["opinion"]]] if answer else []
        tie = stop(prompts.tie(meeting.sender, meeting.receiver, None))
        answer = await asker.ask(tie, seed_of(number))
        meeting.keeps["stop"] = [not answer["stop"]] if answer else []

    try:
        with closing(Journal(folder / ".prompts-journal")) as journal:
            asker = Asker(upstream, design.decoding, design.temperature, journal)
            await asyncio.gather(*(ask_again(*each) for each in enumerate(moves.meetings)))
    finally:
        await upstream.close()
    for name in ("", *wordings):
        effect = Effect.of(name, moves.meetings)
        print(f"{name or 'As it is'}: changed {effect.changed:.2f}, toward {effect.toward:.2f}")
    for name, (camp, sign) in ((n, c) for n in ("", "stop") for c in (("own", 1), ("other", -1))):
        met = (m for m in moves.meetings if sign * m.sender.opinion * m.receiver.opinion > 0)
        kept = Estimate.mean([(str(m.sender), keeps) for m in met for keeps in m.keeps[name]])
        print(f"Asked to {name or 'keep'}, ties kept with the {camp} camp: {kept:.2f}")


def main(folder: Path) -> None:
    moves = read(folder / Moves.FILE, Moves)
    settings = patient(load_settings(model=moves.design.model))
    with ExitStack() as stack:
        if not settings.upstream:
            settings = stack.enter_context(engine(settings))
        until_stopped(measure(settings, moves, folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
