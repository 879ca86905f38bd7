"""The loose hashes of a call with more fields than are held in memory."""

import pytest

from onceward.rules.arguments.likeness import likeness_of


@pytest.mark.parametrize("count", [999, 1000, 1001, 3000])
def test_many_fields_are_alike_in_any_order_and_spelling_but_not_with_another_value(count):
    fields = {f"sku_{number}": number for number in range(count)}
    respelt = {name: f"{value}.0" for name, value in reversed(fields.items())}

    original = likeness_of(fields, with_facts=True)

    assert likeness_of(respelt, with_facts=True) == original
    for changed in ({"sku_0": 7}, {f"sku_{count - 1}": 7}, {"sku_0": 1, "sku_1": 0}):
        assert likeness_of(fields | changed).action != original.action
