"""Puts the page of a replay in a notebook."""

from __future__ import annotations

import json
from html import escape
from zlib import crc32

NOTICE = (
    "A replay belongs here, but its script has not run. In Jupyter, trust this notebook "
    "or run the cell again. To export it, untick “Sanitize HTML output”."
)


def frame_html(page: str) -> str:
    """A frame keeps the page's names and styles to itself."""
    size = "width: 100%; height: 40rem; border: 0"
    title = "A replay of searches"
    return f'<iframe title="{title}" style="{size}" srcdoc="{escape(page)}"></iframe>'


def outputs(page: str, plain_text: str) -> list[dict[str, str]]:
    """A notice, and a script that shows the frame in its place.

    A sanitiser prints a frame that is sent as HTML as its own source, or leaves a gap.
    It drops a script without a trace, and then the notice stays.
    """
    name = f"primepath-notice-{crc32(page.encode()):x}"
    html = f"<style>.{name} {{ display: none }}</style>{frame_html(page)}"
    # An export puts the script in an element, which no text in it may close.
    literal = json.dumps(html).replace("<", "\\u003c")
    # Jupyter calls the script's own output `element`.
    script = f"""{{
  const holder = document.createElement("div");
  holder.innerHTML = {literal};
  if (typeof element !== "undefined") element.append(holder);
  else document.querySelector(".{name}").after(holder);
}}"""
    return [
        {"text/html": f'<div class="{name}">{NOTICE}</div>', "text/plain": plain_text},
        {"application/javascript": script, "text/plain": ""},
    ]
