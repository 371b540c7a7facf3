"""One typed request as a whole process: its wall time and its peak memory. Unix only.

The peers are Python alone, and the d20 library rolling one die. Bytecode is cached for all three,
as it is once pip has installed them.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 21
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # In the unit of `ru_maxrss`.
SOUFFLEUR = str(Path(sys.executable).with_name("souffleur"))
COMMANDS = {
    'souffleur "jet de Perception 55"': [SOUFFLEUR, "jet de Perception 55"],
    "souffleur, a rules question": [SOUFFLEUR, "comment marche le travail d'équipe ?"],
    "souffleur --help": [SOUFFLEUR, "--help"],
    "d20, one roll": [sys.executable, "-c", "import d20; print(d20.roll('1d100'))"],
    "Python alone": [sys.executable, "-c", "pass"],
}
# A child's peak starts at its parent's size, so a parent as small as can be does the measuring.
MEASURE = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss, status)
"""


def measured(command: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """Milliseconds and megabytes."""
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", MEASURE, *command], env=environment
    )
    seconds, peak, status = output.splitlines()[-1].split()
    if int(status):
        sys.exit(f"{command} failed:\n{output.decode()}")
    return 1000 * float(seconds), int(peak) / MEGABYTE


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {
            "SOUFFLEUR_HOME": f"{folder}/home",
            "PYTHONPYCACHEPREFIX": f"{folder}/bytecode",
            "PYTHONDONTWRITEBYTECODE": "",
        }
        print(f"{'':34}{'median ms':>10}{'worst ms':>10}{'peak MB':>9}")
        for name, command in COMMANDS.items():
            _, *runs = (measured(command, environment) for _ in range(RUNS + 1))
            times, peaks = zip(*runs, strict=True)
            print(f"{name:34}{statistics.median(times):10.0f}{max(times):10.0f}{max(peaks):9.0f}")


if __name__ == "__main__":
    main()
