"""A program that turns one uploaded file into a tidy square: file on stdin, WebP on stdout.

It runs as a process of its own, one for each picture. Decoders for six formats, fed by strangers,
can then crash, spin or swell without touching the site, and their memory returns when they end.
"""

REFUSED = 3
"""The exit status that puts a refusal's code and message, as JSON, in place of the picture."""
