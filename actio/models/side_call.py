"""Actio's own calls to the model, as against replies: to read, reflect, replay or evaluate."""

from actio.errors import UpstreamError
from actio.models.completion import Json
from actio.models.quirks import apply_remedies, remedy_for
from actio.models.upstream import Upstream


async def side_call(upstream: Upstream, body: Json) -> Json:
    """With thinking off, which would use up a short answer, and mended where it is refused."""
    body = {"chat_template_kwargs": {"enable_thinking": False}, **body}
    remedies = [*upstream.remedies.get(body["model"], ())]
    while True:
        request = apply_remedies(body, remedies)
        try:
            completion = await upstream.complete(request)
        except UpstreamError as error:
            if not (remedy := remedy_for(error, request, own=True)) or remedy in remedies:
                raise
            remedies.append(remedy)
        else:
            upstream.remember(body["model"], remedies)
            return completion
