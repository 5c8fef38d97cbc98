"""Reads `/metrics` as Prometheus would."""

from prometheus_client.parser import text_string_to_metric_families

TOKEN = "a-token-for-the-metrics"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


def read_samples(text):
    """Returns each sample's value, under its name and its labels' values."""
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }
