import pytest

from campaigns.templatetags.prompts import percent


@pytest.mark.parametrize(("chance", "shown"), [("1/2", "50%"), ("1/36", "2.8%"), ("1/46656", "<0.1%")])
def test_a_chance_is_never_rounded_to_nothing(chance, shown):
    assert percent(chance) == shown
