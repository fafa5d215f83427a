import json
import subprocess

import pytest

from tests.protocol.recorded import bot_record
from tests.servers import SAMEDEAL

RECORD = bot_record("golf")


def verify(*arguments, given=None):
    command = [SAMEDEAL, "verify", *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=False)


def test_a_true_run_passes_and_its_hash_is_shown(tmp_path):
    (file := tmp_path / "run.json").write_text(json.dumps(RECORD))
    done = verify(file)
    assert done.returncode == 0
    assert f"Verified: Golf rush, {len(RECORD['moves'])} moves" in done.stdout
    assert RECORD["seed_hash"] in done.stdout


@pytest.mark.parametrize(
    ("given", "shown", "cause"),
    [
        (json.dumps(RECORD), "0" * 64, "the hash that was shown"),
        (json.dumps(RECORD | {"score": 999}), RECORD["seed_hash"], "claims 999"),
        ("<html>", RECORD["seed_hash"], "not a run's JSON"),
        ('{"code": "still_secret", "message": "Not yet."}', RECORD["seed_hash"], "Not yet."),
    ],
    ids=["hash", "score", "json", "refusal"],
)
def test_an_untrue_run_fails_in_one_line(given, shown, cause):
    done = verify("-", "--hash", shown, given=given)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_a_missing_file_is_named():
    done = verify("missing.json")
    assert done.returncode == 2
    assert "missing.json" in done.stderr
