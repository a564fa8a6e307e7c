"""Random sequences of actions and Undo, against a plain reference."""

from collections import Counter
from dataclasses import dataclass, field, replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from tests.helpers import csv_of
from tests.tab import Tab

RUNS = [
    ("aaaaabbbccd", "aaabcbbacdd"),
    ("aaaaabbbccd", "aaaacbbbccb"),
    ("aabbbccc", "abbbaccb"),
    ("aaabb", "aabbb"),
]
FOUR = {"kind": "four", "counts": {"tp": "1", "fp": "2", "fn": "3", "tn": "4"}}
picks = st.integers(0, 11)


def text_of(run):
    return csv_of(gold=run[0], pred=run[1])


def numbers(data):
    """Everything but the words."""
    per_class = [{id: entry["value"] for id, entry in each.items()} for each in data["per_class"].values()]
    metrics = {id: (entry["value"], entry["interval"]) for id, entry in data["metrics"].items()}
    compared = [(each["paired"], each["metrics"]) for each in data["comparisons"]]
    return data["matrix"], metrics, per_class, data["cost"]["total"], compared


@dataclass(frozen=True)
class Reference:
    run: tuple = RUNS[0]
    names: dict = field(default_factory=dict)
    is_swapped: bool = False

    def cells(self):
        pairs = zip(*(reversed(self.run) if self.is_swapped else self.run), strict=True)
        return Counter((self.names.get(one, one), self.names.get(other, other)) for one, other in pairs)


class Choices(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.tab, self.reference, self.earlier = Tab(text_of(RUNS[0]), "?interval=none"), Reference(), []
        self.data, self.fresh_names = self.tab.data, (f"name {at}" for at in range(100, 0, -1))

    def classes(self):
        return self.tab.attributes("data-members")

    def step(self, do, **changes):
        """An action that makes a step, unless it changes nothing."""
        steps = self.tab.history["earlier"]
        do()
        if self.tab.history["earlier"] != steps:
            self.earlier.append((self.reference, self.data))
        self.reference, self.data = replace(self.reference, **changes), self.tab.data

    def pick(self, at):
        classes = self.classes()
        return classes[at % len(classes)]

    def name(self, members, name):
        names = self.reference.names | dict.fromkeys(members, name)
        self.step(lambda: self.tab.rename(members[0], name), names=names)

    @rule(at=picks)
    def rename(self, at):
        before = numbers(self.data)
        self.name(self.pick(at), next(self.fresh_names))
        assert numbers(self.data) == before

    @precondition(lambda self: len(self.data["labels"]) > 2)
    @rule(at=picks, onto=picks)
    def merge(self, at, onto):
        labels = self.data["labels"]
        others = [label for label in labels if label != labels[at % len(labels)]]
        target = others[onto % len(others)]
        expected = [label for label in labels if label in others]
        self.name(self.pick(at), target)
        assert self.data["labels"] == expected

    @rule(at=picks, places=st.sampled_from([-1, 1]))
    def move(self, at, places):
        labels = list(self.data["labels"])
        place = at % len(labels)
        labels.insert(max(place + places, 0), labels.pop(place))
        self.step(lambda: self.tab.move(self.pick(at)[0], places))
        assert self.data["labels"] == labels

    @rule(at=picks)
    def choose_positive(self, at):
        name = self.data["labels"][at % len(self.data["labels"])]
        self.step(lambda: self.tab.change(positive=self.pick(at)[0]))
        assert self.data["positive"] == name

    @rule(at=picks, other=picks)
    def price(self, at, other):
        item = [self.pick(at)[0], self.pick(other)[0], 7]
        self.step(lambda: self.tab.act({"type": "change", "add": {"cost": [item]}}))

    @rule()
    def swap(self):
        self.step(lambda: self.tab.press("Swap actual and predicted"), is_swapped=not self.reference.is_swapped)

    @rule()
    def pin(self):
        self.step(self.tab.pin)

    @precondition(lambda self: len(self.tab.sources) < 10)
    @rule(run=st.sampled_from(RUNS))
    def open_the_next_run(self, run):
        names = {label: name for label, name in self.reference.names.items() if label in run[0]}
        gone = set(self.reference.run[0]) - set(run[0])
        names = {label: name for label, name in names.items() if name not in gone}  # merged into a class that is gone
        lost = names != self.reference.names
        self.step(lambda: self.tab.open(text_of(run)), run=run, names=names)
        assert not lost or "Not carried over" in self.tab.notices

    @precondition(lambda self: len(self.tab.sources) < 9)
    @rule()
    def visit_another_tab(self):
        assert self.tab.show("four", FOUR).data["n"] == 10
        assert self.tab.show("text").data == self.data

    @rule(at=picks)
    def browse(self, at):
        steps = self.tab.history["earlier"]
        self.tab.change(cell=[[self.pick(at)[0]] * 2], page=2, sort="recall")
        assert (self.tab.history["earlier"], self.tab.data) == (steps, self.data)

    @rule()
    def lose_the_worker(self):
        assert self.tab.restart().data == self.data

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.reference, self.data = self.earlier.pop()
        assert self.tab.undo().data == self.data

    @invariant()
    def the_matrix_is_the_references(self):
        labels, matrix = self.data["labels"], self.data["matrix"]
        cells = {(labels[i], labels[j]): count for i, row in enumerate(matrix) for j, count in enumerate(row) if count}
        assert cells == self.reference.cells()


TestChoices = Choices.TestCase
TestChoices.settings = settings(max_examples=40, stateful_step_count=20)
