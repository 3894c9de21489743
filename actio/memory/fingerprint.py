"""Hashes by which a message that is sent again is recognised, even after its text is erased."""

import hashlib


def fingerprint(person: str, text: str) -> str:
    return f"{_hash(text.strip())[:24]}:{_hash(person)[:8]}"


def of_text(fingerprint: str) -> str:
    """The part that is the same whoever said it."""
    return fingerprint.partition(":")[0]


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
