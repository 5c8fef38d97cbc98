"""The OpenAPI document, from the models that the routes validate with."""

from collections.abc import Iterable
from typing import Any

from flask import Flask
from pydantic import TypeAdapter
from spectree import SpecTree

from app.catalogue import GAMES
from app.web.api import PREFIX, Api, Operation
from app.web.errors import ProblemDocument

SCHEMAS = "#/components/schemas/"
PROBLEM = {
    "description": "A refusal or a failure. `code` names the cause.",
    "content": {"application/problem+json": {"schema": {"$ref": f"{SCHEMAS}ProblemDocument"}}},
}


def build(apis: Iterable[Api]) -> dict[str, Any]:
    # SpecTree reads routes from an app of its own. The site's app validates in `bodies`, which
    # also limits nesting and names the cause of a refusal.
    app = Flask(__name__, static_folder=None)
    tree = SpecTree(
        "flask",
        title="Afterglow",
        version="1",
        description="A cookie identifies the caller. A guest gets one with the first play.",
        annotations=False,
        naming_strategy=lambda model: model.__name__,
        nested_naming_strategy=lambda _parent, child: child,
    )
    operations = [(api.feature, operation) for api in apis for operation in api.operations]
    for feature, operation in operations:
        _declare(app, tree, feature, operation)
    tree.register(app)
    with app.app_context():
        document: dict[str, Any] = tree.spec
    by_id = {
        each["operationId"]: each for path in document["paths"].values() for each in path.values()
    }
    for _, operation in operations:
        by_id[operation.view.__name__].update(responses=_responses(operation), **operation.more)
    _add_schemas(document, [operation.returns for _, operation in operations if operation.returns])
    return document


def _declare(app: Flask, tree: SpecTree, feature: str, operation: Operation) -> None:
    def view() -> str:
        return ""

    name = view.__name__ = operation.view.__name__
    view.__doc__ = operation.view.__doc__
    declare = tree.validate(
        json=operation.body, query=operation.query, tags=[feature], operation_id=name
    )
    app.add_url_rule(PREFIX + operation.path, name, declare(view), methods=[operation.method])


def _responses(operation: Operation) -> dict[str, Any]:
    success: dict[str, Any] = {"description": "Done."}
    schema = {"$ref": SCHEMAS + operation.returns.__name__} if operation.returns else {}
    if operation.media_type == "text/event-stream":
        success["description"] = f"Server-sent events. Each one's data is a {schema['$ref']}."
        schema = {}
    if operation.status != 204:
        success["content"] = {operation.media_type: {"schema": schema}}
    return {str(operation.status): success, "4XX": PROBLEM, "503": PROBLEM}


def _add_schemas(document: dict[str, Any], answers: list[type]) -> None:
    """Adds the answers, and each game's moves and view."""
    rules = [game.rules for game in GAMES.values()]
    moves = list(dict.fromkeys(move for each in rules for move in each.moves))
    views = [each.view_type for each in rules]
    kinds: list[Any] = list(dict.fromkeys([ProblemDocument, *answers, *moves, *views]))
    refs, found = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in kinds],
        ref_template=SCHEMAS + "{model}",
    )
    schemas = document["components"]["schemas"]
    schemas.update(found["$defs"])

    def any_of(options: Iterable[type]) -> dict[str, Any]:
        return {"anyOf": [refs[option, "validation"] for option in options]}

    schemas["Moves"]["properties"]["moves"]["items"] = any_of(moves)
    schemas["PlayDocument"]["properties"]["view"] = any_of(views)
    schemas["NewPlay"]["properties"]["game"]["examples"] = list(GAMES)
