"""Untrusted XML as a tree whose elements know their lines. It fetches nothing and expands no entities."""

import re
from html.entities import html5
from typing import Any, NoReturn, cast
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from fairgen import InputError, Source
from fairgen.kit import excerpt

MAX_DEPTH = 32
MAX_ELEMENTS = 250_000

_DECLARATION = re.compile(r"\s*<\?xml\s[^>]*\?>", re.IGNORECASE)


class Node(Element):
    """An element, with its tag and the names of its attributes in lower case."""

    line: int


def parse_xml(source: Source) -> Node:
    parser = _Parser()
    builder = _Builder(parser)
    parser.setContentHandler(builder)
    # The declaration has been obeyed, and would be an error after a blank line.
    text = source.text
    if declaration := _DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    try:
        parser.feed(text)
        parser.close()
    except SAXParseException as error:
        cause = f"the XML is cut short or damaged: {error.getMessage()}"
        raise source.error(cause, error.getLineNumber()) from None
    except DefusedXmlException:
        raise source.error(
            "the XML declares an entity, and none is expanded", parser.getLineNumber()
        ) from None
    except InputError as error:
        raise source.error(error, parser.getLineNumber()) from None
    return cast("Node", builder.tree.close())


class _Parser(DefusedExpatParser):
    _parser: expat.XMLParserType

    def reset(self) -> None:
        super().reset()
        # Act as if there were always a DTD and never read it, so that `&copy;` is skipped, not fatal.
        self._parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_NEVER)
        self._parser.UseForeignDTD(True)
        self._parser.AttlistDeclHandler = _refuse_defaults


class _Builder(ContentHandler):
    def __init__(self, locator: Locator) -> None:
        super().__init__()
        self.tree, self._where = TreeBuilder(Node), locator
        self._depth = self._count = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self._depth += 1
        self._count += 1
        if self._count > MAX_ELEMENTS:
            raise InputError(f"the XML has more than the limit of {MAX_ELEMENTS} elements")
        if self._depth > MAX_DEPTH:
            raise InputError(f"the XML nests deeper than the limit of {MAX_DEPTH} elements")
        node = self.tree.start(name.lower(), {key.lower(): value for key, value in attrs.items()})
        cast("Node", node).line = self._where.getLineNumber() or 0

    def endElement(self, name: str) -> None:  # noqa: N802
        self._depth -= 1
        self.tree.end(name.lower())

    def characters(self, content: str) -> None:
        self.tree.data(content)

    def skippedEntity(self, name: str) -> None:  # noqa: N802
        """HTML's names for characters come from a fixed table, so they cannot swell the file."""
        if f"{name};" not in html5:
            raise InputError(f"the entity {excerpt(name)} is not the name of a character")
        self.tree.data(html5[f"{name};"])


def _refuse_defaults(*_: Any) -> NoReturn:
    raise InputError("the XML declares attributes, whose defaults would expand as entities do")
