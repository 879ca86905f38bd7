"""Fixtures that load a policy from its text."""

import pytest

from onceward.policy.loading import PolicyError, load_policy


@pytest.fixture
def load(tmp_path):
    """A function that saves a policy and loads it. Its keyword arguments are the environment."""

    def load(content, **environ):
        path = tmp_path / "policy.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_policy(path, environ)

    return load


@pytest.fixture
def refusal(load, tmp_path):
    """A function like `load` for a bad policy. It returns the text of the error."""

    def refusal(content, **environ):
        with pytest.raises(PolicyError) as raised:
            load(content, **environ)
        return str(raised.value).replace(f"{tmp_path}/", "")

    return refusal
