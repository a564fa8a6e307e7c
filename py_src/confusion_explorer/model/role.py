"""What one column is for, as the setting `role` writes it: KIND, KIND@MODEL or probability:CLASS@MODEL."""

import re
from dataclasses import dataclass

DESIGN_KINDS = ("count", "weight", "cluster", "stratum")  # each is also a setting that names the column
KINDS = ("actual", "predicted", "score", "probability", *DESIGN_KINDS, "id", "model", "names", "feature")
SCORE_KINDS = ("score", "probability")
_SCORE = re.compile(r"(?:score|probability:(?P<label>(?:[^@]|@@)+))(?:@(?P<model>.+))?", re.DOTALL)


@dataclass(frozen=True)
class Role:
    kind: str
    label: str = ""  # the class that a probability is of
    model: str = ""  # a column of the model that a score or probability belongs to; by default, the one on show

    def __str__(self) -> str:
        if self.kind not in SCORE_KINDS:
            return self.kind
        text = f"probability:{self.label.replace('@', '@@')}" if self.kind == "probability" else self.kind
        return f"{text}@{self.model}" if self.model else text

    @classmethod
    def parse(cls, text: str) -> "Role":
        """Raises ValueError for what is no role. An @ in a class is written twice."""
        if match := _SCORE.fullmatch(text):
            label = (match["label"] or "").replace("@@", "@")
            return cls("probability" if label else "score", label, match["model"] or "")
        if text == "ignored":
            return cls("feature")
        if text not in KINDS or text in SCORE_KINDS:
            raise ValueError(text)
        return cls(text)
