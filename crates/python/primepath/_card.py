"""A report card as a notebook shows it."""

from __future__ import annotations

from html import escape

from . import _native

# These are translucent, so that the notebook's own text is legible in any theme.
RESULT_STYLES = {
    "pass": "background: rgba(40, 167, 69, 0.25)",
    "warn": "background: rgba(255, 170, 0, 0.35)",
    "fail": "background: rgba(220, 53, 69, 0.35)",
    "untested": "opacity: 0.7",
}
CELL_STYLE = "text-align: left; padding: 2px 10px"
# Without this, a long sentence would be broken in the middle of a word.
DETAILS_STYLE = "white-space: pre-wrap; word-break: normal; font-size: 13px"


def card_html(headline: str, results: dict[str, str], details: str) -> str:
    """A small table of each check's result, and then the details as text.

    It has only tags that a sanitised export keeps.
    """
    rows = []
    for name, question in _native.questions():
        result = results[name]
        cells = cell(name) + result_cell(result) + cell(question)
        rows.append(f"<tr>{cells}</tr>")
    return (
        f"<div><b>{escape(headline)}</b></div>"
        f'<table style="margin: 0.5em 0">{"".join(rows)}</table>'
        f'<pre style="{DETAILS_STYLE}">{escape(details)}</pre>'
    )


def cell(text: str) -> str:
    return f'<td style="{CELL_STYLE}">{escape(text)}</td>'


def result_cell(result: str) -> str:
    # A sanitised export drops the styles, and a failure must still stand out.
    content = "<b>FAIL</b>" if result == "fail" else result
    return f'<td style="{CELL_STYLE}; {RESULT_STYLES[result]}">{content}</td>'
