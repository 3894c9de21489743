import pytest
import torch

from actio.models.local import hardware


@pytest.mark.parametrize(("limit", "is_bound"), [("5000", True), ("max", False), (None, False)])
def test_a_containers_limit_bounds_the_free_memory(tmp_path, monkeypatch, limit, is_bound):
    monkeypatch.setattr(hardware, "_CGROUP", tmp_path)
    if limit:
        (tmp_path / "memory.max").write_text(f"{limit}\n")
        (tmp_path / "memory.current").write_text("4000\n")
        (tmp_path / "memory.stat").write_text("anon 3500\nactive_file 200\ninactive_file 300\n")

    free = hardware.free_memory(torch.device("cpu"))

    assert free == 1500 if is_bound else free > 2**20
