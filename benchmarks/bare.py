"""The baseline: a Flask route that reads JSON and answers JSON, and does nothing else."""

from flask import Flask, request

app = Flask(__name__)


@app.post("/api/v1/plays/<play_id>/moves")
def echo(play_id):
    return {"id": play_id, "turn": request.json["turn"] + 1}


@app.get("/healthz")
def health():
    return {}
