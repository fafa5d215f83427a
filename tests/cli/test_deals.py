import json
import os
import pty
import signal
import subprocess
from contextlib import suppress

import psutil
import pytest

from samedeal_protocol.cards import deal_line
from samedeal_protocol.shuffle import shuffle
from tests.servers import SAMEDEAL
from tests.solver.samples import DATA, GOLF, HARD, UNWINNABLE, WINNABLE, after


def samedeal(*arguments, given=None):
    command = [SAMEDEAL, *arguments]
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)


def lines(game, *decks):
    return "".join(deal_line(game, deck) + "\n" for deck in decks)


def test_deal_prints_a_seeds_numbered_deals():
    done = samedeal("deal", "Golf", "--seed", "día 1", "--number", "3", "--count", "2")
    assert done.stdout == lines("golf", shuffle("día 1", 3), shuffle("día 1", 4))


def test_deal_shows_the_seed_that_it_drew():
    done = samedeal("deal", "canfield")
    assert done.stdout == lines("canfield", shuffle(done.stderr.split()[-1], 1))


def test_solve_prints_json_in_input_order_though_the_first_deal_takes_longest():
    deck, best = GOLF[10]
    given = lines("canfield", HARD, WINNABLE[0], UNWINNABLE[0]) + lines("golf", deck)
    done = samedeal("solve", "-", "--json", "--budget-ms", "300", "--workers", "2", given=given)
    hard, won, lost, golf = map(json.loads, done.stdout.splitlines())
    assert (hard["verdict"], hard["moves"]) == ("unknown", [])
    assert hard["cpu_ms"] >= 300
    assert won.keys() == {"verdict", "moves", "cpu_ms"}
    assert after("canfield", WINNABLE[0], won["moves"]).won
    assert lost["verdict"] == golf["verdict"] == "unwinnable"
    assert golf["best"] == after("golf", deck, golf["moves"]).cards == best
    assert (done.returncode, done.stderr) == (0, "")


def test_solve_reads_a_file_saved_on_windows(tmp_path):
    text = "# Mine\n" + lines("golf", GOLF[0][0], GOLF[10][0]).replace("H", "♥").replace("T", "10")
    (file := tmp_path / "deals.txt").write_text(text, "utf-8-sig", newline="\r\n")
    first, second, total = samedeal("solve", file).stdout.splitlines()
    assert first.startswith("Line 2: golf, winnable, best 35 cards, in ")
    assert second.startswith("Line 3: golf, unwinnable, best 34 cards, in ")
    assert total == "1 winnable, 1 unwinnable"


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        (("deal", "spider"), "", "Unknown game 'spider'"),
        (("solve", "-"), "# nothing\n", "There is no deal"),
        (("solve", "-"), lines("golf", HARD, HARD[1:]), "Line 2: A deal has 52 cards, not 51"),
    ],
    ids=range(3),
)
def test_bad_input_gets_one_line_and_no_output(arguments, given, cause):
    done = samedeal(*arguments, given=given)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_a_long_file_shows_a_bar_on_the_terminal_and_keeps_it_out_of_the_answers(tmp_path):
    terminal, screen = pty.openpty()
    command, shown = [SAMEDEAL, "solve", "--json", DATA / "golf.txt"], b""
    answers, variables = tmp_path / "answers", os.environ | {"TERM": "xterm"}
    with (
        answers.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=screen, env=variables),
        suppress(OSError),
    ):
        os.close(screen)
        while chunk := os.read(terminal, 4096):
            shown += chunk
    os.close(terminal)
    assert b"Solving" in shown
    bests = [json.loads(line)["best"] for line in answers.read_text().splitlines()]
    assert bests == [best for _, best in GOLF]


def test_answers_stream_and_ctrl_c_ends_everything_quietly(tmp_path):
    (file := tmp_path / "deals.txt").write_text(lines("canfield", WINNABLE[0], HARD, HARD))
    command = [SAMEDEAL, "solve", file, "--budget-ms", "600000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as solving:
        assert b"winnable" in solving.stdout.readline()
        (worker,) = psutil.Process(solving.pid).children()
        solving.send_signal(signal.SIGINT)
        _, errors = solving.communicate(timeout=60)
    assert (solving.returncode, errors, worker.is_running()) == (130, b"", False)
