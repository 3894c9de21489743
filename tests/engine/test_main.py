import os
import socket
import subprocess

import pytest

from tests.engine.serving import COMMAND
from tests.services import free_port


def failure(*flags, **variables):
    command = [*COMMAND, "--port", str(free_port()), *map(str, flags)]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | variables)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_a_model_that_needs_the_network_fails_in_one_line():
    line = failure("--model", "someone/absent", HF_HUB_OFFLINE="1")
    assert "someone/absent is not in the cache and could not be downloaded" in line


def test_damaged_files_fail_in_one_line(tmp_path):
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (tmp_path / name).write_text("{")
    assert "could not be loaded" in failure("--model", tmp_path)


@pytest.mark.parametrize("port", ["busy", 70000])
def test_an_unusable_port_fails_in_one_line(port):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        line = failure("--port", taken.getsockname()[1] if port == "busy" else port)
    assert "cannot listen on 127.0.0.1" in line
