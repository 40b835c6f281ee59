"""The JSON Schema of a spec, for editors. It is derived from the keys that the compiler itself validates."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from wug.checks.expectation import Rules
from wug.checks.kind import KINDS
from wug.core.keys import listed
from wug.reading.casefiles import FileKeys
from wug.specs.compiler import CaseKeys
from wug.specs.files import SpecFile

# An editor reads `no` and `7` as a flag and a number, where wug reads text.
TEXT = {"type": ["string", "number", "boolean"]}
TEMPLATE = {"type": ["string", "number", "boolean", "array", "object"]}


class _AsWritten(GenerateJsonSchema):
    ignored_warning_kinds = {"non-serializable-default", "skipped-choice"}  # noqa: RUF012

    def str_schema(self, schema: Any) -> dict[str, Any]:
        return super().str_schema(schema) | TEXT

    def function_before_schema(self, schema: Any) -> dict[str, Any]:
        inner = super().function_before_schema(schema)
        is_many = schema["function"]["function"] is listed
        return {"anyOf": [inner.get("items", {}), inner]} if is_many else inner

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> dict[str, Any]:
        return {}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> dict[str, Any]:
    kinds = KINDS.all()
    models = {each.__name__: each for each in (SpecFile, CaseKeys, FileKeys, Rules)}
    adapters = [(name, "validation", TypeAdapter(keys)) for name, keys in models.items()]
    adapters += [(name, "validation", TypeAdapter(kind.options)) for name, kind in kinds.items()]
    references, shared = TypeAdapter.json_schemas(adapters, schema_generator=_AsWritten)  # type: ignore[arg-type]
    definitions = shared["$defs"]
    parts = {name: definitions.pop(each["$ref"].rpartition("/")[2]) for (name, _), each in references.items()}

    common = {
        key: each for name in ("CaseKeys", "FileKeys", "Rules") for key, each in parts[name]["properties"].items()
    }
    definitions |= {f"key.{key}": each for key, each in common.items()}
    by_kind = [
        {
            "if": {"properties": {"kind": {"const": name}}, "required": ["kind"]},
            "then": {
                "description": (kind.check.__doc__ or "").partition("\n")[0],
                "properties": {key: {"$ref": f"#/$defs/key.{key}"} for key in common}
                | dict.fromkeys(kind.templates, TEMPLATE)
                | parts[name]["properties"],
                "required": parts[name].get("required", []),
                "additionalProperties": False,
            },
        }
        for name, kind in kinds.items()
    ]
    test = {"type": "object", "required": ["name", "kind"], "properties": {"kind": {"enum": list(kinds)}}}
    definitions["test"] = test | {"allOf": by_kind}
    one = {"$ref": "#/$defs/test"}
    tests = {"if": {"type": "array"}, "then": {"items": one, "minItems": 1}, "else": one}
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "wug spec",
        "type": "object",
        "properties": parts["SpecFile"]["properties"] | {"tests": tests},
        "additionalProperties": False,
        "anyOf": [{"required": ["tests"]}, {"required": ["words"]}],
        "$defs": definitions,
    }
