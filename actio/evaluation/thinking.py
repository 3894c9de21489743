"""Turns a model's thinking mode on, and tells whether it was used."""

from actio.models.completion import TOKEN_LIMITS, Json, first_message
from actio.models.messages import speech_of, text_of, thoughts_of

# A template may write an empty thought, whose tags take about this many characters.
_TAGS_ALONE = 32


def with_thinking(body: Json, allowance: int) -> Json:
    """Outranks a body that turns thinking off, and keeps an effort that it states."""
    switches = {**body.get("chat_template_kwargs", {}), "enable_thinking": True}
    effort = body.get("reasoning_effort", "none")
    return {
        **body,
        **{limit: allowance for limit in TOKEN_LIMITS if limit in body},
        "chat_template_kwargs": switches,
        "reasoning_effort": "medium" if effort == "none" else effort,
    }


def has_thought(completion: Json) -> bool:
    """A server gives the thought a field, leaves it in the text, or hides it and counts it."""
    message = first_message(completion)
    details = (completion.get("usage") or {}).get("completion_tokens_details") or {}
    return (
        any(map(str.strip, thoughts_of(message).values()))
        or len(text_of(message).strip()) - len(speech_of(message)) > _TAGS_ALONE
        or bool(details.get("reasoning_tokens"))
    )
