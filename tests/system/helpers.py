import json
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
SLURM_SCRIPT = ROOT / "crates/nqueens-cli/nqueens-slurm"


def wait_until(condition, describe=lambda: "waited in vain"):
    """The deadline only turns a hang into a failure."""
    deadline = time.monotonic() + 400
    while not condition():
        assert time.monotonic() < deadline, describe()
        time.sleep(0.02)


def units_done(checkpoint):
    return sum(run["units"] for run in json.loads(checkpoint.read_text())["done"]) if checkpoint.exists() else 0


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())
