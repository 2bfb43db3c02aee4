"""The endings of files' names. Nothing is written under another format's, where no program would open it."""

from pathlib import PurePath

TEXT = "text"
MARKDOWN = "markdown"
HTML = "html"
PDF = "pdf"
CSV = "csv"
YAML = "yaml"

# The first of each is the usual one.
ENDINGS = {
    TEXT: (".txt",),
    MARKDOWN: (".md", ".markdown"),
    HTML: (".html", ".htm"),
    PDF: (".pdf",),
    CSV: (".csv",),
    YAML: (".yaml", ".yml"),
}
# Of formats that these writers never give.
_OTHERS = (
    ".bmp .gif .jpeg .jpg .png .svg .tif .tiff .webp "
    ".doc .docx .epub .ods .odt .ppt .pptx .ps .rtf .tex .xls .xlsx "
    ".jcz .json .tsv .xml .zip"
)


def format_of(file: PurePath) -> str | None:
    return next((format for format, endings in ENDINGS.items() if file.suffix.lower() in endings), None)


def is_of_another_format(file: PurePath, format: str) -> bool:
    """An unknown ending is of none. Whatever can be read as plain text may end in `.txt`."""
    found = format_of(file)
    if found is None:
        return file.suffix.lower() in _OTHERS.split()
    return found != format and (found != TEXT or format in (PDF, HTML))
