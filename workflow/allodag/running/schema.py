"""Check settings against a schema, which alone holds their defaults and descriptions."""

from __future__ import annotations

import difflib
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import yaml

from allodag.errors import InputError, some_of
from allodag.layout import PIPELINE

Schema = Mapping[str, Any]
_WORDS = {"true": True, "yes": True, "false": False, "no": False}


@cache
def load_schema(name: str) -> Schema:
    return yaml.safe_load((PIPELINE / f"workflow/schemas/{name}.schema.yaml").read_text(encoding="utf-8"))


def resolve(values: Any, schema_name: str, where: str) -> dict[str, Any]:
    """The values in their schema's types, checked, with defaults filled in."""
    return _resolve(values, load_schema(schema_name), where)


def check_keys(keys: Iterable[Any], known: Iterable[str], where: str) -> None:
    known = list(known)
    for key in keys:
        if key not in known:
            nearest = difflib.get_close_matches(str(key).lower(), known, 1, 0.5)
            guess = f"Did you mean '{nearest[0]}'? " if nearest else ""
            raise InputError(
                where, f"'{key}' is not a setting.", f"{guess}config/README.md lists the settings."
            )


def _resolve(values: Any, schema: Schema, where: str) -> dict[str, Any]:
    from jsonschema import Draft202012Validator

    values = {} if values is None else values
    if not isinstance(values, Mapping):
        raise InputError(where, f"{values!r} is not a set of settings.", "Write them as `key: value` lines.")
    check_keys(values, schema["properties"], where)
    resolved = {}
    for key, rule in schema["properties"].items():
        default, value = rule.get("default"), values.get(key)
        if "properties" in rule:
            merged = {**(default or {}), **value} if isinstance(value, Mapping) else value or default
            resolved[key] = _resolve(merged, rule, f"{where}, {key}")
            continue
        resolved[key] = default if value is None else _coerce(value, rule)
        if value is not None and not Draft202012Validator(rule).is_valid(resolved[key]):
            raise InputError(
                where, f"{key} cannot be {value!r}.", f"Give {_expected(rule)}. {rule.get('description', '')}"
            )
    return resolved


def _choices(rule: Schema) -> tuple[set[str], list[Any]]:
    options = rule.get("anyOf", [rule])
    named = [option.get("type", []) for option in options]
    types = {name for names in named for name in ([names] if isinstance(names, str) else names)}
    return types, [choice for option in options for choice in option.get("enum", [])]


def _coerce(value: Any, rule: Schema) -> Any:
    """YAML reads 1e-3 as text and a site of 372 as a number. The schema says what was meant."""
    types, choices = _choices(rule)
    if isinstance(value, Mapping):
        inner = rule.get("additionalProperties") or {}
        return {str(key): _coerce(item, inner) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_coerce(item, rule.get("items", {})) for item in value]
    text = str(value).strip()
    if text.lower() in ("none", "null", "") and ("null" in types or None in choices):
        return None
    if text.lower() in choices:
        return text.lower()
    if "boolean" in types:
        return _WORDS.get(text.lower(), value)
    if types & {"number", "integer"}:
        with suppress(ValueError):
            number = float(text)
            return text if not math.isfinite(number) else int(number) if number.is_integer() else number
    if types == {"array"}:
        return [_coerce(item, rule.get("items", {})) for item in text.split(",")]
    return text if "string" in types else value


def _expected(rule: Schema) -> str:
    if "anyOf" in rule:
        return ", or ".join(map(_expected, rule["anyOf"]))
    types, choices = _choices(rule)
    if choices:
        return f"one of {some_of(choice for choice in choices if choice is not None)}"
    kinds = {"integer": "a whole number", "number": "a number", "boolean": "true or false", "string": "text"}
    kinds |= {"array": "a list", "object": "`name: value` lines"}
    bounds = {
        "minimum": "from",
        "exclusiveMinimum": "above",
        "maximum": "up to",
        "exclusiveMaximum": "and below",
    }
    limits = [f" {word} {rule[key]:g}" for key, word in bounds.items() if key in rule]
    return " or ".join(words for kind, words in kinds.items() if kind in types) + "".join(limits)
