"""Validates and documents the API's routes, with SpecTree."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, request
from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json
from spectree import Response as ResponseSpec
from spectree import SpecTree
from spectree.model_adapter.pydantic_adapter import PydanticModelAdapter
from spectree.plugins.flask_plugin import FlaskPlugin
from typing_extensions import is_typeddict

from app.core import limits
from app.web.bodies import read_body, read_headers, read_query

PREFIX = "/api/v1"
SCHEMAS = "#/components/schemas/"
JSON = "application/json"
EVENT_STREAM = "text/event-stream"
PROBLEM_RESPONSE = {
    "description": "A refusal or a failure. `code` names the cause.",
    "content": {"application/problem+json": {"schema": {"$ref": f"{SCHEMAS}ProblemDocument"}}},
}
View = Callable[..., Any]


class RequestBody(BaseModel):
    """The base of every JSON body. Unknown fields and values of the wrong type are refused."""

    model_config = ConfigDict(extra="forbid", strict=True)


class IdempotencyHeaders(BaseModel):
    idempotency_key: str = Field(
        default="",
        alias="Idempotency-Key",
        max_length=limits.MAX_IDEMPOTENCY_KEY_LENGTH,
        description="A request that is sent again with the same key gets the same answer.",
    )


class Returns(ResponseSpec):
    """What a route answers when it succeeds. Every failure is a problem document."""

    def __init__(self, model: type | None, status: int, media_type: str, also_status: int | None):
        super().__init__(**{f"HTTP_{status}": model})
        self.model, self.status, self.media_type = model, status, media_type
        self.also_status = also_status

    def add_model(self, *_arguments: Any, **_options: Any) -> None:
        """Leaves out SpecTree's own 422 body, which this API never sends."""

    def generate_spec(self, naming_strategy: Any = None) -> dict[str, Any]:
        success: dict[str, Any] = {"description": "Done."}
        schema = {"$ref": SCHEMAS + self.model.__name__} if self.model else {}
        if self.media_type == EVENT_STREAM:
            success["description"] = f"Server-sent events. Each one's data is a {schema['$ref']}."
            schema = {}
        if self.status != 204:
            success["content"] = {self.media_type: {"schema": schema}}
        successes = {str(status): success for status in (self.status, self.also_status) if status}
        return {**successes, "4XX": PROBLEM_RESPONSE, "503": PROBLEM_RESPONSE}


class _TypedDictAdapter(PydanticModelAdapter):
    """Also takes a TypedDict as a model. Answers are plain dicts, which cost less to build."""

    def is_model_type(self, value: type) -> bool:
        return is_typeddict(value) or super().is_model_type(value)


class _StrictPlugin(FlaskPlugin):
    """Hands a view its validated `query`, `json` and `headers`, and encodes what it returns.

    SpecTree's own plug-in reads malformed JSON as `{}`, and buffers streamed answers.
    """

    def validate(  # type: ignore[override]
        self,
        view: Callable[..., Any],
        query: type[BaseModel] | None,
        json: type[BaseModel] | None,
        _form: object,
        headers: type[BaseModel] | None,
        _cookies: object,
        returns: Returns,
        *_options: object,
        **arguments: Any,
    ) -> Response:
        if query:
            arguments["query"] = read_query(query)
        if json:
            arguments["json"] = read_body(json)
        if headers:
            arguments["headers"] = read_headers(headers)
        result = view(**arguments)
        if isinstance(result, Response):
            return result
        document, status = result if isinstance(result, tuple) else (result, returns.status)
        body = b"" if document is None else to_json(document)
        return Response(body, status, content_type=JSON)

    def get_func_operation_id(self, func: Callable[..., Any], path: str, method: str) -> str:
        return func.__name__


spec = SpecTree(
    "flask",
    backend=_StrictPlugin,
    model_adapter=_TypedDictAdapter(),  # type: ignore[arg-type]
    mode="strict",
    title="Afterglow",
    version="1",
    description="A cookie identifies the caller. A guest gets one with the first play.",
    naming_strategy=lambda model: model.__name__,
    nested_naming_strategy=lambda _parent, child: child,
)


def returns(
    model: type | None = None,
    status: int = 200,
    media_type: str = JSON,
    also_status: int | None = None,
) -> Callable[[View], View]:
    """Declares a view's answer, and has its `query`, `json` and `headers` arguments validated."""

    def decorate(view: View) -> View:
        feature = view.__module__.split(".")[1]
        declare = spec.validate(
            resp=Returns(model, status, media_type, also_status), tags=[feature]
        )
        validated: View = declare(view)
        return validated

    return decorate


def api_blueprint(name: str) -> Blueprint:
    return Blueprint(f"{name}_api", __name__, url_prefix=PREFIX)


def is_api_request() -> bool:
    return request.path.startswith(PREFIX)
