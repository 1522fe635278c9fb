import pytest
from attrs.exceptions import FrozenInstanceError

from tabletop_assistant.rules.frozen import evolve, frozen


@frozen
class Hill:
    name: str
    height: int = 1


@frozen(kw_only=True)
class Ridge(Hill):
    length: int = 2


@frozen
class Wood:
    name: str
    height: int = 1


def test_records_are_equal_by_kind_and_by_every_field():
    assert Hill("112") == Hill("112", 1) and len({Hill("112"), Hill("112", 1)}) == 1
    others = Hill("113"), Hill("112", 2), Wood("112"), Ridge("112"), ("112", 1), None
    assert all(Hill("112") != other for other in others)
    assert Ridge("112") != Ridge("112", length=3) != Ridge("113", length=3)


def test_a_record_cannot_change_and_shows_its_fields():
    ridge = Ridge("112", length=3)
    with pytest.raises(FrozenInstanceError):
        ridge.height = 2
    assert repr(evolve(ridge, height=2)) == "Ridge(name='112', height=2, length=3)"


def test_a_changed_copy_is_like_one_made_afresh():
    ridge = Ridge("112", length=3)
    assert {evolve(ridge, length=4, name="113")} == {Ridge("113", length=4)}
    assert ridge == Ridge("112", length=3)
    with pytest.raises(TypeError):
        evolve(ridge, depth=1)
