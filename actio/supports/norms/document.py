"""Word, PDF, Excel, HTML and the like as text. A process of its own does it, within limits."""

import json
import subprocess
import sys
from pathlib import Path

from actio.files import decode

_OFFICE = "application/vnd.openxmlformats-officedocument"
_OPEN = "application/vnd.oasis.opendocument"
KINDS = {
    "docx": f"{_OFFICE}.wordprocessingml.document",
    "odt": f"{_OPEN}.text",
    "pdf": "application/pdf",
    "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    "xls": "application/vnd.ms-excel",
    "ods": f"{_OPEN}.spreadsheet",
    "html": "text/html",
    "rst": "text/x-rst",
    "yaml": "application/yaml",
}
MOST_CHARACTERS = 2_000_000
_SECONDS = 30


class BadFileError(Exception):
    """A fault that has no line."""


def converted(content: bytes, format: str) -> dict[str, str]:
    """As `converter.convert`, for one of the `KINDS`."""
    if format in ("html", "rst", "yaml"):
        content = decode(content).encode()
    command = [sys.executable, "-P", str(Path(__file__).with_name("converter.py")), KINDS[format]]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise BadFileError(f"it took over {_SECONDS} seconds to read; split it") from None
    answer = "it is damaged or too large" if done.returncode else json.loads(done.stdout)
    if isinstance(answer, str):
        raise BadFileError(f"it cannot be read as .{format} ({answer.rstrip('.')})")
    return {name: not_too_long(text) for name, text in answer.items()}


def not_too_long(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise BadFileError(f"it holds over {MOST_CHARACTERS:,} characters; split it")
    return text
