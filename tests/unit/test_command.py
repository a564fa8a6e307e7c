import json
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest

from confusion_explorer.cli import main
from confusion_explorer.views.exports.formats import FORMATS

ROOT = Path(__file__).parents[2]
TICKETS = str(ROOT / "py_src/confusion_explorer/site/examples/tickets.csv")


def test_json_has_the_public_shape(capsys):
    assert main(["report", TICKETS, "--format", "json"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert (data["labels"], data["n"], data["notices"]) == (["account", "billing", "technical"], 20, [])
    assert data["matrix"] == [[4, 1, 0], [0, 6, 2], [1, 1, 5]]
    assert data["metrics"]["accuracy"]["value"] == 0.75
    assert data["per_class"]["account"]["precision"]["value"] == 0.8


@pytest.mark.parametrize(
    "flags", [*(["--format", id] for id, each in FORMATS.items() if each.name), ["--part", "matrix"]]
)
def test_a_notice_is_given_once_in_every_format(flags, tmp_path, capsys):
    (tmp_path / "rows.csv").write_text("actual,predicted\ncat,cat\ncat,dog\nDOG,dog\ndog,dog\n")
    assert main(["report", str(tmp_path / "rows.csv"), *flags]) == 0
    assert "".join(capsys.readouterr()).count("Some labels look alike") == 1


@pytest.mark.parametrize("flags", [[], ["--format", "json"], ["--format", "html"]])
def test_a_notice_about_the_other_file_names_it(flags, tmp_path, capsys):
    (tmp_path / "old.csv").write_text("actual,predicted\nbilling,billing\nbilling,\naccount,billing\n")
    assert main(["report", TICKETS, "--against", str(tmp_path / "old.csv"), *flags]) == 0
    assert capsys.readouterr().err.startswith("old.csv: Notice: Left out for a missing value: 1 row")


def test_text_has_the_verdict(capsys):
    assert main(["report", TICKETS]) == 0
    assert "15 of 20 correct" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([TICKETS, "--actual", "nope"], "missing-column"),
        (["no-such-file"], "unreadable"),
        ([TICKETS, "--normalize", "x"], "invalid-setting"),
    ],
)
def test_a_refusal_exits_with_2(capsys, arguments, code):
    assert main(["report", *arguments, "--format", "json"]) == 2
    printed = capsys.readouterr()
    assert json.loads(printed.out)["error"] == {"code": code, "message": printed.err.strip()}


def test_build_leaves_another_site_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert main(["build", str(tmp_path)]) == 2
    assert (tmp_path / "index.html").read_text() == "mine"


def test_the_wheel_serves_the_site_from_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT], check=True, capture_output=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    script = "from confusion_explorer import cli; print(cli.__file__); cli.main(['serve', '--port', '0'])"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline().startswith(str(tmp_path))
            with urllib.request.urlopen(server.stdout.readline().split()[2]) as response:
                assert "15 of 20 correct" in response.read().decode()
        finally:
            server.terminate()


def test_a_second_file_to_compare_with_is_refused_and_not_dropped(capsys):
    assert main(["report", TICKETS, "--against", TICKETS, "--against", TICKETS]) != 0
    assert "--against takes one file" in capsys.readouterr().err
