"""An XML file as elements that know where they were written."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException
from defusedxml.sax import parseString

from tilewright.reading import limits
from tilewright.reading.catalogue import Code
from tilewright.reading.problems import Report, Span
from tilewright.reading.source import read_text

_DECLARATION = re.compile(r"\s*<\?xml[^>]*>")


@dataclass(eq=False)
class Element:
    """Tags and attributes' names are in lower case."""

    tag: str
    attributes: dict[str, str]
    span: Span
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def find(self, tag: str) -> list["Element"]:
        """At any depth, but not inside each other."""
        return [found for child in self.children for found in ([child] if child.tag == tag else child.find(tag))]


class _Builder(ContentHandler):
    def __init__(self, file: str, lines: list[str], report: Report) -> None:
        self.file = file
        self.lines = lines
        self.report = report
        self.open = [Element("", {}, Span(file))]
        self.locator: Locator = Locator()

    def span(self, length: int = 1) -> Span:
        line = min(self.locator.getLineNumber() or 1, len(self.lines))
        return Span(self.file, line, (self.locator.getColumnNumber() or 0) + 1, length, self.lines[line - 1])

    def setDocumentLocator(self, locator: Locator) -> None:
        self.locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if len(self.open) > limits.NESTING:
            self.report.stop(Code.LIMIT, self.span(), f"the nesting here is deeper than the limit of {limits.NESTING}")
        plain = {key.lower(): value.strip() for key, value in attrs.items() if not key.startswith(("xmlns", "xsi:"))}
        element = Element(name.lower(), plain, self.span(len(name) + 1))
        self.open[-1].children.append(element)
        self.open.append(element)

    def endElement(self, name: str) -> None:
        self.open.pop()

    def characters(self, content: str) -> None:
        self.open[-1].text += content


def read_xml(path: Path, report: Report) -> Element:
    """The element above the root."""
    try:
        text = read_text(path, report).lstrip("\ufeff").replace("\u00a0", " ")
    except OSError as error:
        report.stop(Code.FILE_NOT_FOUND, Span(str(path)), f"`{path}` cannot be read: {error.strerror}")
    lines = re.split(r"\r\n|\r|\n", text)
    builder = _Builder(str(path), lines, report)
    # The text is decoded already, whatever encoding it declares.
    if declaration := _DECLARATION.match(text):
        text = re.sub(r"[^\r\n]", " ", declaration[0]) + text[declaration.end() :]
    try:
        parseString(text.encode(errors="replace"), builder)
    except SAXParseException as error:
        report.stop(Code.NOT_XML, builder.span(), f"this is not XML: {error.getMessage()}")
    except DefusedXmlException:
        report.stop(Code.NOT_XML, builder.span(), "this declares entities, which are not allowed", "write them out")
    return builder.open[0]
