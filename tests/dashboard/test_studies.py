"""The Lab and Society pages, and a trace's activations."""

import asyncio
import re
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from actio.lab import chase
from actio.lab.chasing import measuring
from actio.lab.society.paper import Paper, PaperIntervention, PaperRun
from actio.runtime.jobs.activations import ActivationReport
from actio.runtime.runtime import Runtime
from actio.settings import Settings
from tests.cli.running import actio
from tests.dashboard.parts import card
from tests.gateway.chats import complete, trace_of, user
from tests.lab import results
from tests.lab.society.agents import fickle, opinions
from tests.lab.society.conftest import Lab

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def home(gateway_data):
    yield gateway_data / "lab"
    shutil.rmtree(gateway_data / "lab", ignore_errors=True)


def apart(work):
    """Playwright's event loop has this thread."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(work).result()


def panel(page, title):
    return page.get_by_role("group", name=title, exact=True)


def fits_a_phone(page):
    return page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_lab_leads_from_no_runs_to_each_study(page, home):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/lab")
    expect(page.get_by_text("actio lab episodes")).to_be_visible()
    page.keyboard.press("7")
    expect(page.get_by_text("actio society run")).to_be_visible()
    folder = home / "Bo's 100% & 你"
    for result in (results.episodes(MARKUP + "w" * 200), results.synchrony(), results.subspace()):
        result.save(folder)

    page.keyboard.press("6")
    expect(page.get_by_role("list", name="Runs")).to_contain_text(MARKUP)
    page.keyboard.press("j")
    page.keyboard.press("Enter")

    expect(card(page, "Synchrony and the judge's score")).to_contain_text("r = 0.96, p = 0.179")
    page.get_by_label("Pair").select_option("3. pair C")
    expect(panel(page, "Swapped partner")).to_contain_text("0.300 (0.250 to 0.350)")
    expect(panel(page, "Bystander")).to_contain_text("includes 0")
    expect(page.locator("output").first).to_have_text("Layer 1 to layer 1: R² 0.600")
    page.get_by_label("R² by layer, direction 1").press("ArrowDown")
    expect(page.locator("output").first).to_have_text("Layer 0 to layer 1: R² 0.100")
    assert fits_a_phone(page)

    page.get_by_role("link", name="Subspace").click()
    page.get_by_label("Covariance by rank").press("ArrowRight")
    expect(card(page, "Covariance").get_by_role("cell")).to_have_text(["3.000", "2.300"])
    expect(card(page, "Covariance").locator("rect:not(.faint)")).to_have_count(2)
    page.get_by_role("link", name="Episodes").click()
    expect(panel(page, "Goal")).to_contain_text("3.502.50 to 4.50")
    assert fits_a_phone(page)

    page.get_by_role("link", name="Ablation").click()
    expect(page.locator("pre")).to_have_text(rf"actio lab ablate '{home}/Bo'\''s 100% & 你'")
    (folder / "ablation.json").write_text("{")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("ablation.json is damaged")
    results.ablation().save(folder)
    page.get_by_role("button", name="Try again").click()
    expect(panel(page, "Goal")).to_contain_text("Shared less control: −1.50 (−2.00 to −1.00)")


def test_a_chase_is_drawn_with_its_curves_and_paths(page, home, tmp_path, monkeypatch):
    monkeypatch.setattr(measuring, "GAMES", 2)
    monkeypatch.setattr(measuring, "STEPS", 120)
    found = chase(pairs=2, iterations=1, units=24, out=home / "tag", data=tmp_path)

    page.goto("/lab?run=tag")

    dimensions = f"{found.curves[0].social[-1].value:.2f}"
    expect(panel(page, "Shared dimensions")).to_contain_text(dimensions)
    expect(card(page, "A chase").locator("polyline")).to_have_count(2)


def test_a_society_is_drawn_round_by_round_beside_the_paper(page, home, upstream, tmp_path):
    upstream.default = fickle()
    upstream.default.message = lambda call: {"send": True, "message": f"Take {call.own} {MARKUP}"}
    lab = Lab(upstream, tmp_path)
    lab.out = home / "town"
    apart(lambda: (lab.run(agents=6, degree=2, rounds=2, replicates=2), lab.fork("ncb", at=1)))
    apart(lambda: lab.fork("ri", at=0))
    run = PaperRun(issue="parties", self_regulation=False, curves={"same_camp": {0: 0.2, 2: 0.485}})
    fork = PaperIntervention(name="ncb", polarization={}, change=-11.8)
    Paper(runs=[run], interventions=[fork], inconsistency=[]).save(lab.out)
    page.set_viewport_size({"width": 360, "height": 740})

    page.goto("/society?run=town")

    ties = card(page, "Ties within a camp")
    expect(ties.get_by_role("row", name="Observed")).to_contain_text(re.compile("% to .*48.5%"))
    expect(card(page, "Change in polarization")).to_contain_text("−11.8%")
    expect(card(page, "Change in polarization")).to_contain_text("The paper forked")
    expect(card(page, "Messages")).to_contain_text(MARKUP)
    assert fits_a_phone(page)
    tones = {2: "left", 1: "leaning-left", 0: "neutral", -1: "leaning-right", -2: "right"}
    assert opinions(lab.out, 0) != opinions(lab.out, 2)
    for key, number in (("End", 2), ("Home", 0)):
        page.get_by_label("Round", exact=True).and_(page.locator("input")).press(key)
        drawn = [f"tone-{tones[level]}" for level in opinions(lab.out, number).values()]
        expect(page.locator(".graph circle")).to_have_class(drawn)
    expect(page).to_have_url(re.compile("round=0"))
    page.get_by_role("button", name="The paper's curves").click()
    expect(ties).not_to_contain_text("Paper")
    expect(card(page, "Change in polarization")).not_to_contain_text("The paper forked")


def test_the_fork_command_works_as_shown_and_a_fork_that_died_is_marked(
    page, home, upstream, tmp_path
):
    upstream.default = fickle()
    lab = Lab(upstream, tmp_path)
    lab.out = home / "Bo's town"
    apart(lambda: lab.run(agents=4, degree=2, rounds=2))
    page.goto("/society?run=Bo's town")

    _, *words = shlex.split(page.locator("pre").inner_text())
    forked = actio(*words, data=tmp_path)
    assert forked.returncode == 0, forked.stderr
    (lab.out / "forks/ri-0/rounds/0002.jsonl").unlink()
    page.reload()

    expect(card(page, "Change in polarization")).to_contain_text("Unfinished: 1 of 2 rounds")
    expect(card(page, "Change in polarization").get_by_text("Rounds 1 to 2")).to_have_count(4)
    expect(panel(page, "Calls")).to_contain_text("with forks")


def test_activations_are_awaited_and_downloaded_with_the_key(page, http, upstream, gateway_data):
    trace = trace_of(http, complete(http, user("Hi."), actio={"activations": True}))["id"]
    page.add_init_script("sessionStorage.setItem('actio.key', 'sk-test')")
    page.goto(f"/traces/{trace}")
    expect(card(page, "Activations")).to_contain_text("No activation worker has finished it")

    async def save_as_a_worker():
        runtime = Runtime(Settings(upstream=upstream.url, data=gateway_data, redis=None))
        report = ActivationReport(status="saved", layers=[3], shape=[1, 1, 576])
        await runtime.activations.keep(trace, report, b"\xffstates")
        await runtime.close()

    apart(lambda: asyncio.run(save_as_a_worker()))
    page.reload()
    with page.expect_download() as download, page.expect_request("**/*.safetensors") as request:
        page.get_by_role("button", name="Download the states").click()

    assert request.value.headers["authorization"] == "Bearer sk-test"
    assert download.value.suggested_filename == f"{trace}.safetensors"
    assert download.value.path().read_bytes() == b"\xffstates"
