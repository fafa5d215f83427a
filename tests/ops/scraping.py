"""Reading a server as its operator's tools do."""

import json
from collections import Counter

import httpx
from prometheus_client.parser import text_string_to_metric_families

_web = httpx.Client(trust_env=False, limits=httpx.Limits(max_keepalive_connections=0), timeout=30)
get = _web.get
"""Each request has a connection of its own, so any worker may answer it."""


def scrape(url):
    """Each metric's value, summed over its labels."""
    values = Counter()
    for family in text_string_to_metric_families(get(f"{url}/metrics").raise_for_status().text):
        for sample in family.samples:
            values[sample.name] += sample.value
    return values


def log_records(server):
    return [json.loads(line) for line in server.output().splitlines() if line.startswith("{")]


def logged_errors(server):
    crashes = [line for line in server.output().splitlines() if line.startswith("Traceback")]
    return [record for record in log_records(server) if record["level"] == "error"] + crashes
