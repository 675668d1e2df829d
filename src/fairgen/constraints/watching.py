"""Asking a model's parts again and again, with no second look at one that nothing has stirred."""

from collections.abc import Set

from fairgen.constraints.base import Fact, Marks
from fairgen.constraints.model import Model


class Watch:
    """A part that has nothing to say will have nothing until one of the facts that it heeds has changed."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._marks: Marks = {}
        self._quiet: set[int] = set()

        self.finished: Marks | None = None
        """The marks of a full board that has been found to meet every part."""

    def outcomes(self, places: Set[int], marks: Marks) -> dict[int, list[Fact] | None]:
        """Of the parts at these places, in order, each that strikes something or is broken."""
        if self._quiet:
            self._stir(marks)
        self._marks, parts, outcomes = dict(marks), self.model.parts, {}
        for at in sorted(places - self._quiet):
            if (strikes := parts[at].strikes(marks)) == []:
                self._quiet.add(at)
            else:
                outcomes[at] = strikes
        return outcomes

    def _stir(self, marks: Marks) -> None:
        for cell, before in self._marks.items():
            if (left := marks[cell]) is before or left == before:
                continue
            heeders = self.model.heeders
            if not left < before:
                return self._quiet.clear()
            for value in before - left:
                self._quiet.difference_update(heeders[(cell, value), False])
            for value in left if len(left) == 1 else ():
                self._quiet.difference_update(heeders[(cell, value), True])
