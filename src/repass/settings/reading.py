"""Reading settings as they were written.

YAML 1.1 would turn 2024_05, 1:30, no and 2024-05-01 into other things. Here a value stays text
unless it prints back the same, and it is the setting's own type that converts it.
"""

import functools
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from yaml.constructor import ConstructorError

from repass.errors import InputError

MOST_VALUES = 100_000  # with aliases written out
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}".encode()  # as in text that was copied from a web page
LAYOUT = re.compile(rb"(?m)(^|:)([ -]|%s)+" % NO_BREAK_SPACE)

Overlay = dict[str, Any]


def read_overlay(file: Path) -> Overlay:
    try:
        written = file.expanduser().read_bytes()
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    written = LAYOUT.sub(lambda gap: gap[0].replace(NO_BREAK_SPACE, b" "), written)
    if not isinstance(content := _parsed(written, str(file)) or {}, dict):
        raise InputError(f"{file} should hold keys and values, as config.yaml does.")
    if content.get("__use_yte__"):  # Snakemake fills in such a template, so repass does too
        import yte

        try:
            content = yte.process_yaml(written.decode())
        except Exception as error:  # the template's code may raise anything
            raise InputError(f"{file}: its template failed: {error}") from None
    return {key: value for key, value in content.items() if key != "__use_yte__"}


def read_entry(entry: str) -> Overlay:
    """A key=value of --config. The value is YAML if it is a mapping or a list, and else text."""
    key, equals, text = entry.partition("=")
    if not equals:
        raise InputError(f"--config takes name=value pairs (got {entry!r}). Targets go before it.")
    if "." in key:
        first, *inner = key.split(".")
        nested = "".join(f"{{{name}: " for name in inner) + text + "}" * len(inner)
        raise InputError(f"--config {key}: write '{first}={nested}'.")
    value = text.strip("'\"")  # as Snakemake does
    is_yaml = value.lstrip().startswith(("{", "[", "- ")) or ": " in value
    return {key: _parsed(value, f"--config {key}") if is_yaml else value}


@functools.cache  # config.yaml is asked for several times a run
def _parsed(written: bytes | str, origin: str) -> Any:
    try:
        with suppress(json.JSONDecodeError, UnicodeError):  # YAML refuses JSON's tabs
            return json.loads(written, object_pairs_hook=_without_repeats)
        return yaml.load(written, _Loader)
    except (yaml.YAMLError, RecursionError) as error:
        where = str(error).replace('in "<byte string>", ', "")
        raise InputError(f"{origin} cannot be read as YAML in UTF-8: {where}") from None


def _without_repeats(pairs: list[tuple[str, Any]], where: Any = None) -> Overlay:
    content: Overlay = {}
    for key, value in pairs:
        if key in content:
            raise ConstructorError(problem=f"{key} is given twice", problem_mark=where)
        content[key] = value
    return content


class _Loader(yaml.SafeLoader):
    values = 0

    def construct_object(self, node: Any, deep: bool = False) -> Any:
        self.values += 1
        if self.values > MOST_VALUES:
            raise ConstructorError(problem=f"a file may have at most {MOST_VALUES:,} values")
        self.constructed_objects.clear()  # so that each use of an alias counts
        if node.tag.endswith((":int", ":float", ":bool", ":timestamp", ":value")):
            with suppress(ValueError):
                if json.dumps(value := json.loads(node.value)) == node.value:
                    return value
            return node.value
        return super().construct_object(node, deep=True)

    def flatten_mapping(self, node: Any) -> None:
        if not hasattr(node, "flat"):  # merging may well repeat a key
            _without_repeats([(str(key.value), None) for key, _ in node.value], node.start_mark)
            super().flatten_mapping(node)
            node.flat = True
