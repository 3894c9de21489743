"""The docs' examples run, and their links lead somewhere."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# A page's examples run as one program, so that a later one may go on from an earlier.
EXAMPLES = [
    pytest.param("".join(blocks), id=page.name)
    for page in PAGES
    if (blocks := re.findall(r"^```python\n(.*?)^```", page.read_text(), re.S | re.M))
]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_runs(code, gateway, upstream, tmp_path, monkeypatch):
    monkeypatch.setenv("ACTIO_DATA", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    code = code.replace("http://127.0.0.1:8400", gateway)
    code = code.replace("http://127.0.0.1:8000/v1", upstream.url)

    exec(compile(code, "example", "exec"), {"__name__": "__main__"})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        assert file.exists(), target
        assert not anchor or anchor in anchors(file), target


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()

    assert [page for page in PAGES[1:] if str(page.relative_to(ROOT)) not in readme] == []


FIFTH_SUPPORT = """
import asyncio, sys
from actio.runtime.runtime import Runtime
from actio.runtime.turn import Turn
from actio.settings import Settings

async def main():
    runtime = Runtime(Settings(upstream=sys.argv[1], data="data"))
    body = {"messages": [{"role": "user", "content": "Hi"}], "actio": {"supports": ["brevity"]}}
    await runtime.run(turn := Turn.for_completion(body))
    print(turn.trace.supports)
    await runtime.close()

asyncio.run(main())
"""


def test_a_fifth_support_is_one_folder_and_one_line(upstream, tmp_path):
    supports = shutil.copytree(ROOT / "actio", tmp_path / "actio") / "supports"
    page = (ROOT / "docs" / "architecture.md").read_text()
    (supports / "brevity").mkdir()
    (supports / "brevity/__init__.py").write_text(page.split("```py\n")[1].split("```")[0])
    names = supports / "__init__.py"
    names.write_text(names.read_text().replace('"norms"]', '"norms", "brevity"]'))

    command = [sys.executable, "-c", FIFTH_SUPPORT, upstream.url]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)

    assert (printed, upstream.prompt.endswith("Keep it short.")) == ("['brevity']\n", True)
