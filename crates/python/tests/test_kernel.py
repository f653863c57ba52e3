"""Progress and tracebacks in a notebook's kernel."""

import nbformat
from nbclient import NotebookClient

# The loop ends once the line has been shown twice, so no test depends on a clock.
WAITS_FOR_ITS_PROGRESS = """
import primepath
from primepath._progress import Line

shown = []
show = Line.show
def show_and_keep(line, text):
    show(line, text)
    shown.append(text)
Line.show = show_and_keep

def waits(start, target, expand):
    while len(shown) < 2:
        pass
    return primepath.ladder(start, target)

primepath.compare([waits, "bfs"], digits=[2, 3], pairs=5, timeout=60);
"""


def run(*sources):
    """Gives the outputs of each cell."""
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=cells), timeout=120)
    return [cell.outputs for cell in notebook.execute().cells]


def test_the_line_has_a_total_and_ticks_in_a_loop_that_never_expands():
    progress, [printed] = run(WAITS_FOR_ITS_PROGRESS, "print(*shown, sep='\\n')")
    first, second, *_, last = printed.text.splitlines()
    assert first.startswith("0 of 20 searches [")
    assert second.startswith("0 of 20 searches [") and second != first
    assert last == ""
    assert [output.data for output in progress] == [{"text/html": ""}]


def test_a_traceback_names_the_cell():
    *_, [printed] = run(
        "import primepath",
        "def search(start, target, expand):\n    return {}[start]",
        "print(primepath.check(search))",
    )
    assert "Cell In[2], line 2, in search" in printed.text
    assert "ipykernel" not in printed.text
