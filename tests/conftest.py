import os
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "fresh", settings.get_profile("seeded"), derandomize=False, print_blob=True, max_examples=2000
)
settings.load_profile("seeded")

os.environ["LANGUAGE"] = "en"  # for the commands and the browser, whatever this machine speaks

pytest.register_assert_rewrite("support")


@pytest.fixture
def ctrl_c():
    """A run that a shell put in the background ignores Ctrl-C, and so would the commands that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """It starts empty, and the workers of one run share it."""
    with pytest.MonkeyPatch.context() as patch:
        run = tmp_path_factory.getbasetemp()
        patch.setenv("TILEWRIGHT_CACHE", str((run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "cache"))
        yield


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test runs in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def brief_training(monkeypatch):
    """A few rounds: enough to learn something plain in a small game. It is cached apart from the real thing."""
    from tilewright.training import trainer
    from tilewright.training.stage import Stage

    monkeypatch.setattr(trainer, "FOUNDATION", (Stage(rounds=2, rate=0.004, steps_a_round=10),) * 2)
    monkeypatch.setattr(trainer, "FINISH", Stage(rounds=2, rate=0.003, steps_a_round=10))
