import re
import subprocess
import sys
from pathlib import Path

from samedeal_protocol.shuffle import shuffle

DOCS = Path(__file__).parents[2] / "docs"


def test_the_clients_example_races_two_players(site):
    example = re.search(r"```python\n(.*?)```", (DOCS / "python-client.md").read_text(), re.S)[1]
    program = example.replace("http://127.0.0.1:8000", site.url)
    assert site.url in program
    printed = subprocess.check_output([sys.executable, "-c", program], text=True, timeout=60)
    assert re.fullmatch(r"1\. Ann: (\d+) cards\n1\. Bob: \1 cards\n", printed)


def test_the_rules_page_shows_a_true_deal():
    assert " ".join(shuffle("example", 1)[:8]) in (DOCS / "rules.md").read_text()
