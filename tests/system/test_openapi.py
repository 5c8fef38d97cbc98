"""Schemathesis against the OpenAPI document: no 500, and no answer outside the schema."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.playing import FINISHERS
from tests.support.rooms import Contest
from tests.support.server import Server

pytestmark = pytest.mark.slow
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.timeout(900)
@pytest.mark.parametrize("known", [None, "4096", "blinks"])
def test_generated_requests_get_answers_that_the_document_describes(tmp_path, known):
    """With a `known` game, paths name a real play, wall and room, so that answers go beyond 404."""
    with Server(tmp_path, rate_limits="off") as server:
        client, key = server.client().sign_up("Ada"), server.add_wall("hall")
        FINISHERS["4096"](client)
        document = client.get("/openapi.json").ok()
        # A stream never ends, and no generated URL may be fetched. Both have tests of their own.
        document["paths"] = {
            path: item for path, item in document["paths"].items() if not path.endswith("/events")
        }
        del document["paths"]["/api/v1/pictures"]["post"]["requestBody"]["content"][
            "application/json"
        ]
        options = []
        if known:
            paths = {"play_id": client.deal(known)["id"], "game": known, "name": "hall"}
            paths["code"] = (contest := Contest(client, server.client)).code
            paths["member_id"] = contest.join("Bo").member_id
            lines = [f'"path.{name}" = "{value}"' for name, value in paths.items()]
            (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
            options = [
                "-H",
                f"Cookie: afterglow={client.web.cookies['afterglow']}",
                "-H",
                f"Authorization: Bearer {key}",
            ]
            options += [
                "--include-path-regex",
                r"\{|/plays$|/daily$",
                "--exclude-path-regex",
                "/leave$",
                "--exclude-operation-id",
                "delete_room",
            ]
        (tmp_path / "openapi.json").write_text(json.dumps(document))
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            "openapi.json",
            "--url",
            server.url,
        ]
        command += [
            "--seed",
            "4096",
            "--max-examples",
            "40",
            "--checks",
            CHECKS,
            "--phases",
            "coverage,fuzzing",
        ]
        done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr
        assert "Traceback" not in server.log
