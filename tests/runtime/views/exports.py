from actio.runtime.views import export as lazy
from actio.runtime.views.lazy_json import write_json


async def export(space, runtime, person=None, meanwhile=None):
    """The whole export. `meanwhile` is awaited with all that was sent, after each piece."""
    sent = bytearray()

    async def send(piece):
        sent.extend(piece)
        if meanwhile:
            await meanwhile(bytes(sent))

    document = lazy.export(space, runtime.traces, runtime.starling.reader, person)
    last = await write_json(document, space, send)
    return lazy.Export.model_validate_json(sent + last)
