import json

import pytest
from tests.cases import CASES, assert_right

from confusion_explorer.cli import main


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, tmp_path, capsys):
    (tmp_path / "input").write_bytes(case["text"].encode())
    main(["report", str(tmp_path / "input"), "--format", "json", *case.get("args", [])])
    assert_right(case, json.loads(capsys.readouterr().out))
