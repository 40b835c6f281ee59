"""Adi et al. (2017): what averaged word vectors and an LSTM autoencoder keep of a sentence."""

from collections.abc import Iterator

from replication.specs import run
from replication.table import Row, reference_data
from wug.lab.lesson import Request
from wug.lab.training import train
from wug.models.model import Model

STUDY = "Adi 2017"
SEEDS = range(2)


def rows() -> Iterator[Row]:
    """An autoencoder learns from half of the treebank, and is probed on the rest. The word vectors are its own."""
    learned, probed = (reference_data() / f"ud-english-ewt/en_ewt-ud-{part}.conllu" for part in ("test", "dev"))
    requests = (Request("lstm", "autoencoder", seed, learned, max_length=20, steps=4000) for seed in SEEDS)
    models = [Model("autoencoder", train(request).backend()) for request in requests]

    def measured(ask: str) -> list[dict[str, float]]:
        keys = {"kind": "sentence_probe", "ask": ask, "treebank": probed, "expect": "accuracy > majority"}
        return [run(model, **keys)[None].measures for model in models]

    def row(measure: str, published: str, runs: list[dict[str, float]], name: str, control: str, holds: range) -> Row:
        """It holds if, for every seed, the lead over the control in whole points is in the range."""
        shown = "; ".join(f"{100 * each[name]:.1f}, {100 * each[control]:.1f}" for each in runs)
        leads = [round(100 * (each[name] - each[control])) for each in runs]
        return Row(STUDY, f"{measure}, by seed", published, shown, all(lead in holds for lead in leads))

    above, near = range(3, 101), range(-2, 3)
    length, order = measured("length"), measured("order")
    yield row(
        "length from the norm of the average, against the majority", "above", length, "cbow_norm", "majority", above
    )
    yield row("length from the autoencoder, against the average", "50, 45", length, "accuracy", "cbow", above)
    yield row("order from the average, against the words alone", "66-70, 64-68", order, "cbow", "words_only", near)
    yield row(
        "order from the autoencoder, against the words alone", "79, 64-68", order, "accuracy", "words_only", above
    )
