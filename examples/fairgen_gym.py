"""fairgen as a data set of reasoning-gym, with a curriculum by grade. Importing this registers it."""

from dataclasses import dataclass, field
from typing import Any

from reasoning_gym.coaching import BaseCurriculum, ScalarAttributeDefinition
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

import fairgen


@dataclass
class Config:
    puzzle: str = "sudoku"
    params: dict[str, Any] = field(default_factory=dict)
    grade: str = "easy"
    seed: int | None = None
    size: int = 500

    def validate(self) -> None:
        """A run checks its settings at once, and makes nothing until it is asked."""
        fairgen.generate_many(self.puzzle, 1, grade=self.grade, **self.params)


class Dataset(ProceduralDataset):
    def __init__(self, config: Config) -> None:
        super().__init__(config, config.seed, config.size)

    def __getitem__(self, index: int) -> dict[str, Any]:
        grade = self.config.grade  # it is part of the seed, or the grades would share their answers
        asked = {"grade": grade, "seed": f"{self.seed}-{grade}", "index": index, "strict": True}
        task = fairgen.to_task(fairgen.generate(self.config.puzzle, **self.config.params, **asked))
        metadata = {
            "source_dataset": "fairgen",
            "source_index": index,
            "difficulty": {"grade": grade},
        }
        return {"question": task.pop("question"), "answer": task.pop("answer"), "metadata": metadata | task}

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return fairgen.score(entry["metadata"]["id"], answer)


class Curriculum(BaseCurriculum):
    def __init__(self) -> None:
        super().__init__("fairgen", Config)
        grades = ["easy", "medium", "hard", "expert"]
        self._define_attributes(ScalarAttributeDefinition(name="grade", field_name="grade", levels=grades))


register_dataset("fairgen", Dataset, Config, Curriculum)
