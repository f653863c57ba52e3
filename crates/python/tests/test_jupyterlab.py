"""A replay in a real JupyterLab. Needs chromium on the PATH."""

import json
import os
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect, sync_playwright

LIGHT = "rgb(255, 255, 255)"
DARK = "rgb(18, 22, 28)"
NOTICE = "A replay belongs here"
PATIENCE_MS = 60_000


@pytest.fixture
def lab_address(tmp_path):
    """Serves a notebook that somebody else has run, and that is therefore not trusted."""
    sources = ["import primepath\nprimepath.draw(1033, 8179, 'bfs')", "6 * 7"]
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, sources))
    )
    NotebookClient(notebook, timeout=120).execute()
    notebook.cells[1].outputs = []
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python"}
    nbformat.write(notebook, tmp_path / "lab.ipynb")

    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--port=0"]
        + ["--ip=127.0.0.1", "--expose-app-in-browser", "--LabApp.news_url=None"]
        + ["--LabApp.extension_manager=readonly"]
        + ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"],
        cwd=tmp_path,
        env=os.environ | {name: str(tmp_path / name) for name in folders},
    )
    try:
        while not (pages := list(tmp_path.glob("*/jpserver-*-open.html"))):
            assert server.poll() is None
            time.sleep(0.1)
        facts = json.loads(next(pages[0].parent.glob("jpserver-*.json")).read_text())
        yield f"{facts['url']}lab/tree/lab.ipynb?token={facts['token']}"
    finally:
        server.terminate()
        server.wait()


def test_a_replay_has_the_notebooks_theme_and_leaves_it_its_keys(lab_address, tmp_path):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            color_scheme="dark", viewport={"width": 1280, "height": 1200}
        )
        page.set_default_timeout(PATIENCE_MS)
        page.goto(lab_address)
        cells = page.locator(".jp-Notebook .jp-Cell")
        expect(page.get_by_text(NOTICE)).to_be_visible()
        assert len(cells.first.inner_text()) < 300
        expect(page.locator(".jp-StatusBar-TextItem", has_text="Idle")).to_be_visible()

        cells.first.locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        replay = page.frame_locator(".jp-OutputArea iframe")
        expect(replay.locator("body")).to_have_css("background-color", LIGHT)
        expect(page.get_by_text(NOTICE)).to_be_hidden()

        replay.locator("#on").click()
        page.keyboard.press("ArrowRight")
        expect(replay.locator("#time")).to_have_text("2 of 704 expansions")
        page.keyboard.press("Escape")
        expect(cells.first).to_be_focused()

        # This runs the replay's cell, and then the next.
        replay.locator("#play").click()
        page.keyboard.press("Shift+Enter")
        expect(cells.nth(1)).to_be_focused()
        page.keyboard.press("Control+Enter")
        expect(cells.nth(1).locator(".jp-OutputArea-output")).to_have_text("42")

        replay.locator("#play").click()
        with page.expect_response(
            lambda it: it.request.method == "PUT" and "contents" in it.url
        ):
            page.keyboard.press("Control+s")
        assert nbformat.read(tmp_path / "lab.ipynb", 4).cells[1].outputs

        theme = "jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})"
        page.evaluate(theme)
        expect(replay.locator("body")).to_have_css("background-color", DARK)
