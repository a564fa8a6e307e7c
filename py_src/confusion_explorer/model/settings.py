"""All stages' options together, checked as they come in from a link, a control, a flag or a keyword."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from confusion_explorer.base.numbers import Mistyped
from confusion_explorer.base.problems import Notice, Refusal, Remedy, quote

from .options import DecisionOptions, MeasureOptions, PageOptions, ParseOptions, ReadOptions, Spec, ViewOptions
from .setting_kinds import PAIRS


@dataclass(frozen=True)
class Settings:
    page: PageOptions = field(default_factory=PageOptions)
    parse: ParseOptions = field(default_factory=ParseOptions)
    read: ReadOptions = field(default_factory=ReadOptions)
    decide: DecisionOptions = field(default_factory=DecisionOptions)
    measure: MeasureOptions = field(default_factory=MeasureOptions)
    view: ViewOptions = field(default_factory=ViewOptions)

    def __getitem__(self, name: str) -> Any:
        return getattr(getattr(self, STAGES[name]), name)

    def updated(self, values: Mapping[str, Any]) -> "Settings":
        """With some options, each already checked, set by name."""
        stages = {STAGES[name]: getattr(self, STAGES[name]) for name in values}
        for stage, options in stages.items():
            stages[stage] = replace(options, **{name: values[name] for name in values if STAGES[name] == stage})
        return replace(self, **stages)

    def changed(self) -> dict[str, Any]:
        return {name: self[name] for name in SPECS if self[name] != DEFAULTS[name]}

    def query(self) -> str:
        linked = {name: value for name, value in self.changed().items() if SPECS[name].link}
        if self.page.lesson:  # its steps choose the rest
            linked = {name: linked[name] for name in ("lesson", "seed", "topics", "embed", "theme") if name in linked}
        return urlencode({name: "1" if value is True else value for name, value in linked.items()}, safe=",:")


DEFAULTS = Settings()
_DECLARED = [
    (stage, option) for stage, options in vars(DEFAULTS).items() for option in fields(options) if option.metadata
]
STAGES: dict[str, str] = {option.name: stage for stage, option in _DECLARED}
SPECS: dict[str, Spec] = {option.name: option.metadata["spec"] for _, option in _DECLARED}


def is_blank(value: Any) -> bool:
    """Whether a value asks for the default."""
    return value is None or (isinstance(value, str) and not value)


def invalid_setting(name: str, message: str) -> Notice:
    return Notice("invalid-setting", message, [Remedy("Dismiss", {name: ""})])


def check_settings(options: Mapping[str, Any]) -> tuple[Settings, dict[str, Mistyped]]:
    """The valid options, and what is wrong with each of the others."""
    values, faults = {}, {}
    for name, value in options.items():
        kind = SPECS[name].kind
        try:
            if not is_blank(value):
                values[name] = kind.parse(value)
        except Mistyped as fault:
            faults[name] = fault
        except (ValueError, TypeError, OverflowError):
            faults[name] = Mistyped(str(value), f"it takes {kind.expected}")
    return DEFAULTS.updated(values), faults


def fault_message(name: str, fault: Mistyped) -> str:
    return f"The setting {name} cannot be {quote(fault.text)}: {fault.reason}."


def parse_settings(options: Mapping[str, Any]) -> tuple[Settings, list[Notice]]:
    """Check each option. An invalid one falls back to its default, with a notice."""
    settings, faults = check_settings(options)
    return settings, [invalid_setting(name, fault_message(name, fault)) for name, fault in faults.items()]


def with_classes_replaced(name: str, value: Any, replacements: Mapping[str, str]) -> Any:
    """A checked value, with each class that it refers to looked up in `replacements`."""
    slots = SPECS[name].class_slots

    def replaced(item: Any) -> Any:
        if isinstance(item, str):
            return replacements.get(item, item)
        return tuple(replaced(word) if slot in slots else word for slot, word in enumerate(item))

    if not slots:
        return value
    return replaced(value) if isinstance(value, str) else tuple(map(replaced, value))


def _final_names(renames: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """Each label's name after a series of renames, in which a later one applies to the result of an earlier one."""
    final: dict[str, str] = {}
    for old, new in reversed(renames):
        final[old] = final.get(new.strip(), new.strip())
    return final


def strict_settings(options: Mapping[str, Any]) -> Settings:
    """For programs, which must not go on under a setting that they did not ask for."""
    settings, invalid = parse_settings(options)
    if invalid:
        raise Refusal(invalid[0].code, invalid[0].message)
    if settings.read.positive:  # in the page it is a switch, which leaves the scores' direction alone
        settings = settings.updated({"assumed": (settings.read.positive,)})
    if not settings.read.rename:
        return settings
    names = _final_names(PAIRS.parse(options["rename"]))
    # Where a label has passed to another class, a program that lays out the matrix means the class that has it now.
    holders = {new: old for old, new in names.items() if names.get(new, new) != new}
    by_identity = {
        name: with_classes_replaced(name, settings[name], holders) for name in ("place", "cost", "focus", "cell")
    }
    return settings.updated({"rename": tuple(names.items()), **by_identity})


def link_options(query: str) -> dict[str, str]:
    """The settings in a link. Other parameters, such as a course system's own, are not ours to read."""
    return {name: value for name, value in parse_qsl(query.lstrip("?")) if name in SPECS and SPECS[name].link}
