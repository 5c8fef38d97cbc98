"""Tells a file's format from its first bytes. Its name and declared type count for nothing."""

import re

from app.pictures.limits import PictureRefused
from app.rules.messages import Message

HEAD_BYTES = 1024
ACCEPTED = "JPEG, PNG, WebP, GIF, AVIF or HEIC"

# By Pillow's names. AVIF and HEIC share a container, whose first box lists the brands it meets.
SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"....ftyp(....){0,12}avi[fs]",
    "HEIF": rb"....ftyp(hei[cxms]|hev[cxms]|mif1|msf1)",
}
WEB_PAGE = re.compile(rb"<(!doctype\s+html|html|head|body|script|meta)[\s>]", re.IGNORECASE)


def format_of(head: bytes) -> str:
    for name, signature in SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return name
    if WEB_PAGE.search(head):
        raise PictureRefused(
            "web_page",
            Message(
                "That is a web page rather than a picture. Copy the address of the picture itself."
            ),
        )
    if not head:
        raise PictureRefused("not_a_picture", Message("That file is empty."))
    raise PictureRefused(
        "not_a_picture", Message("That is not a picture in {accepted} format.", accepted=ACCEPTED)
    )
