"""The files of a site, and how they are written."""

import hashlib
import json
import os
import posixpath
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from fairgen.core.errors import InputError
from fairgen.core.puzzle import HasPuzzle, Puzzle
from fairgen.core.words import one_line
from fairgen.render.collection import Collection, Member, bounded_text
from fairgen.render.text import credit_of, title_of
from fairgen.storage.files import write_file
from fairgen.web.files import POLICY, STATIC
from fairgen.web.setups import to_json
from fairgen.web.site.puzzles import require_playable, stored

_NEEDS_A_SERVER = ".tagline, #kinds, #settings, aside .pair, #draw, #unfinished, #sharing"
_PUZZLE_FILE = re.compile(r"[0-9a-f]{16}\.json")
_LOADING = "Loading. If this stays, its scripts are blocked. It must be served over HTTP, and not as a file."


def write_site(
    folder: str | os.PathLike[str],
    puzzles: Iterable[Puzzle | HasPuzzle],
    *,
    title: str | None = None,
    level: str | None = None,
    keep_order: bool = False,
    force: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> None:
    """Write a site that plays up to 1,000 puzzles from any file server. It holds their answers.

    level        The rules that must be enough to solve each puzzle.
    keep_order   List them as they come, and not in chapters from easy to hard.
    force        Write into a folder that is not empty. Only the files of an earlier site are replaced.
    progress     Gets the puzzles done so far, and their number.

    One InputError names the puzzles that are not fair or cannot be played, and then nothing is written.
    """
    if not isinstance(folder, str | os.PathLike):
        raise InputError(f"a site's folder is a path; got {type(folder).__name__}")
    require_folder(folder := Path(folder), force)
    title = one_line(bounded_text("a site's title", title)) or "Puzzles"
    site = Collection("site", puzzles, level, require_playable)
    site.require_all()
    chapters = site.arrange(keep_order)
    files, entries = _page(title), list[dict[str, Any]]()
    listing: dict[str, Any] = {"title": title, "page": [*files], "version": _digest(b"".join(files.values()))}
    for number, member in enumerate(site.members, 1):
        with site.refusing(member.name):
            data = to_json(whole := stored(member.puzzle, member.needs))
            files[name := f"puzzles/{_digest(data)}.json"] = data
            entries.append(_entry(member, number, whole["record"]["id"]) | {"file": name, "bytes": len(data)})
        if progress:
            progress(number, len(site.members))
    site.require_all()
    listing["chapters"] = [
        {"name": name, "puzzles": [entries[number - 1] for number in numbers]} for name, numbers in chapters
    ]
    _write(folder, files | {"site.json": to_json(listing)}, force)


def require_folder(folder: Path, force: bool) -> None:
    nearest = next(filter(os.path.lexists, (folder, *folder.parents)), None)
    if nearest and not nearest.is_dir():
        raise InputError(f"{nearest} is a file: name a folder")
    if folder.is_dir() and any(folder.iterdir()) and not force:
        raise InputError(f"{folder} is not empty: choose another name, or write into it with --force")


def _entry(member: Member, number: int, id: str) -> dict[str, Any]:
    return {
        "number": number,
        "id": id,
        "kind": member.kind,
        "size": member.size,
        "grade": member.grade.lower(),
        "stars": member.effort.stars,
        "title": one_line(title_of(member.puzzle)),
        "credit": one_line(credit_of(member.puzzle)),
    }


def _page(title: str) -> dict[str, bytes]:
    """The page that the server has, with a list in place of its form, and the files that it loads."""
    from bs4 import BeautifulSoup

    page: Any = BeautifulSoup((STATIC / "index.html").read_bytes(), "html.parser")
    for part in page.select(f"{_NEEDS_A_SERVER}, meta[name=description]"):
        part.decompose()
    page.title.string = page.h1.span.string = title
    page.select_one("#message p").string = _LOADING
    page.script["src"] = "static/site/main.js"
    page.script.insert_before(page.new_tag("link", rel="stylesheet", href="static/site/list.css"))
    page.meta.insert_after(page.new_tag("meta", content=POLICY, **{"http-equiv": "Content-Security-Policy"}))
    files = {"index.html": page.encode(), "worker.js": (STATIC / "site/worker.js").read_bytes()}
    names = [part.get("src") or part["href"] for part in page.select("[src], link")]
    for name in names:  # which grows by each script's imports
        if name not in files:
            files[name] = (STATIC.parent / name).read_bytes()
            imports = re.findall(r'from "(\.[^"]+\.js)"', files[name].decode())
            names += [posixpath.normpath(f"{posixpath.dirname(name)}/{each}") for each in imports]
    return files


def _write(folder: Path, files: dict[str, bytes], force: bool) -> None:
    """The list comes last, so an earlier site is whole until then. Its puzzles must not stay published."""
    _refuse_strangers(folder, files)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / name, data, force)
    for path in (folder / "puzzles").iterdir():
        is_ours = _PUZZLE_FILE.fullmatch(path.name) and path.stem == _digest(path.read_bytes())
        if is_ours and f"puzzles/{path.name}" not in files:
            path.unlink()


def _refuse_strangers(folder: Path, files: dict[str, bytes]) -> None:
    """The folder may be another site's too, with an index.html of its own."""
    ours = []
    with suppress(OSError, ValueError, LookupError, TypeError):
        ours = ["site.json", *json.loads((folder / "site.json").read_bytes())["page"]]
    for name, data in files.items():
        path = folder / name
        is_foreign = path.exists() and name not in ours and not (path.is_file() and path.read_bytes() == data)
        files_above = (folder / each for each in Path(name).parents if (folder / each).is_file())
        if stranger := next(files_above, is_foreign and path):
            raise InputError(f"{stranger} is in the way, and is no part of a site that fairgen made: move it")


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()
