"""Running text to count or learn from."""

from pathlib import Path

from wug.core.errors import Location, WugError
from wug.core.files import read_text
from wug.core.keys import matching_files
from wug.language.treebank import read_treebank


def read_corpus(pattern: Path) -> list[str]:
    """The sentences of a treebank, or of text files with one to a line."""
    sentences = []
    for path in [pattern] if pattern.is_dir() else matching_files(pattern):
        if path.is_dir() or path.suffix.lower() == ".conllu":
            sentences += [sentence.text for sentence in read_treebank(path)]
        else:
            sentences += filter(None, map(str.strip, read_text(path).split("\n")))
    if not sentences:
        raise WugError("this corpus has no sentence", Location(pattern))
    return sentences
