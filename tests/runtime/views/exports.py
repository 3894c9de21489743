from actio.runtime.views import export as lazy
from actio.runtime.views.lazy_json import write_json


async def export(space, log, person=None, meanwhile=None):
    """The whole export. `meanwhile` is awaited with all that was sent, after each piece."""
    sent = bytearray()

    async def send(piece):
        sent.extend(piece)
        if meanwhile:
            await meanwhile(bytes(sent))

    last = await write_json(lazy.export(space, log, person), space, send)
    return lazy.Export.model_validate_json(sent + last)
