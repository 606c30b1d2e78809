"""Compiles each language's .po file: `python tools/compile_catalogues.py [FOLDER]`.

It writes CODE.mo for `gettext`, and CODE.page.json with the page's texts, by default beside the .po files. The build
runs it, so it imports nothing of ddz.
"""

import json
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CATALOGUES = Path(__file__).resolve().parents[1] / "python" / "ddz" / "_i18n" / "catalogues"
PAGE = "page"  # the context of the page's texts


def forms(text: str | list[str] | tuple[str, ...] | None) -> list[str]:
    """A message that is new to a catalogue has None for its translation."""
    return list(text) if isinstance(text, (list, tuple)) else [text or ""]


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def page_texts(catalog: Catalog) -> dict[str, list[str]]:
    """By English text, its translation in each plural form."""
    return {
        forms(message.id)[0]: forms(message.string)
        for message in catalog
        if message.context == PAGE and not message.fuzzy and all(forms(message.string))
    }


def compile_into(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted(CATALOGUES.glob("*.po")):
        catalog = read(source)
        with (folder / f"{source.stem}.mo").open("wb") as file:
            write_mo(file, catalog)
        texts = json.dumps(page_texts(catalog), ensure_ascii=False)
        (folder / f"{source.stem}.page.json").write_text(texts, encoding="utf-8")


if __name__ == "__main__":
    compile_into(Path(sys.argv[1]) if sys.argv[1:] else CATALOGUES)
