#!/usr/bin/env python3
"""Run Souffleur from this folder, first installing it into `.venv` if that is not done yet.

python3 start.py "jet de Perception à -10, surpris"    the arguments go to `souffleur`
python3 start.py --test                                the rest go to pytest
"""

import compileall
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)
INTERRUPTED_STATUS = 130


def install(extras: str) -> None:
    """A copy of pyproject.toml marks an installation as complete and up to date."""
    wanted = f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text(encoding='utf-8')}".encode()
    mark = ENVIRONMENT / f"installed{extras}"
    if mark.is_file() and mark.read_bytes() == wanted:
        return
    print(f"Installation dans / Installing into {ENVIRONMENT} (1-3 min)...", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    subprocess.run(
        [*pip, "install", "--editable", f".{extras}"],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        check=True,
    )
    # pip compiles what it copies, and an editable install copies nothing of ours.
    for package in ("assistant", "locales", "rules"):
        compileall.compile_dir(ROOT / package, quiet=1)
    for done in (mark, ENVIRONMENT / "installed"):
        done.write_bytes(wanted)


def run_to_the_end(command: "list[str]", folder: "Path | None" = None) -> int:
    """Ctrl-C reaches the program too, and it is for the program to decide what that means."""
    signal.signal(signal.SIGINT, lambda *_: None)  # Unlike SIG_IGN, a handler is not inherited.
    return subprocess.call(command, cwd=folder)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Il faut Python 3.11 ou plus récent. / Python 3.11 or later is needed.")
    testing = arguments[:1] == ["--test"]
    try:
        install("[test]" if testing else "")
    except KeyboardInterrupt:
        return INTERRUPTED_STATUS
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"L'installation a échoué. / The installation failed.\n{error}")
    if testing:
        return run_to_the_end([str(PROGRAMS / "python"), "-m", "pytest", *arguments[1:]], ROOT)
    command = [str(PROGRAMS / "souffleur"), *arguments]
    if os.name != "nt":  # There, exec would hand the console back while Souffleur still runs.
        os.execv(command[0], command)
    return run_to_the_end(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
