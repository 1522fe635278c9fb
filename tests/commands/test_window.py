import os
import subprocess
import sys

import pytest

from tabletop_assistant.commands import window

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings all it needs")


def launch(**variables):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, "-m", "tabletop_assistant"]
    done = subprocess.run(command, env=environment | variables, capture_output=True, text=True)
    assert done.returncode == 1
    return done.stderr


@on_linux
def test_with_no_display_it_says_so():
    assert launch() == window.NO_DISPLAY + "\n"


@on_linux
def test_where_qt_would_abort_the_missing_package_is_named(tmp_path):
    ldd = tmp_path / "ldd"
    ldd.write_text("#!/bin/sh\necho '\tlibxcb-cursor.so.0 => not found'\n")
    ldd.chmod(0o755)
    said = launch(QT_QPA_PLATFORM="absent", PATH=str(tmp_path))
    assert "sudo apt install libxcb-cursor0\n" in said


def test_where_qt_cannot_be_imported_the_missing_package_is_named(monkeypatch):
    def fail(_):
        raise ImportError("libEGL.so.1: cannot open shared object file: No such file or directory")

    monkeypatch.setattr(window, "import_module", fail)
    with pytest.raises(SystemExit, match=r"sudo apt install .*libegl1"):
        window.load_qt()


def test_libraries_are_named_as_debian_names_their_packages():
    libraries = ["libX11-xcb.so.1", "libdbus-1.so.3", "libglib-2.0.so.0", "libxkbcommon-x11.so.0"]
    packages = "libdbus-1-3 libglib2.0-0 libx11-xcb1 libxkbcommon-x11-0"
    assert f"sudo apt install {packages}\n" in window.advice(libraries)
