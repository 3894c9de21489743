"""The day's calls for reading, counted in the store so that all workers share them."""

from datetime import UTC, datetime

from actio.store import Mirror, Row, Store


class Allowance(Mirror):
    def __init__(self, store: Store, calls_a_day: int) -> None:
        self.calls_a_day = calls_a_day
        super().__init__(store, "reader-calls")

    def reset(self) -> None:
        self._day, self._calls = "", 0

    def apply(self, rows: list[Row]) -> None:
        for row in rows:
            self._day, calls = row.value.decode().split()
            self._calls = int(calls)

    @property
    def spent(self) -> int:
        """Since midnight, UTC."""
        return self._calls if self._day == _today() else 0

    async def take(self, calls: int = 1) -> bool:
        """False if none are left today."""

        def count() -> tuple[dict[str, bytes], bool]:
            if self.spent >= self.calls_a_day:
                return {}, False
            return {"spent": f"{_today()} {self.spent + calls}".encode()}, True

        return await self.transact(count)


def _today() -> str:
    return datetime.now(UTC).date().isoformat()
