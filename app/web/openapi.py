"""The OpenAPI document: SpecTree's, with the parts that depend on the catalogue filled in."""

import copy
from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from app.catalogue import current_games
from app.web.api import SCHEMAS, spec
from app.web.errors import ProblemDocument


def build_document(request_bodies: dict[str, Any], play_fields: Iterable[type]) -> dict[str, Any]:
    """Builds the document.

    `request_bodies` describes, by view, the bodies that are not JSON. `play_fields` are the
    TypedDicts that features add to a play.
    """
    document: dict[str, Any] = copy.deepcopy(spec.spec)
    for path in document["paths"].values():
        for operation in path.values():
            if body := request_bodies.get(operation["operationId"]):
                operation["requestBody"] = body
    schemas = document["components"]["schemas"]
    _add_games(schemas)
    for fields in play_fields:
        added = TypeAdapter(fields).json_schema()
        schemas["PlayDocument"]["properties"] |= added["properties"]
        schemas["PlayDocument"]["required"] += added["required"]
    return document


def _add_games(schemas: dict[str, Any]) -> None:
    """Adds each game's moves and view, and the play that a 409 carries."""
    rules = [each for game in current_games.values() for each in game.all_rules]
    moves = list(dict.fromkeys(move for each in rules for move in each.moves))
    views = list(dict.fromkeys(each.view_type for each in rules))
    kinds: list[Any] = [ProblemDocument, *moves, *views]
    refs, found = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in kinds],
        ref_template=SCHEMAS + "{model}",
    )
    schemas.update(found["$defs"])

    def any_of(options: Iterable[type]) -> dict[str, Any]:
        return {"anyOf": [refs[option, "validation"] for option in options]}

    schemas["Moves"]["properties"]["moves"]["items"] = any_of(moves)
    schemas["PlayDocument"]["properties"]["view"] = any_of(views)
    schemas["NewPlay"]["properties"]["game"]["examples"] = list(current_games)
    schemas["ProblemDocument"]["properties"]["play"] = {"$ref": f"{SCHEMAS}PlayDocument"}
