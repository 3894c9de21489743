"""Server-sent events, framed on bytes so that no character or Unicode line break splits one."""

import re

DONE = b"[DONE]"

_LINE_END = re.compile(rb"\r\n|\n|\r")
_BOM = b"\xef\xbb\xbf"


class EventFramer:
    """Takes packets as they come and returns the data of each event that they complete."""

    def __init__(self) -> None:
        self._unfinished = bytearray()
        self._data: list[bytes] = []
        self._after_carriage_return = False

    def feed(self, packet: bytes) -> list[bytes]:
        if not packet:
            return []
        if self._after_carriage_return:
            packet = packet.removeprefix(b"\n")
        self._after_carriage_return = packet.endswith(b"\r")
        *ends, rest = _LINE_END.split(packet)
        events = []
        for end in ends:
            line = bytes(self._unfinished + end).removeprefix(_BOM)
            self._unfinished.clear()
            if line.startswith(b"data:"):
                self._data.append(line[5:].strip())
            elif not line and self._data:
                # The data is JSON, where a space does for a line break and keeps it one line.
                events.append(b" ".join(self._data))
                self._data = []
        self._unfinished += rest
        return events

    def finish(self) -> list[bytes]:
        """The last event, from a server that closed without the blank line."""
        return self.feed(b"\r\n\r\n")


def frame(events: list[bytes]) -> bytes:
    return b"".join(b"data: %b\n\n" % data for data in events)
