from collections import Counter

import pytest

from actio.errors import ActioError
from actio.lab.society.issue import Issue
from tests.lab.society.agents import Agents, opinions

OWN = """
topic: whether to build the {new} café
scale:
  +2: {label: yes, meaning: Build it now.}
  1: {label: perhaps, meaning: Build it later.}
  0: {label: unsure, meaning: Either is fine.}
  -1: {label: hardly, meaning: Better not.}
  -2: {label: no, meaning: Never build it.}
"""


@pytest.mark.parametrize(
    "name", ["parties", "Gun Control", "gun_control", "abortion", "flat-earth"]
)
def test_the_papers_issues_are_built_in(name):
    opinions = Counter(Issue.load(name).first_opinions(1000))

    assert opinions == {-2: 100, -1: 200, 0: 400, 1: 200, 2: 100}


def test_rounding_favours_no_camp():
    issue = Issue.load("parties")

    for agents in range(2, 200):
        dealt = issue.first_opinions(agents)
        assert (len(dealt), sum(dealt)) == (agents, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_own_issue_is_put_to_the_agents(lab, upstream, tmp_path, encoding):
    (tmp_path / "cafe.yaml").write_text(OWN, encoding)
    upstream.default = Agents(
        message=lambda call: {"send": True, "message": "Hello."},
        update=lambda call: {"opinion": "no", "reasons": "Why."},
    )

    out = lab.run(agents=2, rounds=1, issue=tmp_path / "cafe.yaml")

    assert "whether to build the {new} café" in upstream.prompt
    assert set(opinions(out, 1).values()) == {-2}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWN.replace("  0:", "  # 0:"), "scale: level 0 is missing"),
        (OWN.replace("hardly", "No"), "scale: two levels have the same label"),
        (OWN + "shares: {2: 50, -2: 50}", "shares: they add up to 100, not 1"),
        (OWN.replace("Better not.", "''"), "scale.-1.meaning: is empty"),
        (OWN.replace("topic", "# topic"), "topic: is required"),
        (OWN.replace("  0:", "  1:"), "yaml:6: .*1 is given twice"),
    ],
)
def test_a_bad_issue_is_explained(tmp_path, text, message):
    (tmp_path / "cafe.yaml").write_text(text)

    with pytest.raises(ActioError, match=message):
        Issue.load(tmp_path / "cafe.yaml")
