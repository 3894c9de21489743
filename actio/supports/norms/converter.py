"""The program that converts a document: its bytes come on stdin, and JSON goes to stdout.

It imports nothing of Actio's, so that it starts quickly.
"""

import asyncio
import csv
import io
import json
import os
import re
import resource
import sys
from itertools import islice
from typing import NoReturn

_MOST_MEMORY = 2**30
_MOST_UNPACKED = 2**27
_MOST_PIECES = 2**21
# Word's bullets are letters of a symbol font, which a PDF keeps as private characters.
_SYMBOL_BULLET = re.compile(r"(?:^#+)? {0,3}[\uf000-\uf0ff\x7f] +", re.MULTILINE)
# A reviewer's comment, which is not for the staff to be told; and the mark of a footnote.
_MARGIN = re.compile(r"\[\^cmt\d+\]:(?:\n+ {4}.*)*|\[cmt:\d+\]|\[\^\w+\](?::\s+)?")


def convert(content: bytes, kind: str) -> dict[str, str]:
    """Markdown, JSON for YAML, or for a workbook each sheet's CSV under its name."""
    if kind == "application/yaml":
        import yaml

        # Aliases can make a few lines endless.
        pieces = json.JSONEncoder(ensure_ascii=False).iterencode(
            yaml.load(content, yaml.BaseLoader)
        )
        return {"": "".join(islice(pieces, _MOST_PIECES))}
    if kind == "text/x-rst":
        content, kind = _rst_as_html(content), "text/html"

    import xberg

    config = xberg.ExtractionConfig(
        output_format="markdown",
        use_cache=False,
        disable_ocr=True,
        enable_quality_processing=False,
        max_archive_depth=0,
        html_options=xberg.ConversionOptions(extract_metadata=False, escape_misc=True),
        security_limits=xberg.SecurityLimits(max_archive_size=_MOST_UNPACKED),
    )
    given = xberg.ExtractInput(kind="bytes", bytes=content, mime_type=kind)
    [document] = asyncio.run(xberg.extract(given, config)).results
    if "spreadsheet" in kind or "excel" in kind:
        names = re.findall("^## (.*)", document.content, re.MULTILINE)
        sheets = zip(names, document.tables, strict=True)
        return {name: _csv(sheet.cells) for name, sheet in sheets if not name.endswith("(hidden)")}
    return {"": _SYMBOL_BULLET.sub("\n- ", _MARGIN.sub("", document.content))}


def _rst_as_html(content: bytes) -> bytes:
    """The converter's own reader cuts a list item where its line wraps."""
    from docutils.core import publish_parts

    quiet = {"report_level": 5, "halt_level": 5, "strip_comments": True, "_disable_config": True}
    inert = {"file_insertion_enabled": False, "raw_enabled": False, "toc_backlinks": False}
    parts = publish_parts(content.decode(), writer="html5", settings_overrides=quiet | inert)
    return f"<h1>{parts['title']}</h1>{parts['body']}".encode()


def _csv(rows: list[list[str]]) -> str:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def main() -> NoReturn:
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    os.nice(10)
    answer: dict[str, str] | str
    try:
        answer = convert(sys.stdin.buffer.read(), sys.argv[1])
    except Exception as error:  # A broken file raises whatever its parser does.
        answer = " ".join(str(error).split())[:200] or "it is too large"
    print(json.dumps(answer), flush=True)
    # The converter's threads can crash an interpreter that shuts down in the usual way.
    os._exit(0)


if __name__ == "__main__":
    main()
