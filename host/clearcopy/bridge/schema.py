"""Prints the protocol as JSON Schema, from which `npm run protocol` writes the extension's types."""

import json
from typing import Any, get_args

from pydantic import create_model
from pydantic.json_schema import GenerateJsonSchema

from clearcopy.bridge.protocol import VERSION, Command, Failure, Frame, Model


class PlainSchema(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        """Each title would become a named type."""
        return False


def schema() -> dict[str, Any]:
    commands = get_args(get_args(Command)[0])
    answers = {get_args(command.model_fields["type"].annotation)[0]: command.answer for command in commands}
    protocol = create_model(
        "Protocol",
        __base__=Model,
        frame=Frame,
        command=get_args(Command)[0],
        answers=create_model("Answers", __base__=Model, **answers),
        failure=Failure,
    )
    generated = protocol.model_json_schema(schema_generator=PlainSchema)
    generated["properties"]["version"] = {"const": VERSION}
    generated["required"].append("version")
    return generated


if __name__ == "__main__":
    # The generator knows tuples only by their older keyword.
    print(json.dumps(schema()).replace('"prefixItems"', '"items"'))
