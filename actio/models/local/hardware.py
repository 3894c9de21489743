"""Choose the device and the number format from the machine."""

from pathlib import Path

import psutil
import torch

_CGROUP = Path("/sys/fs/cgroup")


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def best_dtype(device: torch.device) -> torch.dtype:
    if device.type == "cpu":
        return torch.bfloat16 if cpu_has_bfloat16() else torch.float32
    if device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False):
        return torch.bfloat16
    return torch.float16


def cpu_has_bfloat16() -> bool:
    """Whether bfloat16 is native. Emulated, it is several times slower than float32."""
    return bool(torch.cpu._is_avx512_bf16_supported())


def batches_calls(device: torch.device) -> bool:
    """Whether one call for all replies is worth the padding, copying and sorting that it needs."""
    return device.type != "cpu"


def free_memory(device: torch.device) -> int:
    """Bytes that tensors on `device` could still take."""
    if device.type == "cuda":
        return torch.cuda.mem_get_info(device)[0]
    available, allowed = int(psutil.virtual_memory().available), _left_in_container()
    return available if allowed is None else min(available, allowed)


def _left_in_container() -> int | None:
    """psutil sees the host's memory. Cached files count as used, but would make way."""
    try:
        limit, used = (int((_CGROUP / f"memory.{name}").read_text()) for name in ("max", "current"))
        counts = dict(map(str.split, (_CGROUP / "memory.stat").read_text().splitlines()))
        return max(limit - used + int(counts["active_file"]) + int(counts["inactive_file"]), 0)
    except (OSError, ValueError, KeyError):  # No cgroup v2, or the limit is "max".
        return None
