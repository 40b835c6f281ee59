"""McCoy et al. (2019): the encodings of digit networks are sums of digits bound to roles."""

from collections.abc import Iterator

from replication.networks import trained
from replication.specs import run
from replication.table import Row
from wug.analysis.roles import SCHEMES


def rows() -> Iterator[Row]:
    for task, seed in [("copy", 0), ("copy", 1), ("reverse", 0), ("sort", 0)]:
        found = run(trained("gru", task, seed), kind="tensor_product", expect="decoder > 0.95")[None].measures
        best = next(name for name in SCHEMES if found[f"substitution.{name}"] == found["substitution"])
        substitution, bag = found["substitution"], found["substitution.bag_of_words"]
        yield Row(
            "McCoy 2019",
            f"gru on {task}, seed {seed}: substitution accuracy of the best roles, of a bag; the decoder's own",
            "near 1; a bag is enough" if task == "sort" else "near 1; a bag is far worse",
            f"{substitution:.3f} ({best}), {bag:.3f}; {found['decoder']:.3f}",
            substitution >= 0.95 and (bag >= 0.95 if task == "sort" else bag < 0.5),
        )
