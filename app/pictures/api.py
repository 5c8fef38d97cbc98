"""The API for pictures."""

import shutil
import tempfile

from flask import Response, request
from pydantic import Field
from werkzeug.exceptions import RequestEntityTooLarge

from app.accounts.login import current_player, run_as_player
from app.core.problems import Problem, invalid
from app.core.site import current_site
from app.db import release_connection
from app.pictures import storage
from app.pictures.limits import MAX_BYTES, MAX_URL_LENGTH
from app.rules.messages import Message
from app.web.api import RequestBody, api_blueprint, returns
from app.web.bodies import read_body
from app.web.context import client_address

api = api_blueprint("pictures")
FORM_BYTES = 16 * 1024


class PictureUrl(RequestBody):
    url: str = Field(max_length=MAX_URL_LENGTH)


FILE = {
    "type": "object",
    "required": ["file"],
    "properties": {"file": {"type": "string", "format": "binary"}},
}
FILE_OR_URL = {
    "required": True,
    "content": {
        "multipart/form-data": {"schema": FILE},
        "application/json": {"schema": PictureUrl.model_json_schema()},
    },
}


@api.post("/pictures")
@returns(storage.Picture, 201)
def add_picture() -> storage.Picture:
    """Store a picture for a game that takes one, from a file or from a URL."""
    if not current_site.settings.pictures:
        raise Problem(
            403, "pictures_off", Message("This site takes no pictures. Choose a built-in one.")
        )
    url = None if request.mimetype == "multipart/form-data" else read_body(PictureUrl).url
    storage.check_limits(current_player(), client_address())
    release_connection()  # Receiving, fetching and decoding can each take seconds.
    webp = _convert_upload() if url is None else storage.convert_url(url)
    return run_as_player(lambda player: storage.add_picture(player, webp))


@api.get("/pictures/<picture_id>")
@returns(media_type="image/webp")
def get_picture(picture_id: str) -> Response:
    """Get one of the caller's own pictures."""
    # It is never cached, or the next person at this computer could be shown it.
    return Response(storage.read_webp(picture_id, current_player()), mimetype="image/webp")


def _convert_upload() -> bytes:
    request.max_content_length = MAX_BYTES + FORM_BYTES
    request.max_form_parts = 10
    try:
        upload = request.files.get("file")
    except RequestEntityTooLarge:
        detail = Message(
            "That file is too large: the limit is {most} MB.", most=MAX_BYTES // 1024**2
        )
        raise Problem(413, "too_large", detail, field="file") from None
    if upload is None:
        raise invalid("file", Message("file: the form has no file of that name."))
    with tempfile.TemporaryFile() as source:
        shutil.copyfileobj(upload.stream, source)
        return storage.convert_file(source)
