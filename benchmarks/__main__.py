"""Run every benchmark, each in a process of its own: `python -m benchmarks [CASES]`.

CASES is a folder of labelled clips; without it, speech is left out. The two long trials,
`table_talk` and `telegram_kills`, are run by name.
"""

import argparse
import subprocess
import sys

TYPED = ("startup", "typed", "understanding", "rulebook", "odds", "sheets", "fights", "telegram")
AT_SCALE = ("limits", "campaign", "record", "library")
SPOKEN = ("speech", "microphone")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?")
    cases = parser.parse_args().cases
    commands = [[name] for name in (*TYPED, *AT_SCALE)]
    commands += [[name, cases] for name in SPOKEN if cases]
    for name, *arguments in commands:
        print(f"\n== {name}", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)


if __name__ == "__main__":
    main()
