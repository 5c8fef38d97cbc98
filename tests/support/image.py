"""Builds and runs the Dockerfile with buildah, which needs root but no engine and no registry."""

import json
import os
import shutil
import ssl
import subprocess
import sys
from ast import literal_eval
from pathlib import Path

from tests.support.server import ROOT

AS_ROOT = [] if os.geteuid() == 0 else ["sudo"]


def output(*command):
    done = subprocess.run([str(each) for each in command], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


class Image:
    """An image, and one container of it. Everything lies in `folder`."""

    def __init__(self, folder):
        self.folder = folder
        self.secrets = folder / "secrets"
        storage = [f"--root={folder}/store", f"--runroot={folder}/run", "--storage-driver=vfs"]
        self._buildah = [*AS_ROOT, "env", "BUILDAH_ISOLATION=chroot", "buildah", *storage]

    def buildah(self, *arguments):
        return output(*self._buildah, *arguments)

    def build(self):
        self._build_base()
        self.buildah("bud", "--format=docker", "--build-arg=BASE=localhost/base", "-t=site", ROOT)
        self.config = json.loads(self.buildah("inspect", "--type=image", "site"))["Docker"][
            "config"
        ]
        self.container = self.buildah("from", "--pull-never", "site")
        self.root = Path(self.buildah("mount", self.container))
        self.secrets.mkdir()
        # buildah has no read-only root, so only the image's volume is left to write to.
        writable = ["-type", "d", "-perm", "-o+w", "!", "-path", self.root / "data"]
        output(*AS_ROOT, "find", self.root, *writable, "-exec", "chmod", "o-w", "{}", "+")

    def command_line(self, command, user, environment):
        variables = [f"--env={name}={value}" for name, value in environment.items()]
        options = [f"--user={user}", "--cap-drop=all", f"--volume={self.secrets}:/run/secrets:ro"]
        return [*self._buildah, "run", *options, *variables, self.container, "--", *command]

    def remove(self):
        output(*AS_ROOT, "rm", "-rf", self.folder)

    def _build_base(self):
        """Makes a Debian with Python, which gets its packages from where this machine does."""
        package = output("apt-get", "download", "--print-uris", "hostname").split("'")[1]
        suite = output("sh", "-c", ". /etc/os-release; echo $VERSION_CODENAME")
        archive, etc = self.folder / "base.tar", self.folder / "etc"
        etc.mkdir(parents=True)
        output(
            *AS_ROOT,
            "mmdebstrap",
            "--variant=essential",
            "--include=python3-venv,libstdc++6",
            "--dpkgopt=force-unsafe-io",
            *(f"--dpkgopt=path-exclude=/usr/share/{each}/*" for each in ("doc", "locale", "man")),
            *(suite, archive, package.partition("/pool/")[0]),
        )
        shutil.copy(ssl.get_default_verify_paths().cafile, etc / "trusted.crt")
        (etc / "pip.conf").write_text(f"[global]\ncert = /etc/trusted.crt\n{_pip_index()}")
        base = self.buildah("from", "scratch")
        self.buildah("add", base, archive, "/")
        self.buildah("copy", base, etc, "/etc")
        self.buildah("commit", "--rm", base, "base")


def _pip_index():
    lines = output(sys.executable, "-m", "pip", "config", "list").splitlines()
    given = dict(line.split("=", 1) for line in lines)
    url = given.get(":env:.index-url") or given.get("global.index-url")
    return f"index-url = {literal_eval(url)}\n" if url else ""
