"""`make fuzz`: runs each fuzzer for a while, and prints each kind of fault with its seed."""

import argparse
import os
import random
import signal
import sys
import tempfile
import time
import traceback

from labwidget import LabError

from .targets import TARGETS

PATIENCE = 10  # seconds for one input


class Hang(BaseException):
    pass


def ring(*_):
    raise Hang


def fuzz(name, first, seconds):
    """Returns how many kinds of fault it found."""
    faults, refused, deadline, seed = set(), 0, time.monotonic() + seconds, first
    while time.monotonic() < deadline:
        given, reader = TARGETS[name](random.Random(seed))
        signal.alarm(PATIENCE)
        try:
            reader(given)
        except LabError:
            refused += 1
        except (Exception, Hang) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1 - isinstance(error, Hang)]
            if (fault := (type(error), frame.filename, frame.lineno)) not in faults:
                faults.add(fault)
                print(f"{name}, seed {seed}: {given!r:.300}\n{traceback.format_exc(-3)[-900:]}")
        signal.alarm(0)
        seed += 1
    print(f"{name}: {seed - first:,} from seed {first}, {refused:,} refused, {len(faults)} faults")
    return len(faults)


parser = argparse.ArgumentParser(prog="make fuzz", description=__doc__)
parser.add_argument("names", nargs="*", help=f"default: {' '.join(TARGETS)}")
parser.add_argument("--seconds", type=float, default=30, help="for each; default: %(default)s")
parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="the first")
options = parser.parse_args()
signal.signal(signal.SIGALRM, ring)
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    sys.exit(
        sum(fuzz(name, options.seed, options.seconds) for name in options.names or TARGETS) > 0
    )
