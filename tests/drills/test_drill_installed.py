"""The shipped drill as a user gets it: from a wheel or a Git URL, with no extras and no source at hand."""

import re

import pytest

from tests.cli.test_installs import programs, run  # noqa: F401

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def test_an_install_passes_the_drill_in_an_empty_folder(programs, tmp_path):  # noqa: F811
    empty = tmp_path / "empty"
    empty.mkdir()

    report = run(programs / "onceward", "drill", cwd=empty)

    assert re.search(r"^[1-9]\d+ passed, 0 failed", report, re.MULTILINE)
    assert list(empty.iterdir()) == []
