"""The key by which a router in front of several replicas keeps a conversation on one of them."""

from hashlib import blake2b

from actio.models.completion import Json
from actio.models.messages import text_of
from actio.runtime.turn import Turn

_OPENING_CHARACTERS = 2000


def routing_key(turn: Turn) -> str:
    """A hash, so that any id is safe in a header. An unnamed chat is known by how it opens."""
    trace = turn.trace
    if trace.conversation is not None:
        identity = [trace.space, trace.conversation]
    else:
        first: Json = next((m for m in turn.fields["messages"] if m["role"] == "user"), {})
        identity = [trace.space, None, text_of(first)[:_OPENING_CHARACTERS]]
    return blake2b(ascii(identity).encode(), digest_size=16).hexdigest()
