"""Memory that loading a model borrowed."""

import ctypes


def trim_heap() -> None:
    """glibc would keep what was freed, where it lies between things that stay."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
