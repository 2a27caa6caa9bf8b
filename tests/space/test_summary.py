"""Each count is declared once, and then works wherever counts are shown."""

import csv
import io
import subprocess
import sys

import pytest
from helpers import run

import statespace as ss
from statespace.language import ENGLISH
from statespace.space.summary import COUNTS, DRAWABLE_COUNTS

SIZES, SEATS = [3, 4], 4


@pytest.fixture(scope="module")
def rows():
    return ss.sweep("couples", n=SIZES, seats=SEATS)


def counts(key):
    return [getattr(ss.explore("couples", n=n, seats=SEATS).summary(), key) for n in SIZES]


@pytest.mark.parametrize("key", COUNTS)
def test_every_count_is_in_a_sweep(key, rows):
    wanted = counts(key)
    assert [row[key] for row in rows] == rows.to_pandas()[key].tolist() == wanted
    assert [row[key] for row in csv.DictReader(io.StringIO(rows.to_csv()))] == [*map(str, wanted)]
    headings = str(rows).splitlines()[0].split("  ")
    assert (ENGLISH(f"summary.keys.{key}") in map(str.strip, headings)) == COUNTS[key].headline


@pytest.mark.parametrize("key", DRAWABLE_COUNTS)
def test_every_number_can_be_drawn(key, rows, tmp_path):
    figure = ss.draw(rows, value=key)
    texts = {text.get_text() for text in figure.axes[0].texts}
    assert {f"{n:,}" for n in counts(key)} <= texts

    path = tmp_path / "map.svg"
    case = "couples", "--vary", "n=3,4", "--set", f"seats={SEATS}"
    assert run("sweep", *case, "--value", key, "-o", str(path)).status == 0 and path.exists()


@pytest.mark.parametrize("key", DRAWABLE_COUNTS)
def test_every_long_number_is_printed_in_full(key):
    summary = ss.explore("couples").summary()
    summary[key] = 10**30 + 1
    assert f"{summary[key]:,}" in str(summary)


def test_the_counts_can_be_listed_without_numpy():
    code = "import sys, statespace.space.summary; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
