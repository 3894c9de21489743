"""One entry of a file of norms, and how the columns of each known layout become a norm's fields."""

import re
from collections.abc import Container
from typing import Any, NamedTuple

from actio.files import column_name

_ALIASES = {
    "text": "norm rule rot norms rules guideline policy 规范 规则 规定 内容 文本",
    "exceptions": "exception 例外",
    "setting": "场景 场合",
    "role": "角色",
    "relationship": "关系",
    "power": "权力",
    "culture": "文化",
    "topic": "主题",
    "source": "来源",
    "space": "空间",
}
_NAMES = {field: [field, *aliases.split()] for field, aliases in _ALIASES.items()}
_KNOWN = {"situation", "behavior", *(name for names in _NAMES.values() for name in names)}
_CULTURE = re.compile(r"\b(?:country|religion) is (?!not\b)(.+)")
_ROLE = re.compile(r"PERSON\]?'s role is (?!not\b)(.+)")
_PARTY = re.compile(r"\[?\b(PERSON|OTHER)\b\]?")


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]
    item: str = ""
    """Its place in a JSON list, such as `[2]`."""
    gist: str = ""


def is_text_column(name: str) -> bool:
    return len(name) < 40 and column_name(name) in _NAMES["text"]


def text_column(names: Container[str]) -> str:
    return next((name for name in _NAMES["text"] if name in names), "")


def is_known_column(name: str) -> bool:
    return len(name) < 40 and column_name(name) in _KNOWN


def norm_fields(given: dict[str, Any]) -> tuple[dict[str, Any] | None, set[str]]:
    """A norm's fields, or None for an entry that its data set rejects; and the names not used."""
    row = {column_name(name): value for name, value in given.items()}
    used = {field: name for field, names in _NAMES.items() for name in names[::-1] if name in row}
    fields = {field: row[name] for field, name in used.items()}
    if "text" not in row:
        space = {"space": fields.get("space")}
        if "rot" in row and ("situation" in row or "rot_id" in row):
            rejected = str(row.get("rot_bad")).strip() in ("1", "1.0") or not row["rot"]
            rule = {"text": row["rot"], "source": "Social Chemistry 101", **space}
            return None if rejected else rule, set()
        if {"setting", "behavior", "constraints", "norm"} <= row.keys():
            return _norm_bank(row) | space, set()
        if "norm" in row and row.keys() & {"moral_action", "immoral_action"}:
            return {"text": row["norm"], "source": "Moral Stories", **space}, set()
    return fields, row.keys() - used.values() - {""}


def _norm_bank(row: dict[str, Any]) -> dict[str, Any]:
    setting, behavior, verdict, constraints = (
        str(row[name] or "").strip() for name in ("setting", "behavior", "norm", "constraints")
    )
    if verdict.casefold() not in ("expected", "normal", "taboo") or not behavior:
        raise ValueError("a NormBank row needs a behavior, and a norm of expected, normal or taboo")
    conditions = [part.strip() for part in constraints.split("[AND]") if part.strip()]
    text = f"It is {verdict.casefold()} to {behavior}"
    if conditions:
        text += " if " + _PARTY.sub(lambda p: f"the {p[1].lower()}", " and ".join(conditions))

    def stated(pattern: re.Pattern[str]) -> list[str]:
        return [found[1].replace("'", "") for c in conditions if (found := pattern.search(c))]

    tags = {"setting": setting, "role": stated(_ROLE), "culture": stated(_CULTURE)}
    return {"text": f"{text}.", "topic": setting, "source": "NormBank", **tags}
