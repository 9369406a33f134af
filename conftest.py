"""Settings for the tests, and for the examples in the docs and docstrings."""

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    database=None,
    deadline=None,  # no test may fail for a slow machine
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(request):
    """Downloads are kept with the checkout, and not in the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LABWIDGET_CACHE", str(request.config.rootpath / "build" / "cache"))
        yield


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
