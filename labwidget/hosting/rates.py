"""Limits how fast something may be done, with token buckets."""

import time

Rate = tuple[float, float]  # a burst, and then so many a second

_MOST_ADDRESSES = 10_000


class Bucket:
    def __init__(self, rate: Rate) -> None:
        self._burst, self._refill = rate
        self._level, self._at = self._burst, time.monotonic()

    def spend(self, amount: float) -> float:
        """Take something out. Return the seconds until the bucket is out of debt, or 0."""
        now = time.monotonic()
        self._level = min(self._burst, self._level + (now - self._at) * self._refill) - amount
        self._at = now
        return max(0.0, -self._level / self._refill)

    @property
    def is_empty(self) -> bool:
        self.spend(0)
        return self._level < 1


class Buckets(dict[str, Bucket]):
    """A bucket for each address. The oldest is forgotten when there are very many."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate

    def __missing__(self, address: str) -> Bucket:
        if len(self) >= _MOST_ADDRESSES:
            del self[next(iter(self))]
        return self.setdefault(address, Bucket(self._rate))
