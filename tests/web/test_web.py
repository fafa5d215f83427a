"""Runs the TypeScript tests beside this file under Node."""

import json
import os
import runpy
import subprocess
from pathlib import Path

import pytest

from .games import games

HERE = Path(__file__).parent
WEB = HERE.parent.parent / "clients" / "web"


@pytest.fixture(scope="module")
def games_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "games.json"
    path.write_text(json.dumps(games()))
    return path


@pytest.mark.parametrize("source", sorted(HERE.glob("*.test.ts")), ids=lambda path: path.name)
def test_typescript(source, games_file, tmp_path):
    bundle = tmp_path / "test.cjs"
    esbuild = WEB / "node_modules" / ".bin" / "esbuild"
    subprocess.run(
        [esbuild, source, "--bundle", "--platform=node", f"--outfile={bundle}"], check=True
    )
    ran = subprocess.run(
        ["node", "--test-reporter=spec", bundle],
        env={**os.environ, "GAMES": str(games_file)},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_generated_files_are_current():
    for path, source in runpy.run_path(str(WEB / "generate.py"))["files"]().items():
        assert path.read_text() == source, "Run: python clients/web/generate.py"
