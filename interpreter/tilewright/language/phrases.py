"""What an action says to the players while the game runs: its prompt, its previews and its line in the log.

Words must not outlive their rule, nor stand in a house rule's way. So a phrase lapses where a later file has replaced
what it tells of, or has taken away something that it needs.
"""

from tilewright.language import schema, tree
from tilewright.language.book import Book, Entry, Part
from tilewright.language.claims import has_lapsed
from tilewright.language.declarations import Declarations
from tilewright.language.formulas import check_formula
from tilewright.language.program import Phrases
from tilewright.reading.problems import Report
from tilewright.reading.words import fold


def check_phrases(declarations: Declarations) -> dict[str, Phrases]:
    return {action.name: _phrases(action, declarations) for action in declarations.book[schema.ACTIONS].values()}


def _phrases(action: Entry, declarations: Declarations) -> Phrases:
    book = declarations.book
    moves = declarations.moves(action, action.span, None)
    found = {}
    for field in schema.PHRASES:
        part = action.parts.get(field.name)
        told_of = [action] if field is schema.TELLS else [action, *_offering(action, book)]
        if part is None or has_lapsed(part, book) or any(_is_replaced_since(part, entry) for entry in told_of):
            continue
        arguments = moves.given if field is schema.ASKS else moves.arguments
        faults = Report()
        scope = declarations.scope(part, [(argument.name, argument.type) for argument in arguments], faults)
        body = check_formula(part.syntax, scope)
        if not faults.error_count:
            found[field.name] = tree.Function(body, scope.frame.slots)
        elif not part.layer.is_built_in:
            declarations.report.extend(faults.problems)
    return Phrases(**found)


def _offering(action: Entry, book: Book) -> list[Entry]:
    """The procedures and rules that offer it by name, or once did. What follows a move is often in them."""
    entries = (*book[schema.PROCEDURES].values(), *book[schema.RULES].values())
    name = fold(action.name)
    return [entry for entry in entries if any(name in part.syntax.names() for part in entry.parts["do"].history)]


def _is_replaced_since(phrase: Part, entry: Entry) -> bool:
    later = [part for part in entry.parts["do"].history if part.layer.rank > phrase.layer.rank and part.previous]
    return any("inherited" not in part.syntax.names() for part in later)
