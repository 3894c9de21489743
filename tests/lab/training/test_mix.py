from datetime import UTC, datetime

import pytest

from actio.errors import InvalidRequestError
from actio.evaluation.outcome import Exchange, Outcome
from actio.evaluation.report import Report, Setup
from actio.lab.training.mix import Mix


def diagnosed(folder, *answers, **options):
    """Each answer is a set's name, an ability or None, and its items' statuses."""
    listed = [(name, ability, s) for name, ability, statuses in answers for s in statuses.split()]
    outcomes = [
        Outcome(
            dataset=name,
            item=str(position),
            position=position,
            story_key=str(position),
            facets={"ability": ability} if ability else {},
            arm=arm,
            exchanges=[Exchange(question="?", expected="", status=status)],
        )
        for position, (name, ability, alone) in enumerate(listed)
        for arm, status in (("alone", alone), ("actio", "right"))
    ]
    names = dict.fromkeys(("model", "upstream", "judge"), "m")
    setup = Setup(
        started=datetime.now(UTC),
        planned=len(listed),
        options=options,
        settings={},
        profile=None,
        lessons=0,
        versions={},
        **names,
    )
    (folder / "report.json").write_text(Report.of(setup, outcomes).model_dump_json())
    return Mix.diagnosed(folder)


def test_shares_follow_the_failures_of_the_model_alone(tmp_path):
    mix = diagnosed(
        tmp_path,
        ("probes", "mentalizing", "wrong unparsed wrong right right"),
        ("probes", "interaction", "wrong wrong wrong" + " right" * 7),
        ("probes", "norms", "right right"),
    )

    assert mix.shares == pytest.approx({"mentalizing": 0.6, "interaction": 0.3, "norms": 0.1})
    assert Mix.diagnosed(tmp_path / "report.json") == mix


def test_other_sets_count_for_the_nearest_plot_or_are_named(tmp_path):
    mix = diagnosed(
        tmp_path,
        ("ToMBench", "belief", "wrong"),
        ("ToMBench", "emotion", "wrong"),
        ("ToMBench", "desire", "right"),
        ("BigToM", "forward belief", "right"),
        ("FANToM", None, "wrong wrong right right right"),
    )

    assert mix.shares == pytest.approx({"mentalizing": 0.5, "interaction": 0.4, "norms": 0.1})
    assert mix.untaught == ["emotion"]


def test_a_failed_call_is_no_failure_of_the_models(tmp_path):
    mix = diagnosed(tmp_path, ("mine", "norms", "error error right"), ("mine", "belief", "right"))

    assert mix.shares == pytest.approx(Mix.even().shares)


def test_a_run_on_one_ability_counts_for_it(tmp_path):
    mix = diagnosed(tmp_path, ("probes", "norms", "wrong"), only={"ability": "norms"})

    assert mix.shares["norms"] == pytest.approx(1 / 1.2)


def test_an_untagged_set_leaves_the_mix_even_and_is_named(tmp_path):
    mix = diagnosed(tmp_path, ("mine", None, "wrong"))

    assert (mix.shares, mix.untaught) == (pytest.approx(Mix.even().shares), ["mine"])


@pytest.mark.parametrize("content", [None, b"", b"<html>", b"[]", b'{"sft": {}}', b"\xff\xfe"])
def test_what_is_no_report_is_refused(tmp_path, content):
    if content is not None:
        (tmp_path / "report.json").write_bytes(content)

    with pytest.raises(InvalidRequestError, match=r"^diagnosis: .*report\.json"):
        Mix.diagnosed(tmp_path)
