"""Each fuzz target, on a few hundred variants of its seeds. `python -m tests.fuzz` runs them in earnest."""

from random import Random

import pytest

from tests.fuzz.targets import TARGETS

INPUTS = 400


def changed(target, random):
    data = random.choice(target.seeds)
    for _ in range(random.randint(1, 3)):
        start, other = random.randint(0, len(data)), random.randint(0, len(data))
        insertion = random.choice([random.choice(target.words), data[other : other + 8], b""])
        data = data[:start] + insertion + data[start + random.choice([0, 0, 1, 4]) :]
    return data


@pytest.mark.parametrize("name", TARGETS)
def test_the_target_finds_no_fault(name):
    target, random = TARGETS[name], Random(name)
    for data in [*target.seeds, *(changed(target, random) for _ in range(INPUTS))]:
        try:
            target.parse(data)
            target.check(data)
        except Exception as error:
            error.add_note(f"The input was {data!r}")
            raise
