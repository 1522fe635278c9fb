import pytest

from scenarios.writing import written
from tabletop_assistant.files import FileProblem
from tabletop_assistant.storage import scenario_library as library


@pytest.fixture
def dropped(tmp_path):
    def drop(text, name="club night.toml"):
        (tmp_path / name).write_text(text, "utf-16")
        return library.add(tmp_path / name)

    return drop


def own():
    return [card for card in library.listed() if card.path]


def test_own_scenarios_stand_between_the_built_in_and_the_templates(dropped):
    card = dropped(written('summary = "Short."'))
    cards = library.listed()
    assert [c.id for c in cards[:4]] == [
        "heartbreak-ridge",
        "hasty-attack",
        "bourguebus-ridge",
        "test",
    ]
    assert [c.template for c in cards] == [False] * 4 + [True] * 4
    assert cards[3] == card and (card.name, card.summary, card.problem) == ("Test", "Short.", "")


def test_a_different_file_of_the_same_name_replaces_nothing(dropped):
    first, again, other = (dropped(written(f"margin = {margin}")) for margin in (2, 2, 3))
    assert first == again
    assert {card.path: card.source.data["margin"] for card in own()} == {
        first.path: 2,
        other.path: 3,
    }


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("name = “Oops”", "Line 1: This line has curly quotes"),
        (written("length = { turns = 0 }"), "Line 5: This game cannot end"),
        ("name = 3\nsystem = []", '"name"|"system"|format'),
    ],
)
def test_a_broken_file_is_a_card_with_its_problem(dropped, text, told):
    dropped(text)
    [card] = own()
    assert any(part in card.problem for part in told.split("|"))
    assert len(library.listed()) == 8
    card.path.write_text(written())
    assert own()[0].problem == ""


def test_a_removed_scenario_can_be_brought_back_beside_a_newer_one(dropped):
    aside = library.remove(dropped(written("margin = 2")))
    assert (own(), library.removed()) == ([], [aside])
    dropped(written("margin = 3"))
    library.restore(aside)
    assert sorted(card.source.data["margin"] for card in own()) == [2, 3]
    assert library.removed() == []


def test_built_in_scenarios_stay():
    with pytest.raises(FileProblem, match="comes with the program"):
        library.remove(library.listed()[0])
