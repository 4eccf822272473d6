"""Sets up an environment of its own, with pinned versions, and runs the bot or its tests there.

python run.py                runs the bot; any arguments go to traveller-bot
python run.py demo           opens the practice table
python run.py test           runs the tests; further arguments go to pytest
python run.py tool NAME ...  runs a development tool, such as ruff, mypy or python
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PINS = "constraints.txt"


def install(extra: str) -> None:
    """Does nothing if this was installed before, from the same requirements in the same place."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", PINS))
    digest = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'bot'}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute, the first time only.", flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        project = f".[{extra}]" if extra else "."
        pip = [str(SCRIPTS / "python"), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
        subprocess.run([*pip, "-c", PINS, "-e", project], cwd=ROOT, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit("That failed. Check the network; on Debian or Ubuntu, install python3-venv too.")
    stamp.write_text(digest)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python would run
        sys.exit("traveller-bot needs Python 3.11 or newer.")
    first = arguments[0] if arguments else ""
    if first == "test":
        os.chdir(ROOT)
        extra, command = "dev", ["pytest", "-n", "auto", *arguments[1:]]
    elif first == "tool" and arguments[1:]:
        extra, command = "dev", arguments[1:]
    else:
        extra, command = "demo" if first == "demo" else "", ["traveller-bot", *arguments]
    install(extra)
    command[0] = str(SCRIPTS / command[0])
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the bot itself
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C goes to the child too, which closes cleanly
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
