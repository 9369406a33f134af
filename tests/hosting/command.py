"""Runs `labwidget host` as a process of its own, which can be killed and started again."""

import re
import subprocess
import sys


class HostProcess:
    def __init__(self, folder):
        self.folder, self.port = folder, 0

    def start(self):
        command = [sys.executable, "-c", "from labwidget.cli import main; main()", "host"]
        command += ["--games", str(self.folder), "--port", str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.link, port = re.search(r"(http://.*:(\d+)/)", self.process.stdout.readline()).groups()
        self.port = int(port)
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()
