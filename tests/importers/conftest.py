import json

import pytest
from typer.testing import CliRunner

from actio.cli.app import app


@pytest.fixture
def run_import(gateway_data, place):
    """Imports into the running gateway's store, and returns what was printed."""

    def run(platform, path, *flags):
        where = ["--space", place.name, "--data", str(gateway_data)]
        command = ["import", platform, str(path), *where, *flags]
        return CliRunner().invoke(app, command, catch_exceptions=False).stdout

    return run


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content))
        return file

    return save


@pytest.fixture
def told(place):
    def note(person, text):
        place.room(f"dm-{person}", kind="direct")
        body = {"person": person, "conversation": f"dm-{person}", "text": text}
        return place.call("POST", "recall", json=body)["note"]

    return note


@pytest.fixture
def said(place):
    def events(conversation):
        log = place.call("GET", "conversations", conversation, "events")["events"]
        return [event for event in log if event["type"] == "say"]

    return events
