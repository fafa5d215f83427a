"""Other people's programs that tests run."""

import os
import shutil
import subprocess

import pytest


def program(name):
    if not (path := shutil.which(name)):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"This test needs {name}, which is not installed.")
    return path


class Certificate:
    """Self-signed, for 127.0.0.1."""

    def __init__(self, folder):
        self.path, self.key = folder / "certificate.pem", folder / "key.pem"
        options = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
        options += " -addext subjectAltName=IP:127.0.0.1"
        command = [program("openssl"), *options.split(), "-out", self.path, "-keyout", self.key]
        subprocess.run(command, check=True, capture_output=True)
