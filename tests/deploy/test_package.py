"""What is published: the wheel, its declared needs, and the pinned versions."""

import ast
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.services import environment

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = [
    ROOT / name for name in PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
]
NEEDS = [Requirement(need) for need in PYPROJECT["project"]["dependencies"]]
EXTRAS = PYPROJECT["project"]["optional-dependencies"]


def test_the_wheel_holds_every_file_and_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        packed = set(wheel.namelist())
    assert {path.parent for path in ROOT.glob("services/*/__init__.py")} <= set(PACKAGES)
    sources = {
        path.relative_to(package.parent).as_posix()
        for package in PACKAGES
        for path in package.rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert sources - packed == set()

    command = [sys.executable, "-m", "actio", "skills", "show", "apology"]
    script = "import actio; print(actio.__file__)"
    options = {"cwd": tmp_path / "site", "env": environment(data=tmp_path), "text": True}
    assert str(tmp_path) in subprocess.check_output([sys.executable, "-c", script], **options)
    assert "apology" in subprocess.check_output(command, **options)


def test_every_imported_package_is_declared():
    imported = set()
    for path in (path for package in PACKAGES for path in package.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    foreign = imported - sys.stdlib_module_names - {package.name for package in PACKAGES}
    optional = [Requirement(need) for extra in EXTRAS.values() for need in extra]
    declared = {canonicalize_name(need.name) for need in (*NEEDS, *optional)}
    sources = packages_distributions()
    undeclared = {
        module
        for module in foreign
        if not declared & set(map(canonicalize_name, sources.get(module, [module])))
    }
    assert undeclared == set()


def test_the_pins_are_plain_and_cover_every_need():
    lines = (ROOT / "constraints.txt").read_text().splitlines()[1:]
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", line) for line in lines)
    pins = {canonicalize_name(line.partition("==")[0]): line.partition("==")[2] for line in lines}
    unmet = [
        str(need)
        for need in (*NEEDS, *map(Requirement, EXTRAS["dev"] + EXTRAS["train"]))
        if need.name != "actio-runtime"
        if not (pin := pins.get(canonicalize_name(need.name))) or pin not in need.specifier
    ]
    assert unmet == [], "install these in .venv, and run scripts/pin"
