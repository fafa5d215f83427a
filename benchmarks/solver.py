"""Time the solver against black-hole-solver and Solvitaire, on the same deals and one core.

    python benchmarks/solver.py --black-hole PATH/multi-bhs-solver --solvitaire PATH/solvitaire

Our side is a real pool of one worker, and its time includes replaying each line through the rules.
Start-up is left out on both sides. The last line printed is the figures as JSON.
"""

import argparse
import asyncio
import json
import re
import resource
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from samedeal_protocol.cards import DECK_SIZE, Deck
from samedeal_protocol.dealfile import read_deals
from samedeal_protocol.games import canfield, golf
from samedeal_protocol.shuffle import shuffle
from samedeal_server.solver import Solution, SolverPool

CAP_MS = 1000


class Ours(NamedTuple):
    golf: list[Solution]
    canfield: list[Solution]
    proofs: list[str]
    peak_mib: float


class Classified(NamedTuple):
    verdict: str
    cpu_ms: float


def children_cpu_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1000


def timed(*command: str | Path) -> tuple[str, float]:
    before = children_cpu_ms()
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return output, children_cpu_ms() - before


async def run_ours(golf_decks: Sequence[Deck], canfield_decks: Sequence[Deck]) -> Ours:
    async with SolverPool() as pool:
        await pool.ready.wait()
        golfs = [await pool.solve("golf", deck, budget_ms=CAP_MS) for deck in golf_decks]
        solved = [await pool.solve("canfield", deck, budget_ms=CAP_MS) for deck in canfield_decks]
        proofs = [await pool.prove("canfield", deck) for deck in canfield_decks]
    # The worker is the only child that has ended so far. macOS counts bytes, and Linux KiB.
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return Ours(golfs, solved, proofs, peak / (2**20 if sys.platform == "darwin" else 2**10))


def run_black_hole(binary: Path, decks: Sequence[Deck], folder: Path) -> tuple[list[int], float]:
    """Return each deal's best score, and the CPU time of them all."""
    files = [folder / f"golf-{number}.txt" for number in range(len(decks))]
    for file, deck in zip(files, decks, strict=True):
        columns = [deck[at : at + golf.HEIGHT] for at in range(0, golf.STOCK, golf.HEIGHT)]
        rows = [("Talon:", *deck[golf.STOCK + 1 :]), ("Foundations:", deck[golf.STOCK]), *columns]
        file.write_text("".join(" ".join(row) + "\n" for row in rows))
    options = "--game golf --wrap-ranks --queens-on-kings --quiet --show-max-num-played-cards"
    _, start_up_ms = timed(binary, *options.split())
    output, cpu_ms = timed(binary, *options.split(), *files)
    # Its count of cards includes the flips, which a deal that is not cleared uses up.
    flips = DECK_SIZE - golf.STOCK - 1
    results = re.findall(r"(Solved|Unsolved)!.*?At most (\d+) cards", output, re.DOTALL)
    bests = [golf.STOCK if end == "Solved" else int(cards) - flips for end, cards in results]
    return bests, cpu_ms - start_up_ms


def run_solvitaire(binary: Path, deck: Deck, folder: Path, streamliners: str) -> Classified:
    cards = [card.replace("T", "10") for card in deck]
    layout = {
        "reserve": cards[: canfield.RESERVE],
        "foundations": [cards[canfield.BASE]],
        "tableau piles": [[card] for card in cards[canfield.BASE + 1 : canfield.STOCK]],
        "stock": cards[canfield.STOCK :][::-1],
        "waste": [],
    }
    file = folder / "canfield.json"
    file.write_text(json.dumps(layout))
    options = f"--type canfield-strict --classify --timeout {CAP_MS} --streamliners {streamliners}"
    output, cpu_ms = timed(binary, *options.split(), file)
    # It reports wall time for each search alone. Whichever of the two is less favours it.
    searches_ms = sum(map(int, re.findall(r"(?:solved|unsolvable|timed-out), (\d+)", output)))
    return Classified(output.split()[-1], min(cpu_ms, searches_ms))


def check(ours: Ours, bests: list[int], theirs: list[Classified]) -> None:
    """Solvitaire never builds on a base card, so only its wins bind us."""
    if bests != [solution.best for solution in ours.golf]:
        sys.exit("A Golf score differs from black-hole-solver's.")
    for solution, peer in zip(ours.canfield, theirs, strict=True):
        if (solution.verdict, peer.verdict) == ("unwinnable", "solved"):
            sys.exit("Solvitaire won a deal that we call unwinnable.")


