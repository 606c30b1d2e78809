"""Fuzzes one reader with Atheris: `python tests/fuzz/run.py READER [libFuzzer's options]`.

An input that fails is saved in the current folder; give its path in place of the options to run it again.
"""

import gc
import inspect
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

from fuzz.readers import READERS

DEFAULTS = [
    "-max_total_time=120",
    "-max_len=4096",
    "-len_control=10",
    "-timeout=10",
    "-rss_limit_mb=1024",
    "-print_final_stats=1",
]


def instrument() -> None:
    """The Python side of each reader. Atheris's own hook on imports misses an editable install."""
    for each in gc.get_objects():
        if inspect.isfunction(each) and each.__globals__.get("__name__", "").startswith("ddz"):
            atheris.instrument_func(each)


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in READERS:
        sys.exit(f"name a reader: {', '.join(READERS)}")
    reader, options = READERS[sys.argv[1]], sys.argv[2:]
    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, sample in enumerate(reader.samples):
            (corpus / str(number)).write_bytes(sample)
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in reader.words.split())
        words.write_text("".join(f'"{word}"\n' for word in escaped))
        if all(option.startswith("-") for option in options):
            options.append(str(corpus))
        instrument()
        atheris.Setup([sys.argv[0], *DEFAULTS, f"-dict={words}", *options], reader.check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
