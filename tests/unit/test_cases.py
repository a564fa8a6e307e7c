import json

import pytest
from tests.cases import CASES, assert_right

from confusion_explorer.cli import main


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, tmp_path, capsys, monkeypatch):
    for name, text in {"input": case["text"], **case.get("files", {})}.items():
        (tmp_path / name).write_bytes(text.encode())
    monkeypatch.chdir(tmp_path)
    main(["report", "input", *case.get("args", []), "--format", "json"])
    assert_right(case, json.loads(capsys.readouterr().out))
