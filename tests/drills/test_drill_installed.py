"""The shipped drill as a user gets it: from a wheel or a Git URL, with no extras and no source at hand."""

import re
import sys

import pytest

from tests.cli.test_installs import package, run  # noqa: F401

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


def test_an_install_passes_the_drill_in_an_empty_folder(package, tmp_path):  # noqa: F811
    programs, empty = tmp_path / "venv/bin", tmp_path / "empty"
    empty.mkdir()
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", "--quiet", package)

    report = run(programs / "onceward", "drill", cwd=empty)

    assert re.search(r"^[1-9]\d+ passed, 0 failed", report, re.MULTILINE)
    assert list(empty.iterdir()) == []
