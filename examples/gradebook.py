"""Joins the CSV files of several audits of one class, with one row for each student.

Usage:
    python gradebook.py bfs.csv bidir.csv astar.csv > grades.csv

Each file gives a column for its verdict and for each check, such as `bfs verdict` and
`bfs order`. If a student has several programs in one file, a cell lists their results.
"""

from __future__ import annotations

import csv
import sys
from collections import defaultdict
from pathlib import Path


def main(paths: list[Path]) -> None:
    columns = ["student"]
    cells: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        with path.open(newline="", encoding="utf-8-sig") as file:
            reader = csv.DictReader(file)
            keys = list(reader.fieldnames or [])
            if "student" not in keys:
                sys.exit(f"{path} is not the CSV of an audit: it has no column student")
            wanted = ["verdict", *keys[keys.index("student") + 1 :]]
            columns += [f"{path.stem} {key}" for key in wanted]
            for row in reader:
                student = row["student"] or row["solution"]
                for key in wanted:
                    cells[student][f"{path.stem} {key}"].append(row[key])

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(columns)
    for student in sorted(cells):
        results = [" / ".join(cells[student][column]) for column in columns[1:]]
        writer.writerow([student, *results])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main([Path(word) for word in sys.argv[1:]])
