import configparser
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from nnviz import __version__
from nnviz.cli import main


@pytest.mark.skipif(sys.platform != "linux", reason="other systems would get a real shortcut")
def test_the_launcher_starts_the_app_with_no_terminal(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("pyshortcuts.linux.get_homedir", lambda public: str(tmp_path))
    assert main(["launcher"]) == 0
    file = configparser.ConfigParser()
    file.read(capsys.readouterr().out.strip())
    entry = file["Desktop Entry"]
    assert entry["Terminal"] == "false"
    assert Path(entry["Icon"]).is_relative_to(tmp_path)
    command = [*shlex.split(entry["Exec"]), "--version"]
    assert subprocess.check_output(command, text=True).strip() == f"nnviz {__version__}"


def test_a_system_that_refuses_the_shortcut_is_told_in_one_line(tmp_path, monkeypatch, capsys):
    def refuse(*arguments, **settings):
        raise Exception("scripting is disabled")

    monkeypatch.setattr("platformdirs.user_data_path", lambda *_: tmp_path)
    monkeypatch.setattr("pyshortcuts.make_shortcut", refuse)
    assert main(["launcher"]) == 2
    assert capsys.readouterr().err == "nnviz: The launcher cannot be made: scripting is disabled.\n"
