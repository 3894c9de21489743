import asyncio
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from actio.errors import UpstreamError
from actio.lab.society import asker
from actio.lab.society.crowd import Watcher
from actio.lab.society.options import ForkOptions, InconsistencyOptions, MovesOptions, RunOptions
from actio.lab.society.plan import InconsistencyPlan, MovesPlan, SocietyPlan
from actio.settings import Settings
from tests.lab.society.agents import Agents
from tests.scripted import MODEL


class Lab:
    """The commands, in this process and with no figures."""

    def __init__(self, upstream, folder):
        self._url = upstream.url
        self.out = folder / "out"
        self.settings = Settings(
            upstream=upstream.url, model=MODEL, data=folder / "data", redis=None
        )

    def run(self, **options):
        parsed = RunOptions.parse(**{"agents": 10, "rounds": 2, "out": self.out, **options})
        self._carry_out(SocietyPlan.to_run(parsed, self.settings))
        return self.plan.folder

    def fork(self, intervention, **options):
        parsed = ForkOptions.parse(intervention=[intervention], **options)
        self._carry_out(SocietyPlan.to_fork(self.out, parsed, self.settings))
        return self.plan.studies[-1].folder

    def inconsistency(self, **options):
        parsed = InconsistencyOptions.parse(**{"pairs": 2, "out": self.out, **options})
        return self._carry_out(InconsistencyPlan.of(parsed, self.settings))

    def moves(self, **options):
        parsed = MovesOptions.parse(**{"pairs": 1, "out": self.out.with_name("moves"), **options})
        return self._carry_out(MovesPlan.of(parsed, self.settings))

    def _carry_out(self, plan):
        self.plan, self.expected_calls = plan, plan.expected_calls()
        try:
            return asyncio.run(plan.carry_out(self.settings, Watcher()))
        except UpstreamError:
            # The calls that were cut off must reach the upstream now, and not in the next test.
            with closing(HTTPConnection(urlsplit(self._url).netloc)) as connection:
                connection.request("GET", "/v1/models")
                connection.getresponse().read()
            raise


@pytest.fixture
def lab(upstream, tmp_path, monkeypatch):
    monkeypatch.setattr(asker, "PAUSES", (0,) * len(asker.PAUSES))
    upstream.default = Agents()
    return Lab(upstream, tmp_path)


@pytest.fixture
def tables():
    folder = Path(__file__).parents[4] / "shared" / "data" / "polarization"
    if not folder.is_dir():
        pytest.skip("the paper's tables are not beside the checkout")
    return folder
