"""The log reads like a tuple, at every length."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labwidget.core.log import Log


@given(st.lists(st.integers(0, 70), max_size=6), st.slices(150))
def test_a_log_agrees_with_a_tuple(batches, cut):
    log, plain = Log(), ()
    for batch in batches:
        events = tuple(range(len(plain), len(plain) + batch))
        earlier, before = log, plain
        log, plain = log.plus(events), plain + events
        assert earlier == before
    assert (len(log), tuple(log), hash(log), log[cut]) == (
        len(plain),
        plain,
        hash(plain),
        plain[cut],
    )
    assert [log[-k - 1] for k in range(len(log))] == list(reversed(log)) == list(reversed(plain))
    assert pickle.loads(pickle.dumps(log)) == log
    with pytest.raises(IndexError):
        log[len(plain)]
