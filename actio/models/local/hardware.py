"""Choose the device and the number format from the machine."""

import psutil
import torch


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


def free_memory(device: torch.device) -> int:
    """Bytes that tensors on `device` could still take."""
    if device.type == "cuda":
        return torch.cuda.mem_get_info(device)[0]
    return int(psutil.virtual_memory().available)
