"""Dependency treebanks in CoNLL-U."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from wug.core.errors import Location, WugError
from wug.core.files import read_text
from wug.core.keys import matching_files

COLUMNS = 10


@dataclass(frozen=True, slots=True)
class Word:
    index: int
    """Its place in the sentence, from 0."""
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: Mapping[str, str]
    head: int | None
    """The index of its head, or None for the root."""
    deprel: str
    span: tuple[int, int]
    """Where it is in the sentence's text. Words fused into one token (*du* for *de le*) share that token's span."""

    @property
    def relation(self) -> str:
        """The universal relation, without its subtype: `nsubj` for `nsubj:pass`."""
        return self.deprel.partition(":")[0]


@dataclass(frozen=True)
class Sentence:
    id: str
    text: str
    words: tuple[Word, ...]
    """The syntactic words: the parts of multi-word tokens, and no empty nodes."""

    def children(self, word: Word) -> list[Word]:
        return self._children[word.index]

    def subtree(self, word: Word) -> list[Word]:
        """The word and all that depend on it, in sentence order."""
        found = [word]
        for each in found:
            found.extend(self.children(each))
        return sorted(found, key=lambda each: each.index)

    def is_written_out(self, word: Word) -> bool:
        """Whether the text shows this word's own form, which it does not for a fused one."""
        return self.text[slice(*word.span)] == word.form

    def with_forms(self, forms: Mapping[int, str]) -> "Sentence":
        """The same tree with other forms at these indices, each of which must be written out."""
        text, words, copied = "", [], 0
        for word in self.words:
            start, end = word.span
            shift = len(text) - copied
            if word.index in forms:
                text += self.text[copied:start] + forms[word.index]
                copied = end
                words.append(replace(word, form=forms[word.index], span=(start + shift, len(text))))
            else:
                words.append(replace(word, span=(start + shift, end + shift)))
        return Sentence(self.id, text + self.text[copied:], tuple(words))

    @cached_property
    def _children(self) -> list[list[Word]]:
        children: list[list[Word]] = [[] for _ in self.words]
        for word in self.words:
            if word.head is not None:
                children[word.head].append(word)
        return children


def read_treebank(pattern: Path) -> list[Sentence]:
    """Every sentence of a CoNLL-U file, of a glob of them, or of the `.conllu` files in a folder."""
    files = matching_files(pattern / "*.conllu" if pattern.is_dir() else pattern)
    return [sentence for path in files for sentence in _read_file(path)]


def _read_file(path: Path) -> list[Sentence]:
    lines = enumerate(read_text(path).split("\n"), start=1)
    blocks = (list(block) for filled, block in itertools.groupby(lines, lambda line: bool(line[1].strip())) if filled)
    if sentences := [sentence for block in blocks if (sentence := _sentence(block, path)).words]:
        return sentences
    raise WugError("this treebank has no sentence", Location(path))


def _sentence(lines: Sequence[tuple[int, str]], path: Path) -> Sentence:
    name = f"{path.stem}:{lines[0][0]}"
    rows = []
    for number, line in lines:
        key, _, value = line.partition("=")
        if not line.startswith("#"):
            rows.append(_row(line, Location(path, number)))
        elif key.strip("# ") == "sent_id":
            name = value.strip()
    syntactic = [row for row in rows if isinstance(row["id"], int)]
    _check_tree(syntactic)
    text, words = "", []
    for token, parts in _tokens(rows, syntactic):
        start = len(text)
        whole = (start, start + len(token["form"]))
        separable = "".join(part["form"] for part in parts) == token["form"]
        for part in parts:
            words.append(_word(part, (start, start + len(part["form"])) if separable else whole))
            start += len(part["form"])
        text += token["form"] + ("" if (token["misc"] or {}).get("SpaceAfter") == "No" else " ")
    return Sentence(name, text.removesuffix(" "), tuple(words))


def _row(line: str, location: Location) -> dict[str, Any]:
    from conllu.exceptions import ParseException
    from conllu.parser import DEFAULT_FIELD_PARSERS, DEFAULT_FIELDS

    cells = line.strip().split("\t")
    if len(cells) != COLUMNS or not all(cells):
        found = sum(map(bool, cells))
        raise WugError(f"a CoNLL-U line has {COLUMNS} filled columns, separated by tabs; this has {found}", location)
    row: dict[str, Any] = dict(zip(DEFAULT_FIELDS, cells, strict=True), location=location)
    for field in ("id", "head", "feats", "misc"):
        try:
            row[field] = DEFAULT_FIELD_PARSERS[field](cells, DEFAULT_FIELDS.index(field))
        except (ParseException, ValueError):
            raise WugError(f"{row[field]!r:.40} is not a valid {field.upper()}", location) from None
    if row["id"] is None:
        raise WugError("this word has no ID", location)
    return row


def _check_tree(rows: Sequence[Mapping[str, Any]]) -> None:
    for position, row in enumerate(rows, start=1):
        if row["id"] != position:
            raise WugError(f"expected word {position} here; a blank line ends each sentence", row["location"])
        if row["head"] is None or not 0 <= row["head"] <= len(rows):
            raise WugError(f"HEAD must be a number from 0 to {len(rows)}", row["location"])
    rooted = {0}
    for row in rows:
        above, position = set(), row["id"]
        while position not in rooted:
            if position in above:
                raise WugError("the heads above this word form a cycle", row["location"])
            above.add(position)
            position = rows[position - 1]["head"]
        rooted |= above


def _tokens(rows: Sequence[Mapping[str, Any]], words: Sequence[Mapping[str, Any]]) -> Iterator[tuple[Any, Any]]:
    """Each token of the text, with the words in it."""
    covered = 0
    for row in rows:
        match row["id"]:
            case (first, "-", last):
                if not covered + 1 == first <= last <= len(words):
                    raise WugError("this range does not cover the words that follow it", row["location"])
                yield row, words[covered:last]
                covered = last
            case int(position) if position > covered:
                yield row, [row]
                covered = position


def _word(row: Mapping[str, Any], span: tuple[int, int]) -> Word:
    return Word(
        index=row["id"] - 1,
        form=row["form"],
        lemma=row["lemma"],
        upos=row["upos"],
        xpos=row["xpos"],
        feats={name: value for name, value in (row["feats"] or {}).items() if value},
        head=row["head"] - 1 if row["head"] else None,
        deprel=row["deprel"],
        span=span,
    )
