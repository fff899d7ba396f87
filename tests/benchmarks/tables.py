"""Time and memory to load a table of 100,000 rows and one of 1,000,000.

Run it with `python -m tests.benchmarks.tables`. Ten times the rows should cost about ten times
as much of each.
"""

import multiprocessing
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

from nnviz.data.tables.dataset import build_dataset
from nnviz.data.tables.plan import plan_table
from nnviz.files.importing.read import read_data_file

SIZES = (100_000, 1_000_000)


def write_table(path, rows):
    """An id, eight numbers with a few gaps, a category and a label."""
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        file.write("id,a,b,c,d,e,f,g,h,colour,label\n")
        for row, numbers in enumerate(rng.normal(size=(rows, 8)).round(5).tolist()):
            label = "yes" if numbers[0] > numbers[1] else "no"
            if row % 97 == 0:
                numbers[row % 8] = "NA"
            colour = ("red", "green", "blue")[row % 3]
            file.write(f"{row},{','.join(map(str, numbers))},{colour},{label}\n")


def load(path):
    return build_dataset(plan_table(read_data_file(path)))


def measure(path, warm_up):
    """CPU seconds, and the most megabytes held at once."""
    load(warm_up)
    began = time.process_time()
    load(path)
    seconds = time.process_time() - began
    tracemalloc.start()
    load(path)
    return seconds, tracemalloc.get_traced_memory()[1] / 1e6


def main():
    results = []
    with tempfile.TemporaryDirectory() as folder:
        warm_up, path = Path(folder, "small.csv"), Path(folder, "large.csv")
        write_table(warm_up, 100)
        for rows in SIZES:
            write_table(path, rows)
            with multiprocessing.Pool(1) as fresh_process:
                seconds, megabytes = fresh_process.apply(measure, (path, warm_up))
            results.append((seconds, megabytes))
            print(f"{rows:>9,} rows  {seconds:6.2f} s  {megabytes:6.0f} MB")
    slower, larger = np.divide(results[1], results[0])
    print(f"{'ratio':>14}  {slower:6.1f} ×  {larger:6.1f} ×")


if __name__ == "__main__":
    main()
