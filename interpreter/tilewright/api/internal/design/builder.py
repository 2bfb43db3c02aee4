"""The rule builder: scoring rules and restrictions, written from phrases and read back into them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, TypeVar

from tilewright.api.errors import ArgumentError
from tilewright.api.internal.design import yaml_edits
from tilewright.api.internal.design.design import Design, Texts, called
from tilewright.api.internal.design.phrases import (
    COMPARISONS,
    LOSES,
    SCORES,
    Amount,
    Occasion,
    Offers,
    Phrase,
    occasions,
    offers,
)
from tilewright.api.internal.design.settings import REMOVE, with_number
from tilewright.language import schema
from tilewright.reading.words import fold
from tilewright.translation import ENGLISH, N_, Catalogue, in_language
from tilewright.translation.current import translated_languages

_ = Catalogue("studio-design").gettext

T = TypeVar("T", Phrase, Amount)
# Where a rule or a restriction stands in the file, as `yaml_edits` takes it.
Keys = tuple[str, ...]

JOINERS = ("and", "or")
_OUTCOMES = {SCORES: N_("{who} scores {number}"), LOSES: N_("{who} loses {number}")}
_DRAWS = N_("{who} draws {number} from the {bag}")
_ONE_PLAYER = ("player", "p")
_NEW = re.compile(r"(?i)^new\s+")
_COMPARED = re.compile(r"(.+?) ?(>=|<=|==|!=|>|<) ?(-?[0-9]{1,9})")
_HOW_MANY = r"(?P<number>[\w-]+)(?: \* (?P<each>.+?))?"
_SCORING = re.compile(rf'(?P<who>\w+) scores (?P<minus>-)?{_HOW_MANY}(?: for "(?P<reason>[^"]*)")?')
_DRAWING = re.compile(rf"draw {_HOW_MANY} from (?P<bag>[\w-]+) to (?P<who>\w+)")


class Condition(NamedTuple):
    """A truth, or an amount that is compared with a number."""

    code: str
    comparison: str = ""
    number: int = 0


@dataclass(frozen=True)
class Built:
    """Each choice is the code of a phrase. A restriction has only conditions. An empty `says` is made from the rest."""

    occasion: str
    conditions: tuple[Condition, ...] = ()
    joiner: str = "and"
    receiver: str = ""
    verb: str = SCORES
    number: int = 1
    each: str = ""
    says: str = ""
    parameter: str = ""  # that holds the number, so that it can be swept
    reason: str = ""


class OwnRule(NamedTuple):
    """`built` is None for one that the builder cannot show."""

    keys: Keys
    built: Built | None


def _chosen(options: Iterable[T], code: str) -> T:
    found = next((option for option in options if option.code == code), None)
    if found is None:
        raise ArgumentError("rule", _("The builder does not offer `{code}` here.", code=code))
    return found


def occasion_of(design: Design, id: str) -> Occasion:
    found = next((each for each in occasions(design.rules) if each.id == id), None)
    if found is None:
        raise ArgumentError("rule", _("These rules no longer have that event."))
    return found


def _test(built: Built, offered: Offers) -> Phrase:
    codes = []
    words = []
    for code, comparison, number in built.conditions:
        if comparison in COMPARISONS:
            codes.append(f"{code} {comparison} {number}")
            amount = _chosen(offered.amounts, code).words
            words.append(_("{amount} {is_so} {number}", amount=amount, is_so=_(COMPARISONS[comparison]), number=number))
        else:
            codes.append(code)
            words.append(_chosen(offered.truths, code).words)
    joiner = " or " if built.joiner == "or" else " and "
    pair = N_("{one} or {other}") if built.joiner == "or" else N_("{one} and {other}")
    joined = reduce(lambda one, other: _(pair, one=one, other=other), words) if words else ""
    return Phrase(joiner.join(codes), joined)


def _sentence(design: Design, built: Built) -> str:
    occasion = occasion_of(design, built.occasion)
    offered = offers(design.rules, occasion)
    test = _test(built, offered).words
    if occasion.action:
        return test
    number = f"{{{built.parameter}}}" if built.parameter else str(built.number)
    receiver = _chosen(offered.receivers, built.receiver).words
    verb = _chosen(offered.verbs, built.verb).code
    outcome = _(_OUTCOMES.get(verb, _DRAWS), who=receiver, number=number, bag=called(verb, design.vocabulary))
    if built.each:
        for_each = _chosen((each for each in offered.amounts if each.each), built.each).each
        outcome = _("{outcome} {for_each}", outcome=outcome, for_each=for_each)
    message = N_("When {event}, if {test}, {outcome}.") if test else N_("When {event}, {outcome}.")
    return _(message, event=occasion.words, test=test, outcome=outcome)


def _own_words(design: Design, built: Built, says: str) -> str:
    """Nothing if the builder made that sentence, in whatever language, so that it will follow the next change."""
    for language in (None, ENGLISH, *translated_languages()):
        with in_language(language):
            if says == _sentence(design, built):
                return ""
    return says


def _effect(built: Built, occasion: Occasion, test: str) -> str:
    is_one_player = built.receiver in _ONE_PLAYER
    who = built.receiver if is_one_player else "p"
    amount = (built.parameter or str(built.number)) + (f" * {built.each}" if built.each else "")
    if built.verb in (SCORES, LOSES):
        line = f"{who} scores {'-' if built.verb == LOSES else ''}{amount}"
        line += f' for "{built.reason}"' if built.reason else ""
    else:
        line = f"draw {amount} from {built.verb} to {who}"
    heads = [
        occasion.loop,
        f"if {test}" if occasion.loop and test else "",
        "" if is_one_player else f"for p in {built.receiver}",
    ]
    lines = [*(f"{head}:" for head in heads if head), line]
    return "\n".join("  " * depth + each for depth, each in enumerate(lines))


def _fields(design: Design, built: Built) -> dict[str, str]:
    """An empty one is left out of the file."""
    occasion = occasion_of(design, built.occasion)
    test = _test(built, offers(design.rules, occasion)).code
    sentence = _sentence(design, built)
    return {
        "says": built.says or sentence,
        "when": occasion.when,
        "if": "" if occasion.loop else test,
        "do": _effect(built, occasion, test),
    }


def _one_line(value: object) -> str:
    return " ".join(str(value).split())


def _read_test(code: str, offered: Offers) -> tuple[tuple[Condition, ...], str] | None:
    joiner = "or" if " or " in code else "and"
    conditions = []
    for part in code.split(f" {joiner} ") if code else []:
        compared = _COMPARED.fullmatch(part)
        if any(part == truth.code for truth in offered.truths):
            conditions.append(Condition(part))
        elif compared and any(compared[1] == amount.code for amount in offered.amounts):
            conditions.append(Condition(compared[1], compared[2], int(compared[3])))
        else:
            return None
    return tuple(conditions), joiner


def _read_number(design: Design, written: str) -> tuple[int, str] | None:
    """A parameter counts only if this file gives it a plain number."""
    value = written if written.isdecimal() else yaml_edits.get(design.text, [schema.PARAMETERS.name, written])
    if isinstance(value, Mapping):
        value = value.get("value")
    if not isinstance(value, str) or not value.isdecimal():
        return None
    return int(value), "" if written.isdecimal() else written


def _read_rule(design: Design, fields: Mapping[str, object], occasion: Occasion) -> Built | None:
    loop = rf"{re.escape(occasion.loop)}: (?:if (?P<test>[^:]+): )?" if occasion.loop else ""
    parts = re.fullmatch(rf"{loop}(?:for p in (?P<players>[^:]+): )?(?P<line>.+)", _one_line(fields.get("do", "")))
    line = parts and (_SCORING.fullmatch(parts["line"]) or _DRAWING.fullmatch(parts["line"]))
    if not parts or not line or (occasion.loop and "if" in fields) or (parts["players"] and line["who"] != "p"):
        return None
    offered = offers(design.rules, occasion)
    test = _read_test(parts.groupdict().get("test") or _one_line(fields.get("if", "")), offered)
    number = _read_number(design, line["number"])
    if test is None or number is None:
        return None
    found = line.groupdict(default="")
    built = Built(
        occasion.id,
        *test,
        receiver=parts["players"] or found["who"],
        verb=found.get("bag") or (LOSES if found["minus"] else SCORES),
        number=number[0],
        each=found["each"],
        parameter=number[1],
        reason=found.get("reason", ""),
    )
    try:
        return replace(built, says=_own_words(design, built, _one_line(fields.get("says", ""))))
    except ArgumentError:
        return None


def _read_restriction(design: Design, name: str, code: object, occasion: Occasion) -> Built | None:
    offered = offers(design.rules, occasion)
    test = _read_test(_one_line(code), offered) if isinstance(code, str) else None
    if test is None:
        return None
    built = Built(occasion.id, *test)
    return replace(built, says=_own_words(design, built, name))


def _table(design: Design, *keys: str) -> Mapping[str, yaml_edits.Value]:
    found = yaml_edits.get(design.text, keys)
    return found if isinstance(found, Mapping) else {}


def own_rules(design: Design) -> Iterator[OwnRule]:
    """The rules, actions and requirements that the file adds or changes."""
    every = list(occasions(design.rules))
    for key, fields in _table(design, schema.RULES.name).items():
        if fields == REMOVE:
            continue
        built = None
        if isinstance(fields, Mapping) and _NEW.match(key):
            fitting = (each for each in every if each.when and each.when == _one_line(fields.get("when")).lower())
            built = next(filter(None, (_read_rule(design, fields, each) for each in fitting)), None)
        yield OwnRule((schema.RULES.name, key), built)
    for key, fields in _table(design, schema.ACTIONS.name).items():
        occasion = next((each for each in every if fold(each.action) == fold(key)), None)
        if fields != REMOVE and (occasion is None or not isinstance(fields, Mapping) or {*fields} != {"require"}):
            yield OwnRule((schema.ACTIONS.name, key), None)
        for name, code in _table(design, schema.ACTIONS.name, key, "require").items() if occasion else ():
            assert occasion is not None
            built = _read_restriction(design, _NEW.sub("", name), code, occasion) if _NEW.match(name) else None
            yield OwnRule((schema.ACTIONS.name, key, "require", name), built)


def name_of(keys: Keys) -> str:
    return _NEW.sub("", keys[-1])


def _earlier(design: Design, keys: Keys) -> Built:
    built = next((rule.built for rule in own_rules(design) if rule.keys == keys), None)
    if built is None:
        raise ArgumentError("rule", _("That rule has changed in the text, and the builder can no longer show it."))
    return built


def add_rule(design: Design, title: str, built: Built) -> Texts:
    """A restriction needs no title, since its sentence is its name."""
    occasion = occasion_of(design, built.occasion)
    offered = offers(design.rules, occasion)
    if occasion.action:
        return {design.path: _with_restriction(design, built, occasion, offered)}
    words = re.findall(r"[^\W_]+", title.lower())
    if not words or words[0][0].isdigit():
        raise ArgumentError("title", _("Give the rule a name that starts with a letter."))
    name = re.sub(r"-(?=\d)", "_", "-".join(words))  # a dash before a digit is a minus sign
    parameter = _(N_("{rule}_points") if built.verb in (SCORES, LOSES) else N_("{rule}_draws"), rule=fold(name))
    if fold(name) in design.rules.book[schema.RULES] or parameter in design.rules.book[schema.PARAMETERS]:
        raise ArgumentError("title", _("A rule or a number already has that name. Choose another."))
    built = replace(built, parameter=parameter, reason=" ".join(words))
    fields = {key: value for key, value in _fields(design, built).items() if value}
    text = with_number(design.text, parameter, built.number)
    return {design.path: yaml_edits.put(text, [schema.RULES.name, f"new {name}"], fields)}


def _restriction_keys(design: Design, built: Built, occasion: Occasion) -> Keys:
    if not built.conditions:
        raise ArgumentError("rule", _("A restriction needs a condition."))
    name = _one_line(built.says) or _sentence(design, built)
    return schema.ACTIONS.name, occasion.action, "require", f"new {name}"


def _with_restriction(design: Design, built: Built, occasion: Occasion, offered: Offers) -> str:
    keys = _restriction_keys(design, built, occasion)
    if yaml_edits.get(design.text, keys) is not None:
        raise ArgumentError("rule", _("This file already has a restriction in those words."))
    return yaml_edits.put(design.text, keys, _test(built, offered).code)


def change_rule(design: Design, keys: Keys, built: Built) -> Texts:
    """Only the keys whose meaning changes are written again."""
    earlier = _earlier(design, keys)
    occasion = occasion_of(design, built.occasion)
    offered = offers(design.rules, occasion)
    earlier_occasion = occasion_of(design, earlier.occasion)
    if bool(occasion.action) != bool(earlier_occasion.action):
        raise ArgumentError("rule", _("A rule cannot become a restriction, nor a restriction a rule."))
    if occasion.action:
        if _restriction_keys(design, built, occasion) == keys:
            return {design.path: yaml_edits.put(design.text, keys, _test(built, offered).code)}
        return {design.path: yaml_edits.drop(_with_restriction(design, built, occasion, offered), keys)}
    built = replace(built, parameter=earlier.parameter, reason=earlier.reason)
    before = _fields(design, earlier)
    text = with_number(design.text, built.parameter, built.number) if built.parameter else design.text
    for key, value in _fields(design, built).items():
        if value != before[key]:
            text = yaml_edits.put(text, [*keys, key], value) if value else yaml_edits.drop(text, [*keys, key])
    return {design.path: text}


def remove_rule(design: Design, keys: Keys) -> Texts:
    """Its number goes too, unless something else uses that, or the base game has it."""
    parameter = _earlier(design, keys).parameter
    text = yaml_edits.drop(design.text, keys)
    is_inherited = design.base and fold(parameter) in design.base.book[schema.PARAMETERS]
    if parameter and not is_inherited:
        texts = {design.path: yaml_edits.drop(text, [schema.PARAMETERS.name, parameter])}
        if design.after_if_sound(texts):
            return texts
    return {design.path: text}
