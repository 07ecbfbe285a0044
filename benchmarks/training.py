"""Times `minerador train` on made-up texts: python benchmarks/training.py 12500 25000 50000 100000

Words follow Zipf's law over a large vocabulary, and a tenth of each text is drawn from its label's own words.
"""

import argparse
import csv
import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

LABELS = 22
VOCABULARY = 300_000


def write_table(path: Path, texts: int, length: int) -> None:
    syllables = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
    words = np.array(["".join(parts) for parts in itertools.islice(itertools.product(syllables, repeat=4), VOCABULARY)])
    random = np.random.default_rng(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label"])
        for number in range(texts):
            label = number % LABELS
            ranks = (VOCABULARY ** random.random(length)).astype(int) - 1
            own = random.random(length) < 0.1
            ranks[own] = (ranks[own] + 1000 * (label + 1)) % VOCABULARY
            writer.writerow([f"We are the {' '.join(words[ranks])}", f"label {label}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[12_500, 25_000, 50_000, 100_000])
    parser.add_argument("--words", type=int, default=600, help="words in each text")
    arguments = parser.parse_args()
    print("texts  CPU seconds  ms per text  peak MB")
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as folder:
            write_table(Path(folder, "texts.csv"), size, arguments.words)
            command = [sys.executable, "-m", "minerador", "train", f"{folder}/texts.csv", "--out", f"{folder}/model"]
            with subprocess.Popen(command) as process:
                _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("training failed")
        seconds = usage.ru_utime + usage.ru_stime
        megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
        print(f"{size:,}  {seconds:.1f}  {1000 * seconds / size:.2f}  {megabytes:.0f}", flush=True)


if __name__ == "__main__":
    main()
