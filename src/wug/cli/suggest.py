"""`wug suggest`: a word list from a masked model."""

from typing import Annotated

import typer
import yaml


def command(
    texts: Annotated[list[str], typer.Argument(help="One text or more, each with {mask} where the word goes.")],
    model: Annotated[str, typer.Option(help="A masked model, such as FacebookAI/roberta-base.")],
    count: Annotated[int, typer.Option(min=1, max=1000, help="How many words.")] = 20,
    slot: Annotated[str, typer.Option(help="The name to give the list.")] = "word",
) -> None:
    """Print the words that fit every text best, as a list for a spec's `words`."""
    from wug.loading import load_model
    from wug.models.suggestions import suggest

    words = suggest(load_model(model), texts, count)
    typer.echo(yaml.safe_dump({slot: words}, default_flow_style=None, allow_unicode=True, width=116), nl=False)
