"""What the table of formats refuses."""

import pytest

import statespace as ss


def test_the_page_of_a_comparison_refuses_other_paths(tmp_path):
    comparison = ss.compare(*ss.explore("wolf-goat-cabbage").optimal_paths())
    with pytest.raises(ss.InputError, match="paths cannot apply to the page of a comparison"):
        ss.export(comparison, tmp_path / "page.html", paths=[])
