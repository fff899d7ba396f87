"""What to try when Qt fails to start. It must be importable without Qt."""

import sys


def qt_advice(debian_packages: str) -> str:
    if sys.platform == "linux":
        return f"On Debian or Ubuntu, install {debian_packages}."
    return (
        "Install nnviz again in a new virtual environment, and check that this version of "
        f"{'Windows' if sys.platform == 'win32' else 'the system'} is one that Qt 6 supports."
    )
