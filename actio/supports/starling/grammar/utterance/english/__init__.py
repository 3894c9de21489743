"""The rules for English messages."""

from actio.supports.starling.grammar.utterance.english.clauses import clauses

__all__ = ["clauses"]
