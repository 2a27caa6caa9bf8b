import os
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings

PROGRAMS = ("dot", "gs", "pdffonts", "pdfinfo", "pdftoppm", "pdftotext", "rsvg-convert")
QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=120, derandomize=True, **QUIET)
settings.register_profile("long", max_examples=int(os.environ.get("EXAMPLES", 5000)), **QUIET)
settings.load_profile("long" if "EXAMPLES" in os.environ else "quick")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A test that stops for want of a program or a font is skipped. CI allows no skip."""
    try:
        return (yield)
    except Exception as error:
        if isinstance(error, FileNotFoundError) and error.filename in PROGRAMS:
            pytest.skip(f"{error.filename} is not installed")
        if not shutil.which("dot") and "Graphviz is not installed" in str(error):
            pytest.skip("Graphviz is not installed")
        if isinstance(error, UserWarning) and "no installed font" in str(error):
            pytest.skip("no Chinese font is installed")
        raise
