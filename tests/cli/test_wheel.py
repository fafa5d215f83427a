"""The package as people get it: built by way of an sdist, and installed outside the checkout."""

import asyncio
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from samedeal_client import connect
from tests import servers

ROOT = Path(__file__).parents[2]


@pytest.fixture
def installed(tmp_path):
    """The `samedeal` command of a new environment, which borrows this one's libraries."""
    source, home = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".venv", ".git", "node_modules"))
    # Count the bundle as fresh, so that the build needs neither Node nor a network.
    (source / "server/samedeal_server/web/index.html").touch()
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", source], check=True)
    venv.create(home, symlinks=True)
    (wheel,) = source.glob("dist/*.whl")
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], check=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(source)
    return home / "bin/samedeal"


async def test_a_wheel_serves_the_page_and_a_game_with_no_redis_or_node(
    installed, serve, monkeypatch, tmp_path
):
    monkeypatch.setattr(servers, "SAMEDEAL", str(installed))
    monkeypatch.setenv("PATH", str(installed.parent))
    monkeypatch.chdir(tmp_path)
    server = await asyncio.to_thread(serve)
    async with httpx.AsyncClient(base_url=server.url) as http:
        page = (await http.get("/")).raise_for_status().text
        script = re.search(r'src="(/assets/[^"]+\.js)"', page)[1]
        (await http.get(script)).raise_for_status()
    async with connect(server.url, name="Ann") as ann:
        run = await (await ann.solo("golf")).run()
        await run.play("s")
        assert (await run.resign())["ending"] == "resigned"
