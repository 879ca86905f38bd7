"""So that a failed comparison in these modules shows what differs."""

import pytest

pytest.register_assert_rewrite("tests.formats.reopening", "tests.formats.stage")
