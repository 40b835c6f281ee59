"""Tables and shaded text as HTML. Allure runs scripts in attachments, so every piece of text is escaped."""

import html
import math

from wug.core.figures import ShadedText, Table
from wug.report.tables import shown
from wug.report.text import printable

PAGE = """<!doctype html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body {{ font: 14px/1.5 system-ui, sans-serif; margin: 8px; color: #222; background: #fff }}
table {{ border-collapse: collapse }}
th, td {{ text-align: left; padding: 3px 12px 3px 0; border-bottom: 1px solid #e4e4e4; white-space: pre-wrap }}
span {{ display: inline-block; text-align: center; vertical-align: top; padding: 1px 3px; margin: 1px }}
small {{ display: block; color: #444 }}
</style>
<table>{}</table>"""


def table_page(table: Table) -> str:
    header = "".join(f"<th>{escaped(cell)}</th>" for cell in table.header)
    rows = ("".join(f"<td>{escaped(shown(cell))}</td>" for cell in row) for row in table.rows)
    return PAGE.format("".join(f"<tr>{cells}</tr>" for cells in (header, *rows)))


def shaded_page(figure: ShadedText) -> str:
    """Positive values are red, and negative ones blue."""
    sizes = (abs(value) for _, pieces in figure.lines for _, value in pieces if math.isfinite(value))
    scale = max(sizes, default=0) or 1

    def piece(text: str, value: float) -> str:
        colour = f"rgba({'230,80,50' if value > 0 else '50,120,220'},{0.7 * min(abs(value) / scale, 1):.2f})"
        number = f"{value:.{1 if scale >= 5 else 2}f}" if value else ""
        return f'<span style="background:{colour}">{escaped(text)}<small>{number}</small></span>'

    rows = (
        f"<th>{escaped(name)}</th><td>{''.join(piece(*each) for each in pieces)}</td>" for name, pieces in figure.lines
    )
    return PAGE.format("".join(f"<tr>{cells}</tr>" for cells in rows))


def escaped(text: str) -> str:
    return html.escape(printable(text))
