import gc

import pytest

from tests.desktop.driver import Driver


@pytest.fixture
def app(qapp, qtbot):
    """The real window, started on an empty home folder."""
    driver = Driver(qapp, qtbot)
    driver.start()
    yield driver
    driver.quit()
    assert gc.isenabled(), "a job is still running"
