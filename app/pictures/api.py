import shutil
import tempfile

from flask import Response, request
from pydantic import BaseModel, ConfigDict, Field
from werkzeug.exceptions import RequestEntityTooLarge

from app.core.problems import Problem, invalid
from app.pictures import album
from app.pictures.limits import MAX_BYTES, MAX_URL_LENGTH
from app.web.api import Api
from app.web.bodies import read_body
from app.web.context import address, caller, caller_or_new_guest, site

api = Api("pictures")
FORM_BYTES = 16 * 1024


class PictureUrl(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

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


@api.operation("POST /pictures", album.Picture, status=201, more={"requestBody": FILE_OR_URL})
def add_picture() -> album.Picture:
    """Store a picture for Sliding Tiles, from a file or from a URL."""
    url = None if request.mimetype == "multipart/form-data" else read_body(PictureUrl).url
    album.check_allowance(site(), caller(), address())
    webp = _develop_upload() if url is None else album.develop_url(site(), url)
    return album.add(site(), caller_or_new_guest(), webp)


@api.operation("GET /pictures/<picture_id>", media_type="image/webp")
def get_picture(picture_id: str) -> Response:
    """One of the caller's own pictures."""
    headers = {"Cache-Control": "private, max-age=86400", "Vary": "Cookie"}
    return Response(
        album.read(site(), picture_id, caller()), mimetype="image/webp", headers=headers
    )


def _develop_upload() -> bytes:
    request.max_content_length = MAX_BYTES + FORM_BYTES
    request.max_form_parts = 10
    try:
        upload = request.files.get("file")
    except RequestEntityTooLarge:
        detail = f"That file is too large: the limit is {MAX_BYTES // 1024**2} MB."
        raise Problem(413, "too_large", detail, field="file") from None
    if upload is None:
        raise invalid("file", "file: the form has no file of that name.")
    with tempfile.TemporaryFile() as source:
        shutil.copyfileobj(upload.stream, source)
        return album.develop_file(site(), source)
