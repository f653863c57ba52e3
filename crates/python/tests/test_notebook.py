"""The example notebook, and replays in the page that it exports. Needs chromium on the PATH."""

import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect, sync_playwright

HOSTILE_NAME = (
    "primepath.draw(11, 97, {'</script></iframe><b id=\"injected\">': search})"
)


@pytest.fixture
def notebook(examples, interrupted_search):
    notebook = nbformat.read(examples / "first_search.ipynb", 4)
    notebook.cells += map(nbformat.v4.new_code_cell, [HOSTILE_NAME, interrupted_search])
    return NotebookClient(notebook, timeout=120).execute()


def test_it_runs_and_its_replays_survive_an_export_and_keep_to_themselves(
    notebook, tmp_path
):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    texts = "\n".join(output.data.get("text/plain", "") for output in outputs)
    for text in [
        "[3733, 3739, 3779, 8779]",
        "No fault found",
        "Inadmissible heuristic",
        "over_floor",
    ]:
        assert text in texts
    # The last cell has shown its progress, and cleared it.
    assert [output.data for output in notebook.cells[-1].outputs] == [{"text/html": ""}]

    (tmp_path / "page.html").write_text(
        HTMLExporter().from_notebook_node(notebook)[0], "utf-8"
    )
    with sync_playwright() as playwright:
        page, errors = (
            playwright.chromium.launch(
                executable_path=shutil.which("chromium")
            ).new_page(),
            [],
        )
        page.route("http*://**", lambda route: route.abort())
        page.on("pageerror", lambda error: errors.append(error))
        page.goto((tmp_path / "page.html").as_uri())
        first, second = page.main_frame.child_frames
        page.keyboard.press("End")
        first.click("#on")
        page.keyboard.press("ArrowRight")
        expect(first.locator("#time")).to_have_text("2 of 704 expansions")
        second.click("#play")
        expect(second.locator("#time")).to_contain_text("1 of")
        expect(first.locator("#time")).to_have_text("2 of 704 expansions")
        for frame in page.frames:
            assert frame.locator("#injected").count() == 0
        for frame in [first, second]:
            assert (
                frame.evaluate("innerHeight - document.documentElement.offsetHeight")
                == 1
            )
        assert (errors, page.url.endswith("page.html")) == ([], True)
        assert "A replay belongs here" not in page.inner_text("body")

    sanitised = HTMLExporter(sanitize_html=True).from_notebook_node(notebook)[0]
    assert sanitised.count("A replay belongs here") == 2
    assert "<b>No fault found" in sanitised
    for source in ["use strict", "srcdoc", "holder.innerHTML"]:
        assert source not in sanitised
