"""Tests here may be coroutines, and stay on loopback, as those of tests/net do."""

import io
import zipfile

import pytest

from lanplay.web.server.site import Site
from tests.net.conftest import bench, pytest_pyfunc_call

__all__ = ["bench", "pytest_pyfunc_call"]

collect_ignore = ["chromium"]
"""Those tests are slow, and run only when their folder is named."""


@pytest.fixture(scope="session")
def site():
    """The real files, around a runtime that is not one."""
    library = io.BytesIO()
    with zipfile.ZipFile(library, "w") as archive:
        archive.writestr("this.py", "")
    return Site({"python_stdlib.zip": library.getvalue()})
