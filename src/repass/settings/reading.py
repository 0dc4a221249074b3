"""Reading settings as they were written.

YAML 1.1 would turn 2024_05, 1:30, no and 2024-05-01 into other things. Here a value stays text
unless it prints back the same, and it is the setting's own type that converts it.
"""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from repass.errors import InputError
from repass.settings.names import composed, with_names_composed

MOST_BYTES = 10**6  # of a file, and again with its aliases written out
MOST_LEVELS = 32
TAG = "tag:yaml.org,2002:"
KINDS = ("map", "seq", "str", "int", "float", "bool", "null", "timestamp", "merge", "value")
# A no-break space in the indent or after a key, as in text from a web page, would join the key.
PASTED = re.compile(rb"^ *(-|[\w-]+:)?\xc2\xa0", re.MULTILINE)

Overlay = dict[str, Any]


def read_overlay(file: Path) -> Overlay:
    try:
        with file.expanduser().open("rb") as stream:
            written = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    if len(written) > MOST_BYTES:
        raise InputError(f"{file}: a config file may have at most {MOST_BYTES:,} bytes.")
    with suppress(ValueError, RecursionError):
        json.loads(written.decode())
        written = written.replace(b"\t", b" ")  # JSON is YAML, but for its tabs
    if pasted := PASTED.search(written):
        line = written.count(b"\n", 0, pasted.end()) + 1
        raise InputError(f"{file}, line {line}: YAML needs a plain space for the no-break space.")
    content = _Reader(str(file)).read(written) or {}
    if not isinstance(content, dict):
        raise InputError(f"{file} should hold keys and values, as config.yaml does.")
    if content.get("__use_yte__"):
        content = _templated(content, file)
    content.pop("__use_yte__", None)
    return with_names_composed(content)


def read_entry(entry: str) -> Overlay:
    """A key=value of --config. The value is YAML if it is a mapping or a list, and else text."""
    key, equals, text = entry.partition("=")
    if not equals:
        raise InputError(f"--config takes name=value pairs (got {entry!r}). Targets go before it.")
    if "." in key:
        *sections, last = key.split(".")
        nested = "".join(f"{{{name}: " for name in [*sections[1:], last])
        raise InputError(
            f"--config {key}: write '{sections[0]}={nested}{text}{'}' * len(sections)}'."
        )
    value = text.strip("'\"")  # as Snakemake does
    if value.lstrip().startswith(("{", "[", "- ")) or ": " in value:
        return with_names_composed({key: _Reader(f"--config {key}").read(value)})
    return with_names_composed({key: value})


def _templated(content: Overlay, file: Path) -> Overlay:
    """Snakemake fills in a file that asks for it, so repass does too."""
    import yte

    try:
        return json.loads(json.dumps(yte.process_yaml(yaml.safe_dump(content, sort_keys=False))))
    except Exception as error:  # the template's code may raise anything
        raise InputError(f"{file}: its template failed: {error}") from None


class _Reader:
    def __init__(self, origin: str) -> None:
        self.origin, self.size = origin, 0

    def read(self, written: bytes | str) -> Any:
        try:
            node = yaml.compose(written, yaml.SafeLoader)
            return node and self._value(node, ())
        except yaml.YAMLError as error:
            where = str(error).replace('in "<byte string>", ', "")
            raise InputError(f"{self.origin} is not YAML in UTF-8: {where}") from None
        except RecursionError:
            raise InputError(f"{self.origin}: at most {MOST_LEVELS} levels may nest.") from None

    def _refusal(self, node: yaml.Node, fault: str) -> InputError:
        return InputError(f"{self.origin}, line {node.start_mark.line + 1}: {fault}.")

    def _value(self, node: yaml.Node, keys: tuple[str, ...], level: int = 0) -> Any:
        self.size += 1 + len(node.value)
        if self.size > MOST_BYTES:
            raise self._refusal(node, f"aliases may expand to at most {MOST_BYTES:,} characters")
        if level > MOST_LEVELS:
            raise self._refusal(node, f"at most {MOST_LEVELS} levels may nest, aliases included")
        if (kind := node.tag.removeprefix(TAG)) not in KINDS:
            raise self._refusal(
                node, f"the tag {node.tag} means nothing here. Quote it, if it is text"
            )
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, keys, level + 1)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(item, keys, level + 1) for item in node.value]
        if "__variables__" in keys:  # a template computes with these
            return yaml.SafeLoader("").construct_object(node)
        if kind in ("int", "float", "bool"):
            with suppress(ValueError):
                if json.dumps(value := json.loads(node.value)) == node.value:
                    return value
        return None if kind == "null" else _text(node)

    def _mapping(self, node: yaml.MappingNode, keys: tuple[str, ...], level: int) -> Overlay:
        inherited: Overlay = {}
        own: Overlay = {}
        lines: dict[str, int] = {}
        for name, value in node.value:
            if not isinstance(name, yaml.ScalarNode):
                raise self._refusal(name, "a key should be text. Quote it, if it has brackets")
            key, line = composed(_text(name)), name.start_mark.line + 1
            self.size += len(key)
            if name.tag == f"{TAG}merge":
                merged = self._value(value, keys, level)
                for each in reversed(merged) if isinstance(merged, list) else [merged]:
                    if not isinstance(each, dict):
                        raise self._refusal(name, "<< takes a mapping, or a list of them")
                    inherited |= each
            elif key in lines:
                twice = f"{'.'.join([*keys, key])} is given twice, on lines {lines[key]} and {line}"
                raise InputError(f"{self.origin}: {twice}.")
            else:
                own[key], lines[key] = self._value(value, (*keys, key), level), line
        return inherited | own


def _text(node: yaml.Node) -> str:
    """JSON writes an emoji as two escapes, which YAML leaves apart."""
    return node.value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
