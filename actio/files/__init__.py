"""Files as people save them: their text, the JSON in it, or its table."""

from actio.files.json_values import json_entries, json_values
from actio.files.table import (
    Header,
    Line,
    column_name,
    delimiter_of,
    lines_of,
    lines_under,
    possible_headers,
    read_table,
    records_under,
)
from actio.files.text import BadLineError, decode, faults_in, read_text

__all__ = [
    "BadLineError",
    "Header",
    "Line",
    "column_name",
    "decode",
    "delimiter_of",
    "faults_in",
    "json_entries",
    "json_values",
    "lines_of",
    "lines_under",
    "possible_headers",
    "read_table",
    "read_text",
    "records_under",
]
