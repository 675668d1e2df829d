"""An SVG drawing as a PNG. The renderer would open any file that it names, so those names go first."""

import re
import warnings
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from fairgen import DroppedWarning, InputError, Source
from fairgen.core.errors import needs_extra
from fairgen.kit import excerpt

with needs_extra("print"):
    from resvg_py import svg_to_bytes

MAX_BYTES = 8 * 2**20

_SIDE = 1020  # four pixels to a cell on the largest board
# For text whose own font is missing, which would otherwise be left out.
_FONT, _FONT_FILE = "DejaVu Sans", str(files("fairgen") / "render" / "fonts" / "DejaVuSansCondensed.ttf")
_DECLARATION = re.compile(r"\A\s*+<\?xml\s[^>]*+>")
_EMBEDDED = re.compile(r"\s*+data:image/(png|jpe?g|gif|webp)[;,]")


def rasterise(source: Source) -> bytes:
    if len(source.data) > MAX_BYTES:
        raise InputError(f"the SVG is larger than the limit of {MAX_BYTES // 2**20} MiB: save it as a PNG")
    try:
        # Illustrator declares entities. Expat bounds their growth, and none is fetched.
        root = fromstring(_DECLARATION.sub("", source.text), forbid_entities=False)
        if outside := [link for element in root.iter() for link in _unlink(element)]:
            message = f"{source.name}: the SVG is drawn without {excerpt(outside[0])}, which is not opened"
            warnings.warn(message, DroppedWarning, stacklevel=1)
        png = svg_to_bytes(
            tostring(root, "unicode"),
            width=_SIDE,
            height=_SIDE,
            dpi=96,
            font_files=[_FONT_FILE],
            font_family=_FONT,
            serif_family=_FONT,
            sans_serif_family=_FONT,
            monospace_family=_FONT,
        )
        return bytes(png)
    except DefusedXmlException:
        raise InputError("the SVG takes an entity from another file, and none is opened") from None
    except (SyntaxError, ValueError, RecursionError) as error:  # a ParseError, of either copy of ElementTree
        raise InputError(f"the SVG is damaged or cut short: {error}") from None


def _unlink(element: Element) -> list[str]:
    """Take away its links to other files, and return those that would have been drawn."""
    is_image = element.tag.endswith(("image", "Image"))  # to these, even "#a" may be the name of a file
    links = {name: link for name, link in element.items() if name.endswith("href")}
    if not is_image:
        links = {name: link for name, link in links.items() if not link.strip().startswith("#")}
    gone = [element.attrib.pop(name) for name, link in links.items() if not _EMBEDDED.match(link)]
    return gone if is_image or element.tag.endswith("use") else []
