import importlib

import pytest

from tests.conftest import missing

pytestmark = pytest.mark.compiled


@pytest.fixture(scope="module")
def gym():
    try:
        package = importlib.import_module("reasoning_gym")
    except ModuleNotFoundError:
        missing("reasoning-gym")
    importlib.import_module("examples.fairgen_gym")
    return package


@pytest.mark.parametrize(
    ("puzzle", "params"),
    [("sudoku", {"size": 6}), ("nonogram", {"width": 7, "height": 5}), ("minesweeper", {})],
)
def test_the_gym_makes_the_same_entries_again_and_scores_them(gym, puzzle, params):
    first, again = (
        list(gym.create_dataset("fairgen", puzzle=puzzle, params=params, seed=1, size=3)) for _ in "ab"
    )
    assert first == again
    assert len({entry["question"] for entry in first}) == 3
    score = gym.get_score_answer_fn(first[0]["metadata"]["source_dataset"])
    for entry in first:
        assert [score(reply, entry) for reply in (entry["answer"], entry["question"], None)] == [1, 0, 0]


def test_the_curriculum_climbs_the_grades(gym):
    curriculum, needs = gym.factory.create_curriculum("fairgen"), []
    for _ in range(4):
        config = curriculum.generate_configuration({"seed": 1})
        needs.append(gym.create_dataset("fairgen", **vars(config))[0]["metadata"]["needs"])
        curriculum.increment_attr_level("grade")
    assert needs[:2] == ["naked", "hidden"]
    assert needs[2] in ("pair", "pointing")
    assert needs[3] in ("x-wing", "triple", "swordfish", "xy-wing", "chain")


def test_the_grades_share_no_answer_and_a_slip_shows_at_once(gym):
    sets = [gym.create_dataset("fairgen", grade=grade, seed=1, size=5) for grade in ("easy", "medium")]
    assert len({entry["answer"] for each in sets for entry in each}) == 10
    with pytest.raises(ValueError, match="eazy"):
        gym.create_dataset("fairgen", grade="eazy")
