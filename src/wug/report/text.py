"""Keeping text as text, whether a spec or a model wrote it."""

import re

CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
MARKDOWN = re.compile(r"[!-/:-@\[-`{-~]")


def printable(text: str) -> str:
    """One line, with nothing that a terminal would obey or XML refuse."""
    return CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def markdown(text: str) -> str:
    """With no markup, and no link, mention or reference for a code host to find in it."""
    escaped = MARKDOWN.sub(lambda found: found[0] if found[0] in ",/-%'\"" else f"\\{found[0]}", printable(text))
    return re.sub(r"(\\[@#:]|(?<=www)\\\.)", "\\1\u2060", escaped)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 3]} … {text[-(most * 2 // 3) :]}"
