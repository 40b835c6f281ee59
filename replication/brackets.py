"""Suzgun et al. (2019): an LSTM learns the bracket languages that counters suffice for, and no other."""

from collections.abc import Iterator

from replication.networks import judgements, trained
from replication.table import Row

SEEDS = range(3)
LEARNED = {"dyck1": True, "shuffle2": True, "dyck2": False, "reversal": False}


def rows() -> Iterator[Row]:
    """A language is learned if the median seed is right on 95% of strings of up to twice the training length."""
    for task, learned in LEARNED.items():
        sizes = (16, 30) if task == "reversal" else (31, 60)
        rates = []
        for seed in SEEDS:
            keys = {"language": task, "by": "length", "sizes": sizes, "per_size": 40}
            found = judgements("next_symbol", trained("lstm", task, seed), **keys)
            rates.append(sum(each.outcome == "pass" for each in found) / len(found))
        yield Row(
            "Suzgun 2019",
            f"lstm on {task}: strings of {sizes[0]} to {sizes[1]} symbols with every step right, by seed",
            "learned" if learned else "not learned",
            ", ".join(f"{rate:.1%}" for rate in rates),
            (sorted(rates)[len(rates) // 2] >= 0.95) == learned,
        )
