"""An SVG drawing as a PNG. The renderer would open any file that it names, so those names go first."""

import base64
import binascii
import json
import math
import re
import subprocess
import sys
import warnings
from collections import Counter, defaultdict
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from fairgen import DroppedWarning, InputError, Source
from fairgen.core.errors import needs_extra
from fairgen.kit import excerpt
from fairgen.puzzles.nonogram.pictures import FONT_FILE

with needs_extra("print"):
    from fairgen.puzzles.nonogram.pictures import images, renderer

MAX_BYTES = 8 * 2**20

_MOST_MEMORY = 400 * 2**20
_MOST_EMBEDDED = 16_000_000  # pixels
_MOST_TAGS = 300_000
_SIDE = 1020  # four pixels to a cell on the largest board
# For text whose own font is missing, which would otherwise be left out.
_FONT = "DejaVu Sans"
_DECLARATION = re.compile(r"\A\s*+<\?xml\s[^>]*+>")
_EMBEDDED = re.compile(r"\s*+data:image/(png|jpe?g|gif|webp)[;,]")
_PROPERTY = re.compile(r'(?<=[{;"])\s*+(--[\w-]++)\s*+:([^;{}<>"]{1,99}+);?')
_VARIABLE = re.compile(r"var\(\s*+(--[\w-]++)\s*+(?:,((?:[^()<\"]|\([^()]*+\)){0,99}+))?\)")
_COMPLAINT = re.compile(r"(?m)^Warning \(.*?\): (?!.*href)(.*(?:Failed to|not supported|[Ii]mage).*?)\.?$")


def rasterise(source: Source) -> bytes:
    if len(source.data) > MAX_BYTES or _expansion(source.text) > MAX_BYTES:
        raise InputError(f"the SVG is larger than the limit of {MAX_BYTES // 2**20} MiB: save it as a PNG")
    if source.text.count("<") > _MOST_TAGS:
        raise InputError(f"the SVG has more than the limit of {_MOST_TAGS:,} tags: save it as a PNG")
    try:
        root = fromstring(_DECLARATION.sub("", source.text), forbid_entities=False)
        outside = [link for element in root.iter() for link in _unlink(element)]
        png, complaints = _draw(_without_variables(tostring(root, "unicode")))
    except DefusedXmlException:
        raise InputError("the SVG takes an entity from another file, and none is opened") from None
    except (SyntaxError, RecursionError) as error:  # a ParseError, of either copy of ElementTree
        raise InputError(f"the SVG is damaged or cut short: {error}") from None
    losses = [f"is drawn without {excerpt(link)}, which is not opened" for link in outside[:1]]
    losses += [f"is not all understood, so it may look wrong: {each:.100}" for each in complaints[:3]]
    for loss in losses:
        warnings.warn(f"{source.name}: the SVG {loss}", DroppedWarning, stacklevel=1)
    return png


def _expansion(text: str) -> float:
    """What its entities add. Illustrator declares some, but none that is made of others."""
    uses = Counter(match[1] for match in re.finditer(r"&([^\s&;]{1,999}+);", text))
    values = re.findall(r"""<!ENTITY\s++(\S++)\s++("[^"]*+"|'[^']*+')""", text)
    return sum(math.inf if "&" in value else len(value) * uses[name] for name, value in values)


def _draw(svg: str) -> tuple[bytes, list[str]]:
    """The PNG, and what the renderer says that it skipped or replaced."""
    fonts = {f"{name}_family": _FONT for name in ("font", "serif", "sans_serif", "monospace")}
    options = {"svg_string": svg, "width": _SIDE, "height": _SIDE, "dpi": 96, "font_files": [FONT_FILE]}
    command = [sys.executable, "-P", renderer.__file__, str(_MOST_MEMORY)]
    done = subprocess.run(command, input=json.dumps(options | fonts).encode(), capture_output=True)
    log = done.stderr.decode(errors="replace").strip()
    if "memory allocation" in log:
        raise InputError(f"the SVG takes over {_MOST_MEMORY // 2**20} MiB to draw: save it as a PNG")
    if done.returncode:
        cause = log.rpartition("\n")[2] or "it stopped the renderer"
        raise InputError(f"the SVG is damaged or cut short: {cause}")
    return done.stdout, list(dict.fromkeys(_COMPLAINT.findall(log)))


def _without_variables(svg: str) -> str:
    """The renderer knows no `var()`. Each that can have only one value is replaced by it."""
    declared = defaultdict(set)
    for name, value in _PROPERTY.findall(svg):
        declared[name].add(value.strip())

    def value_of(variable: re.Match[str]) -> str:
        values = declared[variable[1]] or {variable[2] or variable[0]}
        return min(values).strip() if len(values) == 1 else variable[0]

    # It also stops reading a rule at a variable's declaration, and complains of `:root`.
    return _VARIABLE.sub(value_of, re.sub(r":root\s*+\{\s*+\}", "", _PROPERTY.sub("", svg)))


def _unlink(element: Element) -> list[str]:
    """Take away its links to other files, and return those that would have been drawn."""
    is_image = element.tag.endswith(("image", "Image"))  # to these, even "#a" may be the name of a file
    links = {name: link for name, link in element.items() if name.endswith("href")}
    if not is_image:
        links = {name: link for name, link in links.items() if not link.strip().startswith("#")}
    for link in filter(_EMBEDDED.match, links.values()):
        _refuse_large(link)
    gone = [element.attrib.pop(name) for name, link in links.items() if not _EMBEDDED.match(link)]
    return gone if is_image or element.tag.endswith("use") else []


def _refuse_large(link: str) -> None:
    kind, _, body = link.partition(",")
    try:
        data = unquote_to_bytes(body)
        with images.opened(base64.b64decode(data + b"==") if "base64" in kind else data, _MOST_EMBEDDED):
            pass
    except (InputError, binascii.Error) as error:
        raise InputError(f"the SVG embeds a bitmap that cannot be drawn: {error}") from None