def figures(ours: Ours, golf_peer_ms: float, theirs: list[Classified]) -> dict[str, float]:
    deals = len(theirs)
    verdicts = [solution.verdict for solution in ours.canfield]
    # A deal counts as winnable if either side won it, and each side pays for all of those.
    won = [
        (solution, peer)
        for solution, peer in zip(ours.canfield, theirs, strict=True)
        if solution.verdict == "winnable" or peer.verdict == "solved"
    ]
    golf_ms = sum(solution.cpu_ms for solution in ours.golf)
    canfield_ms = sum(solution.cpu_ms for solution, _ in won)
    canfield_peer_ms = sum(peer.cpu_ms for _, peer in won)
    return {
        "golf_ms": golf_ms / len(ours.golf),
        "golf_peer_ms": golf_peer_ms / len(ours.golf),
        "golf_ratio": golf_peer_ms / golf_ms,
        "canfield_ms": canfield_ms / len(won),
        "canfield_peer_ms": canfield_peer_ms / len(won),
        "canfield_ratio": canfield_peer_ms / canfield_ms,
        "found": verdicts.count("winnable"),
        "peer_found": sum(peer.verdict == "solved" for peer in theirs),
        "unknown": verdicts.count("unknown") / deals,
        "peer_unknown": sum(peer.verdict == "timed-out" for peer in theirs) / deals,
        # A lower bound: it supposes that every undecided deal is winnable.
        "fair_share": ours.proofs.count("winnable") / (deals - verdicts.count("unwinnable")),
        "peak_mib": ours.peak_mib,
    }


ROWS = (
    ("Golf, CPU a deal", "{golf_ms:.2f} ms", "{golf_peer_ms:.1f} ms", "", ""),
    ("  times faster", "{golf_ratio:.1f}x", "", "8x", "20x"),
    ("Canfield, CPU a winnable deal", "{canfield_ms:.2f} ms", "{canfield_peer_ms:.1f} ms", "", ""),
    ("  times faster", "{canfield_ratio:.1f}x", "", "20x", "50x"),
    ("  wins found", "{found}", "{peer_found}", "as many", ""),
    ("Canfield, left unknown", "{unknown:.1%}", "{peer_unknown:.1%}", "15%", "5%"),
    ("Winnable deals let in, at least", "{fair_share:.1%}", "", "90%", ""),
    ("Peak memory of a worker", "{peak_mib:.0f} MiB", "", "512 MiB", "256 MiB"),
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--black-hole", type=Path, required=True, help="multi-bhs-solver's path")
    parser.add_argument("--solvitaire", type=Path, required=True, help="solvitaire's path")
    parser.add_argument("--streamliners", default="none", help="passed on to Solvitaire")
    parser.add_argument("--deals", type=Path, nargs="+", help="deal files with both games")
    parser.add_argument("--seed", default=secrets.token_hex(4), help="for fresh deals")
    parser.add_argument("--golf", type=int, default=1_000, help="how many deals, at most")
    parser.add_argument("--canfield", type=int, default=2_800, help="how many deals, at most")
    return parser.parse_args()


def decks_of(game: str, count: int, arguments: argparse.Namespace) -> list[Deck]:
    if not arguments.deals:
        return [shuffle(f"{arguments.seed}:{game}", number + 1) for number in range(count)]
    decks: list[Deck] = []
    for path in arguments.deals:
        with path.open(encoding="utf-8") as file:
            decks += [deal.deck for deal in read_deals(file) if deal.game == game]
    return decks[:count] or sys.exit(f"The files hold no {game} deal.")


def main() -> None:
    arguments = parse_arguments()
    golf_decks = decks_of("golf", arguments.golf, arguments)
    canfield_decks = decks_of("canfield", arguments.canfield, arguments)
    source = "from files" if arguments.deals else f"of seed {arguments.seed}"
    print(f"{len(golf_decks)} Golf and {len(canfield_decks)} Canfield deals {source}", flush=True)
    ours = asyncio.run(run_ours(golf_decks, canfield_decks))
    with tempfile.TemporaryDirectory() as folder:
        bests, golf_peer_ms = run_black_hole(arguments.black_hole, golf_decks, Path(folder))
        theirs = [
            run_solvitaire(arguments.solvitaire, deck, Path(folder), arguments.streamliners)
            for deck in canfield_decks
        ]
    check(ours, bests, theirs)
    results = figures(ours, golf_peer_ms, theirs)
    table = Table("Work", "Samedeal", "Peer", "Must", "Goal")
    for row in ROWS:
        table.add_row(*(cell.format(**results) for cell in row))
    Console().print(table)
    print(json.dumps({name: round(value, 3) for name, value in results.items()}))


if __name__ == "__main__":
    main()
