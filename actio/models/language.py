"""Which language a text in Latin letters is in, as far as a few words can show."""

from functools import cache
from typing import Any

_LATIN = ("en", "fr", "es", "de", "it", "pt", "nl", "pl", "tr", "sv", "id", "vi")
_SAMPLE = 300
# Fragments of English often look a little more like some other language.
_MARGIN = 9


def latin_language(text: str) -> str:
    """An ISO 639-1 code, which is `en` unless another is clearly likelier."""
    scores = dict(_identifier().rank(text[:_SAMPLE].lower().encode(errors="ignore")))
    best: str = max(scores, key=scores.__getitem__)
    return best if scores[best] - scores["en"] > _MARGIN else "en"


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    full = LanguageIdentifier.from_model_file(MODEL_FILE)
    full.set_languages(_LATIN)
    # It would hold on to the tables of all the other languages.
    tables = full.nb_ptc, full.nb_pc, full.nb_classes, full.tk_nextmove, full.tk_output
    return LanguageIdentifier(*tables, tk_row=full.tk_row)
